#!/usr/bin/env bats
# Debugging an emulated kernel in Qt Creator, with a plain breakpoint and the keyboard.
# bats file_tags=slow

load harness

setup() {
    use_private_home
    use_project debugged
    # Locals cannot be copied, so this keeps what gdb sends for it.
    mkdir "$HOME/bin"
    printf '#!/bin/bash\nexec %q "$@" > >(tee -a %q)\n' "$(command -v gdb)" "$HOME/answers" >"$HOME/bin/gdb"
    chmod +x "$HOME/bin/gdb"
    PATH=$HOME/bin:$PATH
}

teardown() {
    stop_creator
}

# locals_have NAME=VALUE...
locals_have() {
    local rows pair hex
    rows=$(grep -a 'data=\[' "$HOME/answers" | tail -n 1 | sed 's/\\"/"/g; s/{iname=/\n/g')
    for pair; do
        hex=$(printf %s "${pair#*=}" | od -An -v -tx1 | tr -d ' \n')
        grep -F "\"local.${pair%%=*}\"" <<<"$rows" | grep -qiF -e "value=\"${pair#*=}\"" -e "value=\"$hex\"" || return
    done
}

# is_at LINE NAME=VALUE...
is_at() {
    await locals_have "${@:2}" && await cursor_is "mirror.cu:$1"
}

# Whether gdb has said nothing while Qt Creator handled a key.
is_quiet() {
    local size
    size=$(wc -c <"$HOME/answers") && cursor >/dev/null && [ "$size" = "$(wc -c <"$HOME/answers")" ]
}

# try_edit KEYS TEXT NAME=VALUE: the keys go to a row of Locals. No key gives that the focus, so a click does.
try_edit() {
    await is_quiet || return
    # shellcheck disable=SC2086
    xdotool mousemove 1150 70 click 1 key $1 F2 && type_text "$2" && press Return Tab || return
    PATIENCE=20 await locals_have "$3" && return
    # If the editor took the focus back, some of the keys went there.
    press ctrl+z ctrl+z ctrl+z
    return 1
}

@test "steps stay in one thread, Locals chooses another, and a failed assert stops at its line" {
    use_creator current
    use_kit linux-g++-cuda-emulation
    PLUGINS=Debugger open_project
    await try_open mirror.cu
    press Escape ctrl+Home Down Down Down Down Down Down Down Down F9 ctrl+Home F5
    is_at 9 'threadIdx=(0, 0, 0)' 'gridDim=(4, 1, 1)' values=250 tile=64 gain=1.5 'pair=(0, 0.25)'
    press F10
    is_at 10 i=0
    press F11
    is_at 11 i=0
    press F10
    is_at 12 i=0 other=94.5

    await try_edit 'End Up Up' 37 'threadIdx=(37, 0, 0)'
    is_at 10 i=37
    press F10
    is_at 11 i=37
    await try_edit 'Home Down Down Down' 2 'blockIdx=(2, 0, 0)'
    is_at 11 i=165

    press F5
    is_at 12 i=250
    await pane_has application 'mirror.cu:12: error: Assertion .* thread .58,0,0.'
    run ! grep -a 'Traceback\|Python Exception' "$HOME/answers"
}
