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

@test "test has a quick tier and an extended one, and starts slow files first" {
    bats_file plain a true b true
    write tests/area/slow.bats '# bats file_tags=slow' '@test a {' true '}'
    write tests/area/long.bats '# bats file_tags=slow,extended' '@test a {' false '}'
    write tests/area/mixed.bats '# bats test_tags=linux, quick' '@test a {' true '}' '@test b {' true '}' \
        '# bats test_tags=extended' '@test c {' false '}'
    cmocka_program 'skip()'
    run_tests tests
    [ "${lines[-1]}" = "6 passed, 0 failed, 1 skipped" ]
    contains "${lines[0]}" slow.bats
    run_tests --quick
    [ "${lines[-1]}" = "2 passed, 0 failed, 1 skipped" ]
    run_tests --extended
    [ "${lines[-1]}" = "0 passed, 2 failed, 0 skipped" ]
    run_tests tests/area/long.bats
    [ "${lines[-1]}" = "0 passed, 1 failed, 0 skipped" ]
}

@test "lint finds a helper that loses a failure where errexit is off" {
    write tests/area/helpers.bash 'inner() {' '    false' '    true' '}' 'outer() {' '    inner || return' '    true' '}' \
        'plain() {' '    false' '    true' '}'
    bats_file calls a 'outer && plain'
    run -1 scripts/lint tests
    contains "$output" 'helpers.bash:2: inner'
    prints 1 grep -c errexit <<<"$output"
    bats_file calls a 'run plain'
    run -1 scripts/lint tests
    contains "$output" 'helpers.bash:10: plain'
    bats_file calls a 'outer; plain'
    sed -i '2s/$/ || return/' tests/area/helpers.bash
    scripts/lint tests
}

@test "lint finds a crowded folder, and a .pri that does not say what it reads, sets and shares" {
    touch src/{1..24}.txt
    write features/cuda/a.pri '# Reads nothing.' '# Sets _cuda_shared.' '_cuda_shared = 1' '_cuda_own = 1'
    write features/cuda/b.pri '# Reads and sets _cuda_shared.' '_cuda_shared += 2'
    scripts/lint src features
    touch src/25.txt
    write features/cuda/b.pri '_cuda_shared += 2'
    run -1 scripts/lint src features
    contains "$output" 'src: 25 files'
    contains "$output" 'b.pri:1: it does not say what it reads'
    contains "$output" 'b.pri:1: it does not say what it sets'
    contains "$output" 'b.pri:1: it shares _cuda_shared'
    lacks "$output" a.pri
    printf '_cuda_v%s = 1\n' {1..27} | tee features/c.prf >features/d.prf
    run -1 scripts/lint features
    contains "$output" '28 private variables cross files'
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
