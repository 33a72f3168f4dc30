#!/usr/bin/env bats
# The toolkit's own CUB and Thrust, emulated.

load helpers

@test "CUB at each level, beside Thrust" {
    matches_gpu algorithms
}
