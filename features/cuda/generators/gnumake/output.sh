# shellcheck shell=sh
# Makes one output, for the scripts that source this file. They set $source and $output.
# The output appears whole or not at all, so a failed or interrupted run leaves nothing to link.
# shellcheck disable=SC2154

# The temporary files are OUTPUT.part (the output), .deps, .name, .log, .messages, .start and .tmp/.
begin_output() {
    trap 'rm -rf -- "$output.part" "$output.deps" "$output.name" "$output.log" "$output.messages" "$output.start" "$output.tmp"' EXIT
    trap 'exit 129' HUP
    trap 'exit 130' INT
    trap 'exit 143' TERM
    if [ -e "$output" ] || [ -e "$output.tmp" ]; then
        rm -rf -- "$output" "$output.tmp"
    fi
    : >"$output.start"
}

# Runs a command, keeps its status, and prints its messages in gcc's form. The lock keeps parallel
# jobs from mixing theirs.
run_tool() {
    status=0
    "$@" >"$output.log" 2>&1 || status=$?
    if [ -s "$output.log" ]; then
        sh "${0%/*}/diagnostics.sh" "$source" <"$output.log" >"$output.messages"
        flock "${0%/*}/output.sh" cat -- "$output.messages" >&2
    fi
    return "$status"
}

# Takes the files that the output was made from on standard input, one a line, and writes them as make
# rules. Each also gets an empty rule of its own, so that deleting it does not stop make.
# $1 has any sed commands that first bring the input into that form.
write_dependencies() {
    printf '%s\n' "$output" >"$output.name"
    # shellcheck disable=SC2016
    sed -e "1!{$1}" -e '
        s/[ #:]/\\&/g
        s/\$/$$/g
        s/=/$(EQ)/g
        1{h;d;}
        G
        s/\(.*\)\n\(.*\)/\2: \1\n\1:/' -- "$output.name" - >"$output.d"
}

# The output is dated from the start, so a file that was saved during a long compilation is newer.
finish_output() {
    touch -r "$output.start" -- "$output.part" "$output.d"
    mv -f -- "$output.part" "$output"
}
