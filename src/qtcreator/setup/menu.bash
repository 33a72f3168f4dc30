# Part of scripts/setup-qtcreator: Tools > External > CUDA for every Qt Creator, and the extension that
# adds Tools > CUDA to those that can.

# add_external_tool TARGET NAME [at-cursor]
add_external_tool() {
    local arguments="cuda-$1 \"%{ActiveProject:BuildConfig:Path}\"" saves=no
    [ $# = 2 ] || arguments+=' "%{CurrentDocument:FilePath}" "%{CurrentDocument:Row}"' saves=yes
    xmlstarlet edit --delete '//comment()' --update //@id --value "qmake-cuda.$1" --update //displayname --value "$2" \
        --update //description --value "Runs make cuda-$1." --update //@modifiesdocument --value $saves \
        --update //path --value "$CONFIG/$OWN_FOLDER/run-target" --update //arguments --value "$arguments" \
        "$DATA/menu/tool.xml" >"$EXTERNAL_TOOLS-$1.xml"
}

add_menus() {
    mkdir -p "${EXTERNAL_TOOLS%/*}" "${EXTENSION%/*}"
    install "$DATA/menu/run-target" "$OWN_FOLDER"
    add_external_tool report 'Kernel Report'
    add_external_tool ptx 'PTX at Cursor' at-cursor
    add_external_tool sass 'SASS at Cursor' at-cursor
    add_external_tool sanitize 'Run under compute-sanitizer'
    add_external_tool profile Profile
    cp -r "$DATA/menu/qmakecuda" "$EXTENSION"
    echo 'Menus: Tools > External > CUDA and, from Qt Creator 17, Tools > CUDA'
}
