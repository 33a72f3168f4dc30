# Part of scripts/setup-qtcreator: makes CUDA files C++ files. Qt Creator writes only those into
# SOURCES and HEADERS; any other file goes to DISTFILES, and is never compiled.

# One line "add|remove TYPE PATTERN" for each change that was made, so that --uninstall leaves a
# pattern that the user had set before.
MIME_CHANGES=$WIZARDS/mime-changes.txt

# patterns_of TYPE FILE: prints one pattern a line.
patterns_of() {
    xmlstarlet select --text --template --value-of "//mime-type[@type='$1']/@pattern" --nl "$2" |
        tr ';' '\n' | sed '/^$/d'
}

# change_pattern add|remove TYPE PATTERN: fails if there is nothing to change.
change_pattern() {
    local old new
    old=$(patterns_of "$2" "$MIME_TYPES")
    if [ "$1" = add ]; then
        grep -qxF "$3" <<<"$old" && return 1
        new=${old:+$old$'\n'}$3
    else
        grep -qxF "$3" <<<"$old" || return 1
        new=$(grep -vxF "$3" <<<"$old")
    fi
    xmlstarlet edit --inplace --update "//mime-type[@type='$2']/@pattern" --value "${new//$'\n'/;}" \
        "$MIME_TYPES" || die "xmlstarlet could not change the file types"
}

map_mime_types() {
    local change type pattern
    [ -e "$MIME_TYPES" ] || echo '<mime-info/>' >"$MIME_TYPES"
    cp "$DATA"/setup/{mimetypes.xml,add-mimetypes.xsl} .
    xmlstarlet transform add-mimetypes.xsl "$MIME_TYPES" >merged.xml
    mv merged.xml "$MIME_TYPES"
    while read -r change type pattern; do
        if change_pattern "$change" "$type" "$pattern"; then
            echo "$change $type $pattern" >>"$MIME_CHANGES"
        fi
    done <<'CHANGES'
remove text/vnd.nvidia.cuda.csrc *.cu
remove application/cu-seeme *.cu
add text/x-c++src *.cu
add text/x-c++hdr *.cuh
add text/x-c++hdr *.cuinc
add text/x-c++hdr *.curnel
CHANGES
    echo 'File types: .cu is a C++ source; .cuh, .cuinc and .curnel are C++ headers'
}

# describe_type TYPE FILE: prints the type's patterns and rules.
describe_type() {
    xmlstarlet select --text --template --match "//mime-type[@type='$1']//@*" --value-of . --nl "$2"
}

restore_mime_types() {
    [ -e "$MIME_CHANGES" ] && [ -e "$MIME_TYPES" ] || return 0
    local change type pattern
    local -A opposite=([add]=remove [remove]=add)
    while read -r change type pattern; do
        change_pattern "${opposite[$change]}" "$type" "$pattern" || continue
        # An entry that says no more than Qt Creator's own is not needed.
        if [ "$(describe_type "$type" "$MIME_TYPES")" = "$(describe_type "$type" "$DATA/setup/mimetypes.xml")" ]; then
            xmlstarlet edit --inplace --delete "//mime-type[@type='$type']" "$MIME_TYPES"
        fi
    done <"$MIME_CHANGES"
}
