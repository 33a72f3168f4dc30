#!/usr/bin/env bats
# Every kind of message becomes an issue that opens the right place.

load harness

setup() {
    use_private_home
    # Every file is compiled, two at a time, whatever fails.
    export MAKEFLAGS='-k -j2'
}

teardown() {
    stop_creator
}

# has_issue PLACE SEVERITY TEXT
has_issue() {
    grep -F "$PROJECT/$1: $2: " "$HOME/issues.txt" | grep -qF "$3"
}

check_compile_issues() {
    visit_issues
    has_issue error.cu:6 error 'no instance of overloaded function "take"'
    grep -qF 'error.cu:2:1: note: function "take(float *)" does not match' "$HOME/issues.txt"
    has_issue warning.cu:4 warning 'variable "unused" was declared but never referenced'
    has_issue template.cu:5 error 'expression must have class type'
    has_issue library.cu:11 error 'no operator "=" matches'
    has_issue host.cu:3 warning 'comparison of integer'
    has_issue ptxas.cu:1 error "ptxas: Entry function 'kernel(float*)' uses too much shared data"
    for place in error.cu:6 warning.cu:4 template.cu:5 library.cu:11 host.cu:3 ptxas.cu:1; do
        grep -qx "$place" "$HOME/visited.txt"
    done
}

@test "with a GCC kit, each issue opens its line" {
    use_project errors
    open_project
    build
    check_compile_issues
}

@test "with a Clang kit, each issue opens its line" {
    use_project errors
    use_kit linux-clang-cuda
    open_project
    build
    grep -qF -- '-ccbin clang++' "$HOME/compile.txt"
    check_compile_issues
}

check_link_issues() {
    use_project linking
    use_kit "$1"
    open_project
    build
    visit_issues
    has_issue main.cu:1 warning "nvcc: '--device-debug (-G)' overrides"
    has_issue linking.pro:1 error "nvlink: Undefined reference to 'helper(int)'"
}

@test "with a GCC kit, the messages of nvlink and nvcc are issues" {
    check_link_issues linux-g++-cuda
}

@test "with a Clang kit, the messages of nvlink and nvcc are issues" {
    check_link_issues linux-clang-cuda
}
