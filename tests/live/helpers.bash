# For tests that edit the sources of a running program. They set MODE to the CONFIG of their builds.
# shellcheck disable=SC2034,SC2154

load "${BASH_SOURCE[0]%/*}/../auto/helpers"

LIVE_PROGRAMS=$KIT/tests/live/programs

# live_project LINE...: with main.cpp, which calls frame() for each line that it reads.
live_project() {
    cp "$LIVE_PROGRAMS"/* . &&
        project "CONFIG += cuda_live c++17 ${MODE-}" 'SOURCES = main.cpp' 'NVCCFLAGS += --extended-lambda' "$@"
}

# small_source BODY [LINE]...: k.cu, whose kernel writes the frame's one number. The lines come first.
small_source() {
    write k.cu '#include "frame.h"' "${@:2}" '__global__ void kernel(int *out) {' "    $1" '}' \
        'std::vector<int> frame() {' '    static int *out = zeroed(1);' '    kernel<<<1, 1>>>(out);' \
        '    CHECK(cudaGetLastError());' '    return fetched(out, 1);' '}'
}

# eventually COMMAND...
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) && kill -0 "${RUNNING-$$}" || fail "in vain: $*; the program said: $(<"$SAID")" || return
        sleep 0.01
    done
}

has_lines() {
    (($(grep -c -- "$2" "$3") >= $1))
}

start() {
    PRINTED=$BATS_TEST_TMPDIR/printed SAID=$BATS_TEST_TMPDIR/said RELOADS=0
    rm -f "$BATS_TEST_TMPDIR/frames" && mkfifo "$BATS_TEST_TMPDIR/frames" && : >"$SAID" || return
    "$BUILD/app" <"$BATS_TEST_TMPDIR/frames" >"$PRINTED" 2>"$SAID" 3>&- &
    RUNNING=$!
    exec {FRAMES}>"$BATS_TEST_TMPDIR/frames" || return
    eventually grep -q started "$SAID"
}

# bats shows what the program said if the test has failed.
stop() {
    [ -n "${RUNNING-}" ] || return 0
    kill "$RUNNING" 2>/dev/null || true
    tail -n 4 "$SAID"
}

build_and_start() {
    configure "$@" && build -j2 && start
}

# Prints the numbers of the next frame.
frame() {
    local count
    count=$(wc -l <"$PRINTED") && echo >&"$FRAMES" && eventually has_lines $((count + 1)) '' "$PRINTED" || return
    tail -n 1 "$PRINTED"
}

# await_reload: the callback has been called once more.
await_reload() {
    RELOADS=$((RELOADS + 1))
    eventually has_lines $RELOADS 'called back' "$SAID" && prints $RELOADS grep -c 'called back' "$SAID"
}

# edit SED-SCRIPT FILE...: the script must change something.
edit() {
    local before
    before=$(cat "${@:2}") && sed -i "$1" "${@:2}" || return
    [ "$before" != "$(cat "${@:2}")" ] || fail "'$1' changes nothing"
}

# reloads SED-SCRIPT FILE...
reloads() {
    local said
    edit "$@" || return
    said=$(build 2>&1) || fail "$said" || return
    lacks "$said" '[cuda_live]' && await_reload
}

# needs_restart FILE:LINE SED-SCRIPT FILE...: both make and the program say so, at that line.
needs_restart() {
    local said count message="$1:1: warning: .*Restart the program"
    count=$(grep -c "$message" "$SAID") || true
    edit "${@:2}" || return
    said=$(build 2>&1) || fail "$said" || return
    grep -q "$message" <<<"$said" || fail "no '$message' in: $said" || return
    eventually has_lines $((count + 1)) "$message" "$SAID" && prints "$RELOADS" awk '/called back/ { n++ } END { print n + 0 }' "$SAID"
}
