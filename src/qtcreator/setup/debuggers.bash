# Part of scripts/setup-qtcreator: the debuggers of the kits. It runs where kits.bash does.

CUDA_GDB_ID=qmake-cuda.cuda-gdb
EMULATION_GDB_ID=qmake-cuda.emulation-gdb
DEBUGGER_KEY=Debugger.Information
# Qt Creator gives a debugger no arguments of the user's, so it runs cuda-gdb through a script.
CUDA_GDB_SCRIPT=$CONFIG/$OWN_FOLDER/cuda-gdb

# debugger_value ID KEY
debugger_value() {
    xmlstarlet select --text --template --value-of \
        "//valuemap[value[@key = 'Id'] = '$1']/value[@key = '$2']" debuggers.xml 2>/dev/null
}

# register_debugger ID NAME PROGRAM
register_debugger() {
    if ! entry_of debuggers "$1" >/dev/null; then
        sdktool addDebugger --id "$1" --name "$2" --engine 1 --binary "$3" --abis "$ABI"
        set_value debuggers "$1" AutoDetected false
    fi
    set_value debuggers "$1" Binary "$3"
}

# Prints the cuda-gdb that an earlier run found, or that the user has since put in its place.
registered_cuda_gdb() {
    local program
    program=$(debugger_value "$CUDA_GDB_ID" Binary) || return
    if [ "$program" = "$CUDA_GDB_SCRIPT" ]; then
        readlink "$CUDA_GDB_SCRIPT.link"
    else
        echo "$program"
    fi
}

find_cuda_gdb() {
    local program
    for program in "$(registered_cuda_gdb)" ${CUDA_PATH:+"$CUDA_PATH/bin/cuda-gdb"} \
        ${CUDA_HOME:+"$CUDA_HOME/bin/cuda-gdb"} cuda-gdb {/usr/local,/opt}/cuda/bin/cuda-gdb; do
        [ -z "$program" ] || ! command -v "$program" || return 0
    done
    return 1
}

add_cuda_gdb() {
    local program script=${OWN_FOLDER##*/}/${CUDA_GDB_SCRIPT##*/}
    if ! program=$(find_cuda_gdb); then
        echo 'Debugger: found no cuda-gdb; the GPU kits get the usual debugger'
    elif ! "$program" -batch -nx -ex 'python pass' &>/dev/null; then
        echo "Debugger: left out $program, which cannot run Python, as Qt Creator requires"
    else
        printf '#!/bin/bash\nexec %q --gdb=%q "$@"\n' "$KIT_ROOT/scripts/emulation-gdb" "$program" >"$script"
        chmod +x "$script"
        ln -s "$program" "$script.link"
        register_debugger "$CUDA_GDB_ID" cuda-gdb "$CUDA_GDB_SCRIPT"
        echo "Debugger: $program"
        return
    fi
    unwrap_cuda_gdb
}

# For when the script goes away.
unwrap_cuda_gdb() {
    local program
    ! program=$(registered_cuda_gdb) || set_value debuggers "$CUDA_GDB_ID" Binary "$program"
}

# The emulation kits of an earlier release get it once, unless they have a debugger that the user added.
add_emulation_gdb() {
    local spec own
    for spec in "${SPECS[@]}"; do
        if [[ $spec == *-emulation* ]] && ! entry_of debuggers "$EMULATION_GDB_ID" >/dev/null &&
            entry_of profiles "qmake-cuda.$spec" >/dev/null; then
            own=$(xmlstarlet select --text --template --value-of \
                "$(kit_data "qmake-cuda.$spec")/value[@key = '$DEBUGGER_KEY']" profiles.xml) || true
            [ "$(debugger_value "$own" AutoDetected)" = false ] ||
                set_kit_value "qmake-cuda.$spec" "$DEBUGGER_KEY" "QString:$EMULATION_GDB_ID"
        fi
    done
    register_debugger "$EMULATION_GDB_ID" qmake-cuda-gdb "$KIT_ROOT/scripts/emulation-gdb"
    echo 'Debugger: qmake-cuda-gdb, for the emulation kits'
    hash gdb 2>/dev/null || echo 'That needs gdb, which is not installed; on Debian or Ubuntu: sudo apt install gdb'
}

remove_debuggers() {
    unwrap_cuda_gdb
    remove_unless_used debuggers "$CUDA_GDB_ID"
    remove_unless_used debuggers "$EMULATION_GDB_ID"
}
