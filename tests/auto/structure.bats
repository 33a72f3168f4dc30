#!/usr/bin/env bats
# The rules that keep the kit's folders and files small enough to find one's way in.

load helpers

setup() {
    cd "$KIT" || return
}

# Prints "VARIABLE FILE" for each private variable that more than one file of the feature names. Rules are the generator's.
shared_variables() {
    local file functions
    functions=$(grep -rhoP 'define(Test|Replace)\(\K\w+' features)
    find cuda.pri features -name '*.pr[if]' | while read -r file; do
        grep -v '^ *#' "$file" | grep -oP '(?<![A-Za-z0-9_])_cuda_\w+' | grep -vxF "$functions" | grep -v ^_cuda_rule_ | sort -u | sed "s|$| $file|"
    done | awk '{ ++count[$1]; name[NR] = $1; line[NR] = $0 } END { for (i = 1; i <= NR; ++i) if (count[name[i]] > 1) print line[i] }'
}

opening_comment() {
    sed '/^#/!Q' "$1"
}

@test "no folder of the source has more than 24 files" {
    run -0 find src features -type f -printf '%h\n'
    prints '' awk '++count[$0] == 25' <<<"$output"
}

@test "each .pri opens with what it reads and sets, and few variables cross files" {
    local file variable shared
    while read -r file; do
        opening_comment "$file" | grep -q '^# Reads' || fail "$file does not say what it reads"
        opening_comment "$file" | grep -qE '^# (Reads and sets|Sets)' || fail "$file does not say what it sets"
    done < <(find features -name '*.pri')

    shared=$(shared_variables)
    contains "$shared" _cuda_root
    while read -r variable file; do
        [[ $file != features/cuda/* ]] || opening_comment "$file" | grep -qw -- "$variable" ||
            fail "$file shares $variable, and does not say so"
    done <<<"$shared"
    [ "$(cut -d' ' -f1 <<<"$shared" | sort -u | wc -l)" -le 27 ]
}
