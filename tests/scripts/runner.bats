#!/usr/bin/env bats
# scripts/test and scripts/lint must fail whenever something is wrong. Each test runs a copy of them.

load ../auto/helpers
load ../../scripts/lib/setup

setup() {
    enter_project
    cp -r "$KIT"/{scripts,.clang-format,.clang-tidy,.shellcheckrc} .
    mkdir -p src tests/area tests/unit/program
}

# The inner bats must not see the outer one's variables, or its programs first on PATH.
run_tests() {
    run env -i PATH="${PATH#"$BATS_LIBEXEC:"}" JOBS=1 scripts/test "$@"
}

bats_file() {
    printf '@test "%s" {\n%s\n}\n' "${@:2}" >"tests/area/$1.bats"
}

cmocka_program() {
    printf 'CONFIG -= qt\nSOURCES = main.c\nLIBS += -lcmocka\n' >tests/unit/program/program.pro
    cat >tests/unit/program/main.c <<SOURCE
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <cmocka.h>
static void first(void **state) { assert_non_null(state); }
static void second(void **state) { $1; }
int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(first), cmocka_unit_test(second) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
SOURCE
}

@test "test counts passes and skips, and runs only the paths that it is given" {
    bats_file good a true b 'skip why'
    bats_file bad a false
    cmocka_program 'skip()'
    run_tests tests/area/good.bats tests/unit
    [ "$status" -eq 0 ]
    [ "${lines[-1]}" = "2 passed, 0 failed, 2 skipped" ]
}

@test "test fails on a failed test, a file that does not parse, and one with no tests" {
    bats_file bad a true b false
    bats_file broken a 'if'
    : >tests/area/empty.bats
    run_tests tests/area
    [ "$status" -eq 1 ]
    [ "${lines[-1]}" = "1 passed, 3 failed, 0 skipped" ]
}

@test "test fails on a cmocka program that fails, stops early or does not build" {
    local body
    for body in 'fail()' 'exit(0)' 'nonsense nonsense'; do
        cmocka_program "$body"
        run_tests tests/unit
        [ "$status" -eq 1 ]
        [[ ${lines[-1]} == *" passed, 1 failed, 0 skipped" ]]
    done
}

@test "test refuses a path with no tests" {
    run_tests src
    [ "$status" -eq 1 ]
    [[ $output == *"there are no tests in"* ]]
}

@test "lint finds faults of layout, of types, of logic and of shell" {
    has_pinned_linters || skip "needs clang-format-14 and clang-tidy-14"
    echo 'int  spaced;' >src/layout.h
    printf 'char narrow(int wide)\n{\n    return wide;\n}\n' >src/types.c
    printf '__global__ void kernel(int *x)\n{\n    *x = *x == *x;\n}\n' >tests/area/logic.cu
    printf '#!/bin/sh\ncd /nowhere\n' >src/script
    run -1 scripts/lint src tests
    [[ $output == *layout.h:1:*clang-format* ]]
    [[ $output == *types.c:3:*conversion* ]]
    [[ $output == *logic.cu:3:*redundant-expression* ]]
    [[ $output == *script:2:*SC2164* ]]
}

@test "lint fails when clang-tidy cannot start" {
    has_pinned_linters || skip "needs clang-format-14 and clang-tidy-14"
    echo 'int fine;' >src/fine.c
    scripts/lint src
    write broken/clang-tidy-14 '#!/bin/sh' 'echo "error while loading shared libraries" >&2' 'exit 127'
    chmod +x broken/clang-tidy-14
    PATH=$PWD/broken:$PATH run -1 scripts/lint src
    contains "$output" 'error while loading'
}

@test "lint fails on a header that no source includes, or that hides from warnings" {
    rm -r scripts/{test,demo,setup-qtcreator}
    echo 'int used(void);' >'src/in use.h'
    echo '#include "in use.h"' >src/user.c
    scripts/lint
    echo 'int unused(void);' >src/unused.h
    run -1 scripts/lint
    contains "$output" 'src/unused.h: no linted source includes'
    echo '#pragma GCC system_header' >'src/in use.h'
    run -1 scripts/lint src
    contains "$output" 'in use.h:1:'
}

@test "lint finds a check that holds when its command fails" {
    # shellcheck disable=SC2016 # text for the inner file
    bats_file weak a 'lacks "$(false)" word' b '[ -z "$(false)" ]'
    run -1 scripts/lint tests
    contains "$output" 'weak.bats:2:'
    contains "$output" 'weak.bats:5:'
}

@test "lint holds only the source to the type checks, and obeys a folder's settings" {
    mkdir tests/area/faulty
    printf 'char narrow(WIDE wide)\n{\n    return wide;\n}\n' >tests/area/types.c
    echo -DWIDE=int >tests/area/compile_flags.txt
    echo 'not  C' >tests/area/faulty/fixture.c
    echo "Checks: '-*'" >tests/area/faulty/.clang-tidy
    echo 'DisableFormat: true' >tests/area/faulty/.clang-format
    scripts/lint tests
}
