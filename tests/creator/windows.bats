#!/usr/bin/env bats
# scripts/setup-qtcreator.cmd, under Wine's script host. No Qt Creator for Windows runs here.

load harness

setup_file() {
    export WINEPREFIX=$BATS_FILE_TMPDIR/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY
    wine wineboot --init </dev/null &>/dev/null 3>&-
}

teardown_file() {
    wineserver --kill || :
    wineserver --wait
}

set_up() {
    wine cmd /c "Z:${KIT_ROOT//\//\\}\\scripts\\setup-qtcreator.cmd" "$@" </dev/null 3>&-
}

patterns_of() {
    xmlstarlet select -T -t -v "//mime-type[@type='$1']/@pattern" "$types"
}

qmake_property() {
    wine reg query 'HKCU\Software\QtProject\QMake' /v QMAKE_CUDA_PREFIX </dev/null 3>&-
}

@test "it adds to the user's settings, and --uninstall gives them back" {
    cd "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/..
    settings=Roaming/QtProject/qtcreator types=Roaming/QtProject/qtcreator/mimetypes/modifiedmimetypes.xml
    mkdir -p "${types%/*}" Local/clangd
    echo '<mime-info>' >"$types"
    run -1 set_up
    [[ $output == *'not well-formed'* ]]
    [ ! -e "$settings/templates" ]

    echo '<mime-info><mime-type type="text/x-c++hdr" pattern="*.mine;*.cuh"/></mime-info>' >"$types"
    printf '\xef\xbb\xbf# größe\r\nCompileFlags: {Add: [-DMINE]}\r\n' | tee Local/clangd/config.yaml >clangd.before
    printf '%s\r\n' '[ProjectExplorer]' 'Settings\CustomParser0=mine' 'Settings\CustomParserCount=1' 'Other=1' |
        tee Roaming/QtProject/QtCreator.ini >ini.before
    set_up
    set_up
    [ "$(patterns_of text/x-c++hdr)" = '*.mine;*.cuh;*.cuinc;*.curnel' ]
    [[ $(patterns_of text/x-c++src) == '*.cpp;'*';*.cu' ]]
    diff -r -x mime-changes.txt "$KIT_ROOT/src/qtcreator/wizards" "$settings/templates/wizards/qmake-cuda"
    qmake_property | grep -F "Z:$KIT_ROOT"
    grep -F 'CustomParserCount=2' Roaming/QtProject/QtCreator.ini
    grep -qF "CustomParser1=$(sed -n 's/^parser=//p' "$KIT_ROOT/src/qtcreator/setup/parser.ini")" Roaming/QtProject/QtCreator.ini

    # With an MSVC kit, Qt Creator runs clangd as clang-cl.
    printf '%s\n' --driver-mode=cl /Zs /clang:--cuda-host-only /clang:-nocudainc /TP >compile_flags.txt
    touch k.cu
    use_creator current
    XDG_CONFIG_HOME=$PWD/Local run clangd --check=k.cu
    [[ $(grep cc1 <<<"$output") == *windows-msvc*' -D MINE '*'-include C:/users/'*'/qmake-cuda/toolkit.h '*'-x cuda '* ]]

    set_up --uninstall
    [ "$(patterns_of text/x-c++hdr)" = '*.mine;*.cuh' ]
    [ "$(xmlstarlet select -t -v 'count(//mime-type)' "$types")" = 1 ]
    cmp clangd.before Local/clangd/config.yaml
    cmp ini.before Roaming/QtProject/QtCreator.ini
    [ ! -e "$settings/templates/wizards/qmake-cuda" ]
    run -1 qmake_property
}
