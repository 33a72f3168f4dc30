# Part of scripts/setup-qtcreator: keeps a block of clangd.yaml in clangd's settings for the user.
# It goes first, so that the user's own settings win. That also keeps Qt Creator from overwriting
# the file, which it does as long as the first line is its own.

BYTE_ORDER_MARK=$'\xef\xbb\xbf'

# replace_clangd_block TEXT
replace_clangd_block() {
    local old='' own mark=''
    [ ! -e "$CLANGD_SETTINGS" ] || IFS= read -rd '' old <"$CLANGD_SETTINGS" || :
    own=${old#"$BYTE_ORDER_MARK"}
    [ "$own" = "$old" ] || mark=$BYTE_ORDER_MARK
    local first="# From qmake-cuda's setup-qtcreator" last="... # End of qmake-cuda's block."
    if [[ $own == *"$first"* ]]; then
        [[ $own == *"$first"*"$last"* ]] ||
            die "qmake-cuda's block in $CONFIG/$CLANGD_SETTINGS has lost its last line. Delete the block, then try again."
        local after=${own#*"$last"}
        after=${after#$'\r'}
        own=${own%%"$first"*}${after#$'\n'}
    fi
    rm -f "$CLANGD_SETTINGS"
    [ -z "$mark$1$own" ] || printf %s "$mark$1$own" >"$CLANGD_SETTINGS"
}

add_clangd_block() {
    local block header=$CONFIG/$OWN_FOLDER/toolkit.h
    cp "$DATA/setup/toolkit.h" "$OWN_FOLDER"
    block=$(<"$DATA/setup/clangd.yaml")
    header=${header//\\/\\\\}
    replace_clangd_block "${block/@HEADER@/"${header//\"/\\\"}"}"$'\n'
    echo "Code model: CUDA files are read as CUDA, by a block in $CONFIG/$CLANGD_SETTINGS"
}

remove_clangd_block() {
    replace_clangd_block ''
}
