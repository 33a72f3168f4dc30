# Drives the real Qt Creator from the keyboard, on a display and in a home folder of its own.
# Nothing waits for a fixed time: each step polls for its result.
#
# With SCREENSHOTS set to a folder, every test leaves its last screen there.

bats_require_minimum_version 1.5.0

# shellcheck source=../../scripts/lib/setup.bash
. "$BATS_TEST_DIRNAME/../../scripts/lib/setup.bash"
# shellcheck source=../../scripts/lib/qtcreator.bash
. "$KIT_ROOT/scripts/lib/qtcreator.bash"

# use_creator current|stable: puts first on PATH the Qt Creator of Debian unstable, 20 or later, or that
# of Debian 13, which is 16. A test that calls neither gets this machine's own, 9 on Debian 12.
use_creator() {
    local -A suites=([current]=sid [stable]=trixie)
    local folder
    debian_archive >/dev/null || skip 'other releases of Qt Creator come from Debian, which this machine is not'
    folder=$(debian_qtcreator "${suites[$1]}" 3>&-) || return
    PATH=$folder:$PATH
}

# Runs the command until it succeeds.
await() {
    local deadline=$((SECONDS + ${PATIENCE:-180}))
    until "$@"; do
        if [ $SECONDS -ge $deadline ]; then
            echo "timed out waiting for: $*" >&2
            return 1
        fi
        sleep 0.3
    done
}

in_background() {
    "$@" </dev/null >>"$HOME/session.log" 2>&1 3>&- &
    session_pids=("$!" "${session_pids[@]}")
}

use_private_home() {
    export HOME=$BATS_TEST_TMPDIR/home LANG=C.UTF-8
    export XDG_RUNTIME_DIR=$HOME/run TMPDIR=$HOME/tmp
    unset XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME WAYLAND_DISPLAY DISPLAY QMAKEFEATURES
    SETTINGS=$HOME/.config/QtProject/qtcreator
    session_pids=()
    mkdir -p "$SETTINGS" "$TMPDIR"
    install -d -m 700 "$XDG_RUNTIME_DIR"
    cd "$HOME" || return
}

# Copies tests/creator/projects/NAME to a path that is awkward on purpose, and enters it.
use_project() {
    PROJECT="$HOME/my work (2)/$1"
    mkdir -p "${PROJECT%/*}"
    cp -r "$BATS_TEST_DIRNAME/projects/$1" "$PROJECT"
    ln -sfn "$KIT_ROOT" "${PROJECT%/*}/qmake-cuda"
    cd "$PROJECT" || return
}

# start_creator [FILE]...: PLUGINS names more plugins to load.
start_creator() {
    local plugin loads=() ini=$SETTINGS/../QtCreator.ini
    for plugin in QmakeProjectManager ${PLUGINS-}; do
        loads+=(-load "$plugin")
    done
    rm -f "$HOME/window-manager"
    in_background Xvfb -displayfd 4 -screen 0 1280x800x24 -nolisten tcp -noreset 4>"$HOME/display"
    await test -s "$HOME/display"
    export DISPLAY
    DISPLAY=:$(<"$HOME/display")
    in_background openbox --startup "touch '$HOME/window-manager'"
    await test -e "$HOME/window-manager"

    mkdir -p "$SETTINGS/externaltools"
    cp "$BATS_TEST_DIRNAME/report-cursor.xml" "$SETTINGS/externaltools"
    sed "s|@CLANGD@|$(realpath "$(command -v clangd)")|" "$BATS_TEST_DIRNAME/QtCreator.ini" >>"$ini"
    in_background qtcreator -no-crashcheck -noload all "${loads[@]}" "$@"
    await window_is 'Qt Creator$'
    xdotool getactivewindow windowmove 0 0 windowsize 1278 775
}

stop_creator() {
    if [ -n "${DISPLAY-}" ]; then
        [ -z "${SCREENSHOTS-}" ] || import -window root "$SCREENSHOTS/$BATS_TEST_NAME.png"
        tail -n 20 "$HOME/session.log"
        kill "${session_pids[@]}" 2>/dev/null || true
        wait "${session_pids[@]}" || true
        session_pids=()
        unset DISPLAY
    fi
}

window_is() {
    xdotool getactivewindow getwindowname 2>/dev/null | grep -q "$1"
}

press() {
    xdotool key "$@"
}

type_text() {
    xdotool type -- "$1"
}

# Lays Qt Creator out as Qt's online installer does, with a Qt that is not on PATH and a kit that
# names it by a string. Qt Creator finds its folders from its own program, so that one is a copy.
use_installer_layout() {
    local program creator=$HOME/Qt/Tools/QtCreator
    program=$(realpath "$(command -v qtcreator)")
    mkdir -p "$creator"/{bin,share,libexec} "$HOME/Qt/gcc_64/bin"
    cp "$program" "$creator/bin"
    ln -s "${program%/bin/*}/lib" "$creator"
    cp -rs "${program%/bin/*}/share/qtcreator" "$creator/share"
    cp -rs "${program%/bin/*}/libexec/qtcreator" "$creator/libexec"
    PATH=$creator/bin:$PATH
    export SDKTOOL=$creator/libexec/qtcreator/sdktool

    local installed=--sdkpath=$creator/share/qtcreator/QtProject/qtcreator
    printf '#!/bin/sh\nexec qmake6 "$@"\n' >"$HOME/Qt/gcc_64/bin/qmake"
    chmod +x "$HOME/Qt/gcc_64/bin/qmake"
    "$SDKTOOL" "$installed" addQt --id qt.gcc_64 --name Qt --type Qt4ProjectManager.QtVersion.Desktop \
        --qmake "$HOME/Qt/gcc_64/bin/qmake"
    "$SDKTOOL" "$installed" addKit --id qt.gcc_64_kit --name 'Desktop Qt' --devicetype Desktop --qt qt.gcc_64
}

# Sets up Qt Creator, and makes the kit with this mkspec the one that it proposes.
use_kit() {
    "$KIT_ROOT/scripts/setup-qtcreator"
    xmlstarlet edit --inplace --update "//data[variable = 'Profile.Default']/value" \
        --value "qmake-cuda.$1" "$SETTINGS/profiles.xml"
}

# open_project [KEY]...: opens the project and, after these keys, accepts the kits that are ticked.
open_project() {
    start_creator "$PROJECT/${PROJECT##*/}.pro"
    await window_is "${PROJECT##*/}.* - Qt Creator"
    [ $# = 0 ] || press "$@"
    await accept_kit
    await try_open "${PROJECT##*/}.pro"
}

accept_kit() {
    press alt+c ctrl+shift+s
    grep -qs BuildConfiguration.BuildDirectory "$PROJECT"/*.user "$PROJECT"/.qtcreator/*.user
}

# Prints FILE:LINE of the editor's cursor. Keys are handled in order, so it also waits for them.
cursor() {
    rm -f "$HOME/cursor" &&
        press ctrl+alt+shift+p &&
        PATIENCE=20 await test -s "$HOME/cursor" &&
        cat "$HOME/cursor"
}

editor_shows() {
    [[ $(cursor) == */"$1":* ]]
}

cursor_is() {
    [[ $(cursor) == */$1 ]]
}

# Opens a file through the locator's "Files in Current Project", which lists what the tree shows.
try_open() {
    press Escape ctrl+k ctrl+a
    type_text "p $1"
    press Return
    editor_shows "$1" && return
    # If the editor took the focus back, some of the keys went there.
    press Escape ctrl+z ctrl+z ctrl+z ctrl+z
    return 1
}

# pane issues|application|compile: prints the text of that output pane.
pane() {
    local -A keys=([issues]=alt+1 [application]=alt+3 [compile]=alt+4)
    xclip -selection clipboard </dev/null &>/dev/null 3>&- || return
    # A pane's key hides it when it has the focus, so the focus goes to the editor first.
    press Escape "${keys[$1]}" ctrl+a ctrl+c || return
    cursor >/dev/null || return
    xclip -o -selection clipboard 2>/dev/null
}

pane_has() {
    pane "$1" >"$HOME/$1.txt" && grep -qE "$2" "$HOME/$1.txt"
}

# build [KEY]: builds, and waits for the end. The key does nothing while the project is being read.
build() {
    local previous=none
    if [ -e "$HOME/compile.txt" ]; then
        await pane_has compile 'Elapsed time' || return
        previous=$(grep 'Elapsed time' "$HOME/compile.txt") || return
    fi
    await try_start_build "${1:-ctrl+b}" "$previous" || return
    await pane_has compile 'Elapsed time' || return
    cut -c 1-200 "$HOME/compile.txt"
}

try_start_build() {
    pane_has compile 'Running steps' && ! grep -qF "$2" "$HOME/compile.txt" && return
    press "$1"
    return 1
}

# Clicks its way across the output pane, for want of a key that follows a link.
click_output_pane() {
    local x y clicks=()
    for y in $(seq 562 10 742); do
        for x in $(seq 330 120 1200); do
            clicks+=(mousemove "$x" "$y" click 1)
        done
    done
    xdotool "${clicks[@]}"
}

find_file() {
    find "$@" 2>/dev/null | grep .
}

# count_issues LEAST: copies the issues to ~/issues.txt, and prints their number if there are that many.
count_issues() {
    local count
    pane_has issues . && count=$(grep -cE '^[^ :][^:]*:-?[0-9]+: ' "$HOME/issues.txt") && [ "$count" -ge "$1" ] && echo "$count"
}

# visit_issues LEAST: goes through the issues with F6, and lists the places that the editor showed in
# ~/visited.txt. The pane fills a moment after the build has ended.
visit_issues() {
    local count
    count=$(await count_issues "$1")
    for ((; count >= 0; count--)); do
        press F6
        cursor
    done | sed "s|^$PROJECT/||" | sort -u >"$HOME/visited.txt"
    cut -c 1-200 "$HOME/issues.txt" "$HOME/visited.txt"
}
