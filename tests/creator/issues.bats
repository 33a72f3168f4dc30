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
    visit_issues 6
    has_issue error.cu:6 error 'no instance of overloaded function "take"'
    grep -qF 'error.cu:2:17: note: function "take(float *)" does not match' "$HOME/issues.txt"
    has_issue warning.cu:4 warning 'variable "unused" was declared but never referenced'
    # With a Clang kit, newer releases open the template itself, as they do for a .cpp.
    has_issue template.cu:5 error 'must have class type' || has_issue inner.cuh:4 error 'must have class type'
    grep -qxE 'template.cu:5|inner.cuh:4' "$HOME/visited.txt"
    has_issue library.cu:11 error 'no operator "=" matches'
    has_issue host.cu:3 warning 'comparison of integer'
    has_issue ptxas.cu:1 error "ptxas: Entry function 'kernel(float*)' uses too much shared data"
    for place in error.cu:6 warning.cu:4 library.cu:11 host.cu:3 ptxas.cu:1; do
        grep -qx "$place" "$HOME/visited.txt"
    done
}

@test "with a GCC kit, each issue opens its line" {
    use_creator current
    use_project errors
    open_project
    build
    check_compile_issues
}

@test "with a Clang kit, each issue opens its line" {
    use_creator stable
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
    visit_issues 2
    has_issue main.cu:1 warning "nvcc: '--device-debug (-G)' overrides"
    has_issue linking.pro:1 error "nvlink: Undefined reference to 'helper(int)'"
}

@test "with a GCC kit, the messages of nvlink and nvcc are issues" {
    check_link_issues linux-g++-cuda
}

@test "with a Clang kit, the messages of nvlink and nvcc are issues" {
    use_creator current
    check_link_issues linux-clang-cuda
}

# A custom compiler can have the parser of an MSVC kit.
use_msvc_parser() {
    local sdktool=(/usr/libexec/qtcreator/sdktool "--sdkpath=$SETTINGS") id=ProjectExplorer.ToolChain.Custom:msvc
    local abi=x86-linux-generic-elf-64bit key=ProjectExplorer.CustomToolChain
    "${sdktool[@]}" addTC --id $id --language Cxx --name msvc --path /usr/bin/g++ --abi $abi \
        $key.CompilerPath QString:/usr/bin/g++ $key.MakePath QString:/usr/bin/make $key.TargetAbi QString:$abi \
        $key.OutputParser QString:ProjectExplorer.OutputParser.Msvc
    "${sdktool[@]}" addKit --id msvc --name msvc --devicetype Desktop --Cxxtoolchain $id
    xmlstarlet edit --inplace --update "//value[@type = 'bool']" --value false "$SETTINGS"/{profiles,toolchains}.xml
}

@test "with the MSVC parser, what the wrapper prints on Windows is an issue that opens its line" {
    use_project replay
    sed -E "/^[CZ]:/ s|^[^:]*:.*\\\\([^\\\\]+\\([0-9]+\\): )|$PROJECT/\\1|" "$KIT_ROOT/tests/msvc/messages.expected" >messages
    for file in 22_paren.cu 29_catastrophic.cu 19_static_assert.cu 02_warning.cu 08_overload.cu 07_template.cu \
        tmpl.cuh device_atomic_functions.hpp cloth.cu hd.cu; do
        seq 200 >"$file"
    done
    use_msvc_parser
    open_project
    build
    visit_issues 4
    has_issue 22_paren.cu:3 error 'NVCC0000: identifier "missing" is undefined'
    has_issue 02_warning.cu:3 warning 'NVCC0000: variable "unused"'
    has_issue cloth.cu:1 error 'NVCC0000: nvlink: Undefined reference'
    for place in 22_paren.cu:3 02_warning.cu:3 tmpl.cuh:1 cloth.cu:1; do
        grep -qx "$place" "$HOME/visited.txt"
    done
}
