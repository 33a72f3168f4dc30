# Does what a page of the manual says, as it is printed.
#
#   a block of code that opens with "# NAME.EXT" or "// NAME.EXT"   is saved as that file
#   a diff block that opens so                                      edits that file
#   a console block                                                 runs each line that starts with "$ "
#
# The lines below a command must be lines of its output, in that order; "..." stands for any text. It
# must fail if one of them tells of an error or a failure, and succeed otherwise.

load "${BASH_SOURCE[0]%/*}/../emulation/helpers"

FILE_COMMENT='^ ?(#|//) ([A-Za-z_/]+\.[a-z]+)$'

# A home folder with ~/qmake-cuda in it, on a machine whose driver does not load.
enter_home() {
    enter_project
    export HOME=$BATS_TEST_TMPDIR/home LD_LIBRARY_PATH=$BATS_TEST_TMPDIR/no-driver
    mkdir -p "$HOME" "$LD_LIBRARY_PATH" || return
    touch "$LD_LIBRARY_PATH/libcuda.so.1" || return
    ln -s "$KIT" "$HOME/qmake-cuda" || return
    cd "$HOME" || return
}

# The tests' own packages are installed already, so this only checks the names, where apt has its lists.
sudo() {
    [ -z "$(apt-get indextargets)" ] || "$1" --simulate "${@:2}"
}

# blocks PAGE [FIRST HEADING [LAST HEADING]]: prints each fenced block as its language and lines, and a null.
blocks() {
    awk -v first="${2-}" -v last="${3-}" '
        !is_open && /^## / { if (is_last) exit; is_last = $0 == "## " last; if ($0 == "## " first) first = "" }
        /^```/ { is_open = !is_open; if (first == "") printf "%s%c", substr($0, 4), is_open ? 10 : 0; next }
        is_open && first == ""' "$KIT/$1"
}

# edit FILE DIFF
edit() {
    local text before after
    text=$(<"$1") || return
    before=$'\n'$(sed '/^+/d; s/^.//' <<<"$2")$'\n' || return
    after=$'\n'$(sed '/^-/d; s/^.//' <<<"$2")$'\n' || return
    text+=$'\n'
    contains "$text" "$before" || return
    printf '%s' "${text/"$before"/"$after"}" >"$1"
}

# has_lines FILE LINE...
has_lines() {
    local file=$1 line pattern
    shift
    while [ $# -gt 0 ] && IFS= read -r line; do
        # shellcheck disable=SC2001
        pattern=$(sed 's/[][\\*?+@!(]/\\&/g; s/\.\.\./*/g' <<<"$1") || return
        # shellcheck disable=SC2053
        [[ $line != $pattern ]] || shift
    done <"$file"
    [ $# = 0 ]
}

# type_command COMMAND [LINE]...: a program in the background may print the lines later.
type_command() {
    local terminal=$BATS_TEST_TMPDIR/terminal status=0 deadline
    echo "\$ $1"
    : >"$terminal"
    eval "$1" </dev/null >>"$terminal" 2>&1 3>&- || status=$?
    deadline=$((SECONDS + 120))
    until has_lines "$terminal" "${@:2}"; do
        [[ $status = 0 && -n $(jobs -pr) && $SECONDS -lt $deadline ]] ||
            fail "$(printf '%s\n' 'the manual has:' "${@:2}" 'but it printed:' "$(<"$terminal")")" || return
        sleep 0.1
    done
    cat "$terminal" || return
    if [[ ${*:2} == *@(error:|failure)* ]]; then [ $status != 0 ]; else [ $status = 0 ]; fi
}

type_session() {
    local line step=()
    while IFS= read -r line; do
        if [[ $line == '$ '* ]]; then
            [ ${#step[@]} = 0 ] || type_command "${step[@]}" || return
            step=()
        fi
        step+=("${line#'$ '}")
    done <<<"$1"$'\n$ '
}

# follow PAGE [FIRST HEADING [LAST HEADING]]. With ONLY_FILES set, it runs no command.
follow() {
    local all block language body
    mapfile -d '' all < <(blocks "$@")
    [ ${#all[@]} -gt 0 ] || fail "there is nothing to do in $*" || return
    for block in "${all[@]}"; do
        language=${block%%$'\n'*} body=${block#*$'\n'}
        body=${body%$'\n'}
        if [ "$language" = console ]; then
            [ -n "${ONLY_FILES-}" ] || type_session "$body" || return
        elif [[ ${body%%$'\n'*} =~ $FILE_COMMENT && $language == diff ]]; then
            edit "${BASH_REMATCH[2]}" "${body#*$'\n'}" || return
        elif [[ ${body%%$'\n'*} =~ $FILE_COMMENT ]]; then
            write "${BASH_REMATCH[2]}" "$body" || return
        fi
    done
}
