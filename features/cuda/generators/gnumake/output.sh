# shellcheck shell=sh
# Makes one output, for the scripts that source this file. They set $source and $output.
# The output appears whole or not at all, so a failed or interrupted run leaves nothing to link.
# shellcheck disable=SC2154

# The temporary files are OUTPUT.part (the output), .deps, .name, .log, .messages, .start and .tmp/.
begin_output() {
    [ -d "${output%/*}" ] || [ "${output%/*}" = "$output" ] || mkdir -p -- "${output%/*}"
    # A job can outlive a make that was killed.
    exec 7>>"$output.d"
    flock 7
    trap 'rm -rf -- "$output.part" "$output.deps" "$output.name" "$output.log" "$output.messages" "$output.start" "$output.tmp"' EXIT
    trap 'exit 129' HUP
    trap 'exit 130' INT
    trap 'exit 143' TERM
    if [ -e "$output" ] || [ -e "$output.tmp" ]; then
        rm -rf -- "$output" "$output.tmp"
    fi
    : >"$output.start"
}

# The lock is on the terminal, pipe or file itself, so only jobs that share it wait for each other.
print_in_one_piece() (
    exec 5>&2
    { command exec 6>>/dev/fd/5 && flock 6; } 2>/dev/null || :
    cat -- "$1" >&2
)

# Runs a command, keeps its status, and prints its messages in gcc's form. A compiler cache's
# server must not inherit the lock.
run_tool() {
    status=0
    "$@" >"$output.log" 2>&1 7>&- || status=$?
    if [ -s "$output.log" ]; then
        sh "${0%/*}/diagnostics.sh" "$source" <"$output.log" >"$output.messages"
        print_in_one_piece "$output.messages"
    fi
    return "$status"
}

# Takes the files that the output was made from on standard input, one a line, and writes them as make
# rules. Each also gets an empty rule of its own, so that deleting it does not stop make.
# A character that make cannot escape becomes the wildcard for any.
# $1 has any sed commands that first bring the input into that form.
write_dependencies() {
    printf '%s\n' "$output" >"$output.name"
    # shellcheck disable=SC2016
    LC_ALL=C sed -e "1!{$1}" -e '
        s/[[:cntrl:];|%*?[\\]/?/g
        s/[ #:]/\\&/g
        s/\$/$$/g
        s/=/$(EQ)/g
        1{h;d;}
        G
        s/\(.*\)\n\(.*\)/\2: \1\n\1:/' -- "$output.name" - >"$output.d"
    # For new-headers.awk. make knows it already.
    printf '#%s:\n' "$source" >>"$output.d"
}

# The output is dated from the start, so a file that was saved during a long compilation is newer.
finish_output() {
    touch -r "$output.start" -- "$output.part" "$output.d"
    mv -f -- "$output.part" "$output"
}
