# For tests that run scripts/emulation-gdb on a program of programs/, which a file builds once.
# shellcheck disable=SC2154

load "${BASH_SOURCE[0]%/*}/../emulation/helpers"

# build_once NAME [LINE OF THE PROJECT]...
build_once() {
    BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR/$1-${#} enter_project
    cp "$BATS_TEST_DIRNAME/programs/$1.cu" . || return
    emulated 'CONFIG += debug' 'QMAKE_CXXFLAGS += -w' "SOURCES = $1.cu" "${@:2}" || return
    configure && build -s || return
    export APP=$BUILD/app NAME=$1
}

# at MARK: prints FILE:LINE of the line that ends in "// MARK".
at() {
    local number
    number=$(grep -n "// $1\$" "$KIT/tests/debugger/programs/$NAME.cu") || return
    echo "$NAME.cu:${number%%:*}"
}

# debug COMMAND...: runs them in one session. "where" prints a line such as "@ 2 40 k.cu:12", with the
# x of the block and of the thread; "places" then prints those lines.
debug() {
    local command options=()
    for command; do
        [ "$command" != where ] || command='python sal = gdb.selected_frame().find_sal(); print("@",
            gdb.parse_and_eval("blockIdx.x"), gdb.parse_and_eval("threadIdx.x"),
            sal.symtab.filename.split("/")[-1] + ":" + str(sal.line))'
        options+=(-ex "${command//$'\n'/}")
    done
    run timeout 200 "${GDB:-$KIT/scripts/emulation-gdb}" -nx -batch "${options[@]}" "$APP"
    lacks "$output" 'Python Exception' && lacks "$output" Traceback && lacks "$output" internal-error
}

# went "BLOCK THREAD MARK"...: those are the places that "where" printed.
went() {
    local place expected=()
    for place; do
        expected+=("@ ${place% *} $(at "${place##* }")") || return
    done
    diff <(printf '%s\n' "${expected[@]}") <(grep '^@ ' <<<"$output")
}

# said TEXT...
said() {
    local part
    for part; do
        contains "$output" "$part" || return
    done
}
