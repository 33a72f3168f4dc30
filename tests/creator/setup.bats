#!/usr/bin/env bats
# scripts/setup-qtcreator, on the settings of a user who has made changes of their own.
# shellcheck disable=SC2030,SC2031

load harness
load ../auto/release

setup() {
    use_private_home
    cp -r "$BATS_TEST_DIRNAME"/settings/. "$SETTINGS"
    # This cuda-gdb succeeds at whatever it is asked.
    mkdir -p "$HOME/toolkit/bin"
    ln -s /bin/true "$HOME/toolkit/bin/cuda-gdb"
    export CUDA_PATH=$HOME/toolkit
}

teardown() {
    stop_creator
}

set_up() {
    "$KIT_ROOT/scripts/setup-qtcreator" "$@"
}

# Prints the values and patterns of all the settings, whatever their layout.
describe_settings() {
    local file
    for file in "$SETTINGS"/{profiles,toolchains,debuggers,mimetypes/modifiedmimetypes}.xml; do
        [ ! -e "$file" ] || xmlstarlet select -T -t -m '//value' -v 'concat(ancestor::data/variable, " ", @key, " ", .)' -n -b \
            -m '//mime-type//@*' -v . -n "$file"
    done | grep .
}

value_of() {
    xmlstarlet select -T -t -v "$2" "$SETTINGS/$1.xml"
}

kit_value() {
    value_of profiles "//valuemap[value = 'qmake-cuda.$1']//value[@key = '$2']"
}

@test "it adds to the user's settings, and --uninstall gives them back" {
    before=$(describe_settings)
    set_up
    [ "$(value_of mimetypes/modifiedmimetypes "//*[@type = 'text/x-c++hdr']/@pattern")" = '*.h;*.mine;*.cuh;*.cuinc;*.curnel' ]
    [ "$(value_of profiles "//data[variable = 'Profile.Default']/value")" = second ]
    [ "$(kit_value linux-g++-cuda QtSupport.QtInformation)" = 7 ]
    [ "$(kit_value linux-g++-cuda Debugger.Information)" = qmake-cuda.cuda-gdb ]
    [ "$(value_of debuggers "//valuemap[value = 'qmake-cuda.cuda-gdb']/value[@key = 'Binary']")" = "$CUDA_PATH/bin/cuda-gdb" ]

    set_up --uninstall
    # The user had no compilers or debuggers, and now has empty lists of them.
    diff <(echo "$before") <(describe_settings | grep -vE '^(ToolChain|DebuggerItem)\.Count  0' | awk '!/^Version/ || !seen++')
    [ ! -e "$SETTINGS/templates/wizards/qmake-cuda" ]
}

@test "a second run changes nothing, not even a kit that the user has edited" {
    set_up
    xmlstarlet edit --inplace --update "//value[. = 'CUDA (GCC)']" --value Renamed "$SETTINGS/profiles.xml"
    before=$(describe_settings)
    set_up
    diff <(echo "$before") <(describe_settings)
}

@test "the kits get the Qt of Qt's installer, which is named by a string, and those of release 0.1 are mended" {
    xmlstarlet edit --inplace --update "//value[. = 7]/@type" --value QString \
        --update "//value[. = 7]" --value SDK.qt.gcc_64 "$SETTINGS/profiles.xml"
    use_first_release "$HOME/old"
    "$HOME/old/scripts/setup-qtcreator"
    [ "$(kit_value linux-g++-cuda QtSupport.QtInformation)" != SDK.qt.gcc_64 ]
    # The user has chosen a Qt for one of them.
    local emulation="//valuemap[value = 'qmake-cuda.linux-g++-cuda-emulation']//value[@key = 'QtSupport.QtInformation']"
    xmlstarlet edit --inplace --update "$emulation" --value 3 "$SETTINGS/profiles.xml"

    set_up
    [ "$(kit_value linux-g++-cuda QtSupport.QtInformation)" = SDK.qt.gcc_64 ]
    [ "$(value_of profiles "count(//value[. = 'SDK.qt.gcc_64'][@type = 'QString'])")" = 3 ]
    [ "$(kit_value linux-g++-cuda-emulation QtSupport.QtInformation)" = 3 ]
}

@test "--uninstall keeps a later kit, and the compiler that it uses" {
    set_up
    # Qt Creator's own kits name a compiler without its type.
    xmlstarlet edit --inplace --update "//value[. = 'qmake-cuda.linux-clang-cuda']" --value clone \
        --update "//value[@key = 'C' or @key = 'Cxx']" --expr "substring-after(., ':')" "$SETTINGS/profiles.xml"
    set_up --uninstall
    [ "$(value_of profiles "//data[variable = 'Profile.2']//value[@key = 'PE.Profile.Id']")" = clone ]
    [ "$(value_of profiles "//data[variable = 'Profile.Count']/value")" = 3 ]
    [ "$(value_of toolchains "//data[variable = 'ToolChain.Count']/value")" = 2 ]
}

@test "a cuda-gdb that cannot run Python is left out" {
    ln -sf /bin/false "$CUDA_PATH/bin/cuda-gdb"
    run -0 set_up
    [[ $output == *'cannot run Python'* ]]
    run ! grep -r qmake-cuda.cuda-gdb "$SETTINGS"
}

@test "it works from an installed tree, through a link" {
    mkdir -p 'share (2)/qmake-cuda'
    (cd "$KIT_ROOT" && cp -r --parents features mkspecs scripts/setup-qtcreator src/qtcreator "$HOME/share (2)/qmake-cuda")
    ln -s "$HOME/share (2)/qmake-cuda/scripts/setup-qtcreator" link
    set_up
    ./link
    [ "$(kit_value linux-g++-cuda QtPM4.mkSpecInformation)" = "$HOME/share (2)/qmake-cuda/mkspecs/linux-g++-cuda" ]
    grep -qxF "include(\"$HOME/share (2)/qmake-cuda/cuda.pri\")" "$SETTINGS/templates/wizards/qmake-cuda/console/project.pro"
}

# refused TEXT [ARGUMENT]...
refused() {
    cp -r "$SETTINGS" "$HOME/before"
    run -1 set_up "${@:2}"
    [[ $output == *"$1"* ]]
    diff -r "$HOME/before" "$SETTINGS"
}

@test "it refuses a damaged settings file" {
    truncate -s 200 "$SETTINGS/profiles.xml"
    refused 'profiles.xml is not well-formed XML'
}

@test "it refuses an unknown option" {
    refused 'the only option is --uninstall' --remove
}

@test "a failure of sdktool changes nothing" {
    SDKTOOL=/bin/false refused 'sdktool failed'
}

@test "it refuses while Qt Creator runs with these settings, and only then" {
    start_creator
    run -1 set_up
    [[ $output == *'Qt Creator is running'* ]]
    [ ! -e "$SETTINGS/templates/wizards/qmake-cuda" ]
    XDG_CONFIG_HOME=$HOME/other set_up
}
