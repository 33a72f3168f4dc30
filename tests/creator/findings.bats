#!/usr/bin/env bats
# From the set-up to a clicked finding, with the sanitizer's kit.
# bats file_tags=slow

load harness

setup() {
    use_private_home
    use_project findings
}

teardown() {
    stop_creator
}

build_with_sanitizer() {
    use_kit linux-g++-cuda-emulation-sanitize
    open_project
    build
    # Qt Creator must recognise the kit's mkspec in the Makefile.
    build
    grep -qF 'skipping qmake step' "$HOME/compile.txt"
    program=$(find "$HOME" -name findings -type f)
}

# click_report TEXT LINES: runs the program, and follows a link to one of the lines.
click_report() {
    press ctrl+r
    await pane_has application "$1"
    click_output_pane
    await cursor_is "overrun.cu:@($2)"
}

# An assert names its file as the compiler was given it, which is not by an absolute path.
click_assert() {
    click_report 'overrun.cu:11$' 11
}

click_finding() {
    touch "${program%/*}/second-run"
    click_report CUDA_SANITIZER_SUPPRESS '6|18'
}

@test "in the current Qt Creator, a failed assert and a finding are links, and entries in Issues" {
    use_creator current
    build_with_sanitizer
    click_assert
    await pane_has issues "^/.*/overrun.cu:11: error: Assertion .count > 0. failed"
    click_finding
    await pane_has issues '^/.*/overrun.cu:6: error: out-of-bounds write'
    visit_issues 1
    grep -qx overrun.cu:6 "$HOME/visited.txt"

    # Anywhere else, there is only gcc's form.
    cd "${program%/*}"
    run -1 "$program"
    [[ $output == "$PROJECT/overrun.cu:6: error: "* && $output != *file://* ]]
}

@test "in Qt Creator 16, they are links" {
    use_creator stable
    build_with_sanitizer
    click_assert
    click_finding
}

@test "in this machine's Qt Creator, a finding is a link" {
    build_with_sanitizer
    click_finding
}

@test "a kernel's crash gets a link too, in which a URL's special characters are escaped" {
    mkdir 'a%b' && cd 'a%b'
    printf '%s\n' '__global__ void crash(int *p) { *p = 1; }' 'int main() { crash<<<1, 1>>>(nullptr); return cudaDeviceSynchronize(); }' >k.cu
    printf '%s\n' 'CONFIG -= qt' 'SOURCES = k.cu' >crash.pro
    qmake -spec "$KIT_ROOT/mkspecs/linux-g++-cuda-emulation"
    make
    QTC_RUN=1 run ! ./crash
    [[ ${lines[0]} == *'k.cu:1: error: illegal memory access'* ]]
    [ "${lines[1]}" = "    file://$PROJECT/a%25b/k.cu:1" ]
}
