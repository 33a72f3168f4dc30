# Runs a debugger as Qt Creator does, with its commands and its own Python, but without its windows.
# The commands are those that Qt Creator 20 sends.

# shellcheck source=../../scripts/lib/setup.bash
. "$KIT/scripts/lib/setup.bash"
# shellcheck source=../../scripts/lib/qtcreator.bash
. "$KIT/scripts/lib/qtcreator.bash"

# creator_scripts [DEBIAN SUITE]: prints the folder of that Qt Creator's Python, or of this machine's.
creator_scripts() {
    local program
    if [ -n "${1-}" ]; then
        program=$(debian_qtcreator "$1" 3>&-)/qtcreator || return
    else
        program=$(command -v qtcreator) || return
    fi
    program=$(realpath "$program") || return
    echo "${program%/bin/*}/share/qtcreator/debugger"
}

hex() {
    printf %s "$1" | od -An -v -tx1 | tr -d ' \n'
}

# What follows each stop. EXPANDED lists the open rows, such as local.values, and WATCHED an expression.
mi_refresh() {
    local name expanded='"local":100,"watch":100' watchers=''
    for name in ${EXPANDED-}; do
        expanded+=",\"$name\":100"
    done
    [ -z "${WATCHED-}" ] || watchers="{\"iname\":\"watch.0\",\"exp\":\"$(hex "$WATCHED")\"}" || return
    printf '%s\n' -thread-info 'python theDumper.fetchStack({"limit":20,"nativemixed":0,"token":1})' \
        '-stack-select-frame 0' \
        "python theDumper.fetchVariables({\"allowinferiorcalls\":1,\"autoderef\":1,\"dyntype\":1,\"fancy\":1,\"expanded\":{$expanded},\"partialvar\":\"\",\"qobjectnames\":1,\"token\":2,\"watchers\":[$watchers]})"
}

# mi_commands SCRIPTS PROGRAM STEP...: a step is FILE:LINE, run, next, continue, or NAME=VALUE for an edit.
mi_commands() {
    local step
    printf '%s\n' 'set breakpoint pending on' 'set print elements 10000' 'set unwindonsignal on' 'set width 0' \
        'set height 0' "python sys.path.insert(1, '$1')" 'python from gdbbridge import *' \
        'python theDumper.loadDumpers({"token":0})' '-interpreter-exec console "set target-async off"' \
        "-file-exec-and-symbols \"$2\""
    for step in "${@:3}"; do
        case $step in
        *:*) echo "-break-insert -f \"\\\"${step%:*}\\\":${step##*:}\"" && continue ;;
        *=*) echo "python theDumper.assignValue({\"expr\":\"$(hex "${step%=*}")\",\"simpleType\":0,\"type\":\"\",\"value\":\"$(hex "${step#*=}")\"})" ;;
        run) printf '%s\n' -exec-run 'importPlainDumpers off' ;;
        *) echo "-exec-$step" ;;
        esac
        mi_refresh || return
    done
    echo -gdb-exit
}

# as_creator GDB SCRIPTS PROGRAM STEP...: prints the last stack and rows that Qt Creator would get, one a line.
as_creator() {
    local answers=$BATS_TEST_TMPDIR/answers
    mi_commands "${@:2}" | PYTHONDONTWRITEBYTECODE=1 timeout 200 "$KIT/scripts/emulation-gdb" "--gdb=$1" -nx -i mi >"$answers" 2>&1 || return
    ! grep -A 12 'Traceback\|Python Exception\|^^error' "$answers" >&2 || return
    grep '^~"result={token=\\"[12]' "$answers" | tail -n 2 | sed 's/\\"/"/g; s/{\(iname\|level\)=/\n\1=/g'
}

# row_has NAME TEXT: in that output, the row of a local has this value, or has it among its children.
row_has() {
    local row
    # shellcheck disable=SC2154
    row=$(grep -F "iname=\"local.$1\"" <<<"$output") || fail "there is no $1 in: $output" || return
    grep -qiF -e "value=\"$2\"" -e "value=\"$(hex "$2")\"" -e "arraydata=\"$2" <<<"$row" || fail "'$2' is not in: $row"
}
