#!/usr/bin/env bats
# The behaviour tests of tests/auto, on Windows under Wine. Those with the tag linux need its tools.
# bats file_tags=slow

load helpers

setup_file() {
    start_windows
}

teardown_file() {
    stop_windows
}

# behaves QT FILE...
behaves() {
    cd "$KIT/tests/auto" || return
    WINDOWS_QT=$1 run -0 "$BATS_ROOT/bin/bats" --tap --print-output-on-failure \
        --filter-tags "${wanted_tags:-windows:qt$1}" "${@:2}"
    # Some have run, and none was skipped.
    [[ ${lines[0]} == 1..[1-9]* ]]
    lacks "$output" '# skip'
    printf '#   %s\n' "${lines[@]:1}" >&3
}

@test "Qt 5: rebuilds" {
    behaves 5 rebuilds.bats staleness.bats
}

@test "Qt 5: projects and resources" {
    behaves 5 projects.bats resources.bats
}

@test "Qt 5: device links" {
    behaves 5 devicelink.bats link-errors.bats
}

@test "Qt 6: rebuilds" {
    behaves 6 rebuilds.bats staleness.bats upgrade.bats
}

@test "Qt 6: projects and resources" {
    behaves 6 projects.bats resources.bats names.bats
}

@test "Qt 6: device links" {
    behaves 6 devicelink.bats
}

# bats test_tags=extended
@test "Qt 6: all the others" {
    wanted_tags='!linux,!windows:qt5,!windows:qt6' behaves 6 .
}
