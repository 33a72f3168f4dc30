#!/usr/bin/env bats
# What the manual points to is there.
# bats file_tags=quick

load helpers

setup() {
    cd "$KIT" || return
}

prose() {
    awk '/^```/ { is_code = !is_code } !is_code' "$1"
}

anchors() {
    prose "$1" | sed -n 's/^##* //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

# broken_links PAGE...
broken_links() {
    local page link file
    for page; do
        while IFS= read -r link; do
            file=$(dirname "$page")/${link%%#*} || return
            [[ $link != '#'* ]] || file=$page
            [[ -e $file && ($link != *'#'* || $'\n'$(anchors "$file")$'\n' == *$'\n'${link#*#}$'\n'*) ]] ||
                echo "$page: $link"
        done < <(prose "$page" | grep -oP '\]\(\K(?!https?:)[^)]+')
    done
}

# Prints each quoted part of a first column that no source has, once continued strings are joined.
# shellcheck disable=SC2016
unknown_messages() {
    local part
    find cuda.pri features scripts src -type f -exec cat {} + |
        perl -0777 -pe 's/"\s*\\?\n\s*"//g; s/\s*\\\n\s*/ /g' >"$BATS_TEST_TMPDIR/sources" || return
    while IFS= read -r part; do
        grep -qaF -- "$part" "$BATS_TEST_TMPDIR/sources" || echo "$part"
    done < <(sed '/^## With no message/Q' "$1" | grep -oP '^\|[^|]+' | grep -oP '`[^`]+`' | tr -d '`' | sed 's/ *\.\.\.,* */\n/g')
}

@test "every link leads to a file, and to a heading of it" {
    prints '' broken_links ./*.md docs/*.md
    cd "$BATS_TEST_TMPDIR"
    write a.md '## Tools > CUDA' '[a](#tools--cuda) [b](a.md#tools) [c](b.md)'
    prints $'a.md: a.md#tools\na.md: b.md' broken_links a.md
}

@test "the README links to every page, and a page to every picture" {
    for page in docs/*.md; do
        grep -qF "($page" README.md || fail "the README lacks $page"
    done
    for picture in docs/images/*; do
        grep -qF "${picture#docs/})" README.md docs/*.md || fail "no page shows $picture"
    done
}

@test "the messages that troubleshooting quotes are the product's" {
    prints '' unknown_messages docs/troubleshooting.md
    # shellcheck disable=SC2016
    write "$BATS_TEST_TMPDIR/a.md" '| `No toolkit found ... anywhere at all` | `Cause` |'
    prints 'anywhere at all' unknown_messages "$BATS_TEST_TMPDIR/a.md"
}

@test "the changelog opens with this version and the steps to upgrade" {
    prints "## $(<version.txt)"$'\n### To upgrade' grep -m 2 '^##' CHANGELOG.md
}
