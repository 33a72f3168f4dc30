# The rules that keep the folders and files small enough to find one's way in, and the tests able to
# fail. Each function runs in the tree's root, and prints what breaks its rule.

MOST_FILES=24
MOST_SHARED_VARIABLES=27

find_crowded_folders() {
    list_files src features | xargs -0 -r dirname | sort | uniq -c |
        awk -v most=$MOST_FILES '$1 > most { print $2 ": " $1 " files, and a folder may have " most }'
}

opening_comment() {
    sed '/^#/!Q' "$1"
}

find_undescribed_features() {
    local file
    while IFS= read -rd '' file; do
        [[ $file == *.pri && -f $file ]] || continue
        [[ $'\n'$(opening_comment "$file") == *$'\n# Reads'* ]] || echo "$file:1: it does not say what it reads"
        [[ $'\n'$(opening_comment "$file") == *$'\n# '@(Reads and sets|Sets)* ]] || echo "$file:1: it does not say what it sets"
    done < <(list_files features)
}

# Prints "VARIABLE FILE" for each private variable that several files name. Rules are the generator's.
shared_variables() {
    local files functions
    mapfile -d '' files < <(list_files cuda.pri 'features/*.pr[if]')
    functions=$(grep -shoP 'define(Test|Replace)\(\K\w+' /dev/null "${files[@]}")
    grep -sHv '^ *#' /dev/null "${files[@]}" | awk -v functions="$functions" '
        BEGIN { for (i = split(functions, names); i; --i) is_function[names[i]] }
        {
            file = substr($0, 1, index($0, ":") - 1)
            for (i = split(substr($0, length(file) + 1), words, /[^A-Za-z0-9_]+/); i; --i) {
                name = words[i]
                if (name ~ /^_cuda_./ && name !~ /^_cuda_rule_/ && !(name in is_function) && !((name, file) in uses)) {
                    uses[name, file] = name
                    ++count[name]
                }
            }
        }
        END { for (use in uses) if (count[uses[use]] > 1) { sub(SUBSEP, " ", use); print use } }' | sort
}

find_undeclared_variables() {
    local shared variable file count
    shared=$(shared_variables)
    while read -r variable file; do
        [[ $file != features/cuda/* ]] || grep -qw -- "$variable" <<<"$(opening_comment "$file")" ||
            echo "$file:1: it shares $variable, and does not say so"
    done <<<"$shared"
    count=$(cut -d' ' -f1 <<<"$shared" | sort -u | wc -l)
    [ "$count" -le $MOST_SHARED_VARIABLES ] ||
        echo "features: $count private variables cross files, and $MOST_SHARED_VARIABLES may"
}

find_lost_failures() {
    local file
    list_files 'tests/*.bats' 'tests/*.bash' | while IFS= read -rd '' file; do
        [ -f "$file" ] || continue
        printf '{"file": "%s", "tree": ' "$file"
        shfmt --language-dialect bats --to-json <"$file" || die "shfmt cannot parse $file"
        echo '}'
    done | tr -d '\n\t' | sed -E 's/\{"Offset": [0-9]+,"Line": ([0-9]+),"Col": [0-9]+\}/\1/g' |
        jq --raw-output --slurp --argjson sample "$(shfmt --to-json <<<'a || b; a && b')" \
            --from-file scripts/lib/lost-failures.jq
}

# check_house_rules [PATH]...: fails if a rule is broken that bears on the paths, or on the whole tree.
check_house_rules() (
    local path rules=() rule status=0 findings
    cd "$KIT_ROOT" || exit
    for path in "${@:-$KIT_ROOT}"; do
        path=${path#"$KIT_ROOT"}/
        [[ $path != @(/|/src/*|/features/*) ]] || rules+=(find_crowded_folders)
        [[ $path != @(/|/features/*) ]] || rules+=(find_undescribed_features find_undeclared_variables)
        [[ $path != @(/|/tests/*) || $path == *.@(c|cpp|cu|h|cuh)/ ]] || rules+=(find_lost_failures)
    done
    for rule in $(printf '%s\n' "${rules[@]}" | sort -u); do
        findings=$("$rule") || status=1
        [ -z "$findings" ] || { echo "$findings" && status=1; }
    done
    exit $status
)
