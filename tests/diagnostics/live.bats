#!/usr/bin/env bats

load live

@test "the messages of the installed nvcc are rewritten" {
    check_live_messages nvcc
}
