#!/bin/sh
# Usage: sh diagnostics.sh FILE <raw >rewritten
# Rewrites the output of nvcc into gcc's form. FILE, which may be empty, gets the blame for
# messages that name no file.

filters=$(dirname -- "$0")/filters

# Excerpts come in any encoding.
LC_ALL=C
export LC_ALL

demangle_marked_names() {
    awk '{
        done = ""
        while (match($0, /c\+\+filt\(_Z[A-Za-z0-9_]+\)/)) {
            name = substr($0, RSTART + 8, RLENGTH - 9)
            command = "c++filt " name
            command | getline name
            close(command)
            done = done substr($0, 1, RSTART - 1) name
            $0 = substr($0, RSTART + RLENGTH)
        }
        print done $0
    }'
}

{ printf '%s\n' "$1"; cat; } |
    sed -E -f "$filters/diagnostics.sed" |
    awk -f "$filters/diagnostics-owner.awk" |
    sed -E -f "$filters/diagnostics-blame.sed" |
    demangle_marked_names
