#!/usr/bin/env bats
# The focus, and the places at which the debugger stops.
# shellcheck disable=SC2154,SC2016

load helpers

setup_file() {
    build_once threads
}

# bats test_tags=quick
@test "steps stay in the thread of the first stop, over a barrier and a warp function" {
    debug "break $(at store)" run where next where next where next where next where 'print other' delete continue
    went '0 0 store' '0 0 barrier' '0 0 load' '0 0 shuffle' '0 0 builtins'
    said '$1 = 162' 'mirror gave 325 and 203' 'exited normally'
}

@test "other threads' breakpoints do not interrupt a step" {
    debug "break $(at joined)" "break $(at rare)" run 'cuda thread 3' "delete 1" "advance $(at 'done')" where
    went '0 3 done'
    debug "break $(at barrier)" run "break $(at store)" next where
    went '0 0 load'
}

@test "Continue stops next in the same thread, then at a breakpoint that is new, then in the next launch" {
    debug "break $(at joined)" "break $(at rare)" run where continue 'print round' continue continue where \
        continue where 'print round' 'info breakpoints'
    went '0 0 joined' '0 50 rare' '0 0 joined'
    said '$1 = 1' '$2 = 0' 'already hit 4 times'
    lacks "$output" 'only if'
}

@test "a breakpoint's own condition picks its threads, and is left as it was" {
    debug "break $(at store)" "break $(at load) if threadIdx.x % 32 == 7 && blockIdx.x == 0" run continue where \
        continue where 'info breakpoints'
    went '0 7 load' '0 39 load'
    said 'stop only if threadIdx.x % 32 == 7 && blockIdx.x == 0'
}

@test "the focus moves at once to a thread of the block, and nothing has run when it comes back" {
    debug "break $(at store)" run 'cuda thread 5' where 'print own' 'cuda thread 40' where 'cuda thread 0' where \
        'print tile[5] == 105 || tile[40] == 140' next next 'cuda thread 40' where 'print own' next where \
        'cuda block thread' delete continue
    went '0 5 store' '0 40 store' '0 0 store' '0 40 barrier' '0 40 load'
    said '$1 = 105' '$2 = false' '$3 = 140' 'block (0,0,0), thread (40,0,0)' 'mirror gave 325 and 203'
}

@test "the focus runs on to the last of a million threads, and to coordinates in three dimensions" {
    debug "break $(at flat)" "break $(at cube)" run 'cuda block 4095 thread 255' 'print i' 'info breakpoints' continue \
        'cuda block (1, 2, 1) thread (3,4,2)' 'print i' 'print blockIdx' 'cuda thread (1,0)' 'print i'
    said '$1 = 1048575' 'already hit 1 time' '$2 = 243' '$3 = {x = 1, y = 2, z = 1}' '$4 = 201'
}

@test "a thread that cannot be reached gets a message, and the focus stays" {
    debug 'cuda thread 1' "break $(at flat)" run 'cuda block 7' 'cuda thread 256' 'cuda block (0,1,0)' 'cuda block -1' \
        'cuda block 6' 'cuda thread x' 'cuda thread (1,2,3,4)' 'cuda lane 3' where
    said 'No emulated kernel is running' 'Thread (256,0,0) is outside the launch, whose block has the size (256,1,1)' \
        'Block (0,1,0) is outside the launch' 'Block (-1,0,0) is outside' 'Block (6,0,0), thread (0,0,0) has passed' \
        'is not a thread' 'Usage: cuda'
    went '7 0 flat'

    debug "break $(at rare)" run 'cuda thread 3' 'cuda block 1 thread 49' where
    said 'thread (3,0,0) has passed' 'thread (49,0,0) has come to the end of the kernel without reaching'
    went '1 49 done'
}

@test "info cuda threads says where each thread is" {
    debug "break $(at store)" run 'info cuda threads' next next 'info cuda threads' \
        delete "break $(at rare)" continue 'info cuda threads'
    grep -E "^\* \(0,0,0\) +\(31,0,0\) +32  at .*$(at store)" <<<"$output"
    grep -E '^  \(32,0,0\) +\(63,0,0\) +32  not started' <<<"$output"
    grep -E "^  \(32,0,0\) +\(63,0,0\) +32  waiting at .*$(at barrier)" <<<"$output"
    grep -E '^  \(0,0,0\) +\(49,0,0\) +50  exited' <<<"$output"
}

@test "cuda warp prints an expression in each lane, and marks the lanes that went another way" {
    debug "break $(at store)" run 'cuda block 2 thread 33' 'cuda warp own * 1000 + threadIdx.x' 'cuda warp nothing' \
        next where delete "break $(at odd)" continue continue 'cuda warp sum'
    diff <(seq 32 63 | sed 's/.*/1&0&/') <(grep -oE ' 1[0-9]{5}$' <<<"$output" | tr -d ' ')
    said 'No symbol "nothing"'
    went '2 33 barrier'
    grep -E '^ +3  \(3,0,0\) +3$' <<<"$output"
    grep -E "^ +4  \(4,0,0\) +-1  \[at .*$(at even)\]" <<<"$output"
}

@test "a step goes over a barrier of the whole grid" {
    debug "break $(at publish)" run next next where 'print values[1]' 'cuda block 1' 'print blockIdx.x' delete continue
    went '0 0 exchange'
    said '$1 = 2' '$2 = 1' 'together gave 2 and 1'
}

@test "a breakpoint on a kernel's name, on its head or on a barrier stops in the kernel, and there" {
    debug 'break mirror' run where
    went '0 0 first'
    debug "break $(at head)" "break $(at barrier)" run where continue where 'print tile[63] == 163'
    went '0 0 first' '0 0 barrier'
    said '$1 = false'
}

@test "Step Into enters the user's functions alone, and the stack ends with the launch" {
    debug "break $(at shuffle)" run step where step where step where backtrace finish step where step
    went '0 0 builtins' '0 0 result' '0 0 twice' '0 0 end'
    said 'exited normally'
    lacks "$output" cuemu
    run -0 grep '^#' <<<"$output"
    [ ${#lines[@]} = 3 ]
    [[ ${lines[1]} == *" mirror (values=0x"*"$(at result)" ]]
    [[ ${lines[2]} == *" launched from main () at "*"$(at launch)" ]]

    debug "break $(at launch)" run step frame
    said "$(at wait)"
    lacks "$output" cuemu
}

@test "plain gdb has the kernel's name and types, and does not step into the emulator either" {
    GDB=gdb debug "tbreak $(at shuffle) if blockIdx.x == 1" run 'whatis extra' step where
    went '1 0 builtins'
    said ', mirror (values=0x' 'type = size_t'
}

@test "a second run starts afresh" {
    debug "break $(at store)" run 'cuda block 2 thread 9' run where next where
    went '0 0 store' '0 0 barrier'
}

@test "at a prompt, where gdb reads commands while it runs, the same steps give the same places" {
    printf '%s\n' "break $(at load)" run 'cuda thread 40' next 'print own' 'cuda block 3 thread 63' 'print own' \
        "advance $(at end)" next >"$BATS_TEST_TMPDIR/commands"
    run -0 timeout 200 "$KIT/scripts/emulation-gdb" -nx -q "$APP" <"$BATS_TEST_TMPDIR/commands"
    said '$1 = 140' '$2 = 163' 'mirror gave 325 and 203' 'exited normally'
    lacks "$output" Python
}
