# Part of scripts/setup-qtcreator: a kit for each mkspec, with its compilers.
# It runs in the folder of Qt Creator's settings.
# An entry that is already there keeps what the user changed in it.

QT_KEY=QtSupport.QtInformation
SPECS=(linux-g++-cuda linux-clang-cuda linux-g++-cuda-emulation linux-g++-cuda-emulation-sanitize)
declare -A COMPILER_IDS=(
    [gcc]=ProjectExplorer.ToolChain.Gcc:qmake-cuda.gcc
    [g++]=ProjectExplorer.ToolChain.Gcc:qmake-cuda.g++
    [clang]=ProjectExplorer.ToolChain.Clang:qmake-cuda.clang
    [clang++]=ProjectExplorer.ToolChain.Clang:qmake-cuda.clang++
)
case $(uname -m) in
aarch64) ABI=arm-linux-generic-elf-64bit ;;
*) ABI=x86-linux-generic-elf-64bit ;;
esac

sdktool() {
    "$SDKTOOL" --sdkpath="$PWD" "$@" || die "sdktool failed at: $*"
}

# entry_of FILE ID: prints the key of the entry with this id, such as Profile.2, or fails.
entry_of() {
    xmlstarlet select --text --template --value-of \
        "//data[valuemap/value[contains(@key, 'Id')] = '$2']/variable" "$1.xml" 2>/dev/null
}

# set_value FILE ID KEY VALUE
set_value() {
    xmlstarlet edit --inplace \
        --update "//data[variable = '$(entry_of "$1" "$2")']//value[@key = '$3']" --value "$4" "$1.xml"
}

# Qt's installer keeps its kits beside Qt Creator.
installer_kits() {
    echo "${SDKTOOL%/*}/../../share/qtcreator/QtProject/qtcreator/profiles.xml"
}

# qt_of FILE CONDITION: prints the Qt of the first desktop kit that meets the condition and has one, or fails.
# Qt Creator gives a Qt a number, such as int:2, and the installer a name, such as QString:SDK.qt.gcc_64.
qt_of() {
    xmlstarlet select --text --template --match \
        "(//valuemap[$2][not(.//value[@key = 'PE.Profile.DeviceType'] != 'Desktop')]
            //value[@key = '$QT_KEY'][. > 0 or (@type = 'QString' and . != '')])[1]" \
        --value-of "concat(@type, ':', .)" "$1" 2>/dev/null
}

usual_qt() {
    local file is_kit="value[@key = 'PE.Profile.Id']"
    for file in profiles.xml "$(installer_kits)"; do
        qt_of "$file" "$is_kit = //data[variable = 'Profile.Default']/value" || qt_of "$file" "$is_kit" || continue
        return 0
    done
    return 1
}

kit_data() {
    echo "//valuemap[value[@key = 'PE.Profile.Id'] = '$1']/valuemap[@key = 'PE.Profile.Data']"
}

# set_kit_value ID KEY TYPE:VALUE
set_kit_value() {
    local data
    data=$(kit_data "$1")
    # shellcheck disable=SC2016 # the variables are xmlstarlet's
    xmlstarlet edit --inplace --delete "$data/*[@key = '$2']" \
        --subnode "$data" --type elem --name value --var new '$prev' --update '$new' --value "${3#*:}" \
        --insert '$new' --type attr --name type --value "${3%%:*}" \
        --insert '$new' --type attr --name key --value "$2" profiles.xml
}

# With no Qt to give, the kit gets the one that Qt Creator finds.
give_qt_if_none() {
    local qt
    ! qt_of profiles.xml "value[@key = 'PE.Profile.Id'] = '$1'" >/dev/null && qt=$(usual_qt) || return 0
    set_kit_value "$1" "$QT_KEY" "$qt"
}

# sdktool marks its entries as an installer's, and Qt Creator drops those from a user's files.
# add_kit ID NAME [OPTION]...
add_kit() {
    sdktool addKit --id "$1" --name "$2" --devicetype Desktop "${@:3}"
    set_value profiles "$1" PE.Profile.SDK false
    set_value profiles "$1" PE.Profile.AutoDetected false
}

# add_compiler COMMAND LANGUAGE
add_compiler() {
    local id=${COMPILER_IDS[$1]}
    entry_of toolchains "$id" >/dev/null && return
    sdktool addTC --id "$id" --language "$2" --name "$1 (qmake-cuda)" --path "$(command -v "$1")" --abi "$ABI"
    set_value toolchains "$id" ProjectExplorer.ToolChain.Autodetect false
}

# add_spec_kit SPEC NAME C-COMPILER C++-COMPILER
add_spec_kit() {
    local id=qmake-cuda.$1 options debugger=$CUDA_GDB_ID
    [[ $1 != *-emulation* ]] || debugger=$EMULATION_GDB_ID
    if ! hash "$3" "$4" 2>/dev/null; then
        echo "Kit: left out \"$2\", as there is no $4"
        return
    fi
    if ! entry_of profiles "$id" >/dev/null; then
        add_compiler "$3" C
        add_compiler "$4" Cxx
        options=(--mkspec "$1" --Ctoolchain "${COMPILER_IDS[$3]}" --Cxxtoolchain "${COMPILER_IDS[$4]}")
        ! entry_of debuggers "$debugger" >/dev/null || options+=(--debuggerid "$debugger")
        add_kit "$id" "$2" "${options[@]}"
    fi
    give_qt_if_none "$id"
    # Qt Creator 16 looks below Qt's mkspecs folder even for an absolute path, and hides a kit whose
    # mkspec is not there. So the path climbs from any such folder to the root. It stays absolute, or
    # Qt Creator would not recognise it in the Makefile, and would run qmake before every build.
    set_value profiles "$id" QtPM4.mkSpecInformation "$(printf '/..%.0s' {1..16})$KIT_ROOT/mkspecs/$1"
    echo "Kit: $2"
}

add_kits() {
    add_cuda_gdb
    add_emulation_gdb
    # Qt Creator makes this kit at its first start, but only if there is no other.
    [ -e profiles.xml ] || [ -e "$(installer_kits)" ] || add_kit qmake-cuda.desktop Desktop
    add_spec_kit linux-g++-cuda 'CUDA (GCC)' gcc g++
    add_spec_kit linux-clang-cuda 'CUDA (Clang)' clang clang++
    add_spec_kit linux-g++-cuda-emulation 'CUDA (Emulation)' gcc g++
    add_spec_kit linux-g++-cuda-emulation-sanitize 'CUDA (Sanitizer)' gcc g++
}

# remove_entry FILE ID. Not with sdktool, whose rmKit forgets the default kit and other settings.
remove_entry() {
    local key
    key=$(entry_of "$1" "$2") || return 0
    local kind=${key%.*} index=${key##*.}
    xmlstarlet edit --inplace --delete "//data[variable = '$key']" \
        --update "//variable[substring-after(., '$kind.') > $index]" \
        --expr "concat('$kind.', substring-after(., '$kind.') - 1)" \
        --update "//data[variable = '$kind.Count']/value" --expr '. - 1' "$1.xml"
}

# A compiler or debugger stays for as long as a kit of the user's has it. A kit may name a compiler
# without the type in front.
remove_unless_used() {
    grep -qsF "${2#*:}<" profiles.xml || remove_entry "$1" "$2"
}

remove_kits() {
    local spec id
    for spec in "${SPECS[@]}"; do
        remove_entry profiles "qmake-cuda.$spec"
    done
    for id in "${COMPILER_IDS[@]}"; do
        remove_unless_used toolchains "$id"
    done
    remove_debuggers
}
