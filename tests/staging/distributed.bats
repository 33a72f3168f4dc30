#!/usr/bin/env bats
# sccache-dist compiles on other machines: here a scheduler and two build servers on loopback.

load ../auto/helpers
load ../auto/toolkits

setup() {
    enter_project
    { [ "$(id -u)" = 0 ] && unshare --mount true && bwrap --ro-bind / / --unshare-all true; } 2>/dev/null ||
        skip 'a build server needs root, bubblewrap and namespaces'
    TOOLS=$(pip_once sccache sccache==0.16.0)/bin
    FARM=$BATS_TEST_TMPDIR/farm
    PROCESSES=()
    mkdir "$FARM"
    unset "${!SCCACHE_@}" {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
    export SCCACHE_SERVER_UDS=$FARM/socket SCCACHE_DIR=$FARM/cache SCCACHE_CONF=$FARM/client.conf SCCACHE_IDLE_TIMEOUT=600
}

teardown() {
    [ -n "${FARM-}" ] || return 0
    "$TOOLS/sccache" --stop-server || :
    kill -KILL "${PROCESSES[@]}" || :
    tail -n 5 "$FARM"/*.log
}

free_address() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print("%s:%d" % s.getsockname())'
}

# start ROLE NAME
start() {
    SCCACHE_NO_DAEMON=1 SCCACHE_LOG=sccache=debug "$TOOLS/sccache-dist" "$1" --config "$FARM/$2.conf" \
        >>"$FARM/$2.log" 2>&1 3>&- &
    PROCESSES+=($!)
}

start_scheduler() {
    local key
    key=$("$TOOLS/sccache-dist" auth generate-jwt-hs256-key)
    SCHEDULER=$(free_address)
    write "$FARM/scheduler.conf" "public_addr = '$SCHEDULER'" '[client_auth]' "type = 'token'" "token = 'test'" \
        '[server_auth]' "type = 'jwt_hs256'" "secret_key = '$key'"
    start scheduler scheduler
    eventually bash -c ": </dev/tcp/${SCHEDULER/://}"
}

# start_server NAME
start_server() {
    local token address
    address=$(free_address)
    token=$("$TOOLS/sccache-dist" auth generate-jwt-hs256-server-token --config "$FARM/scheduler.conf" --server "$address")
    write "$FARM/$1.conf" "public_addr = '$address'" "scheduler_url = 'http://$SCHEDULER'" \
        "cache_dir = '$FARM/$1/toolchains'" \
        '[builder]' "type = 'overlay'" "build_dir = '$FARM/$1/build'" "bwrap_path = '$(command -v bwrap)'" \
        '[scheduler_auth]' "type = 'jwt_token'" "token = '$token'"
    mkdir "$FARM/$1"
    start server "$1"
}

start_client() {
    write "$SCCACHE_CONF" '[dist]' "scheduler_url = 'http://$SCHEDULER'" "cache_dir = '$FARM/client'" \
        '[dist.auth]' "type = 'token'" "token = 'test'"
    "$TOOLS/sccache" --start-server 3>&-
}

eventually() {
    for _ in {1..3000}; do
        "$@" 2>/dev/null && return
        sleep 0.1
    done
    return 1
}

has_two_servers() {
    [[ $("$TOOLS/sccache" --dist-status) == *'"num_servers":2'* ]]
}

# statistic EXPRESSION, in Python, of the statistics s.
statistic() {
    "$TOOLS/sccache" --show-stats --stats-format json | python3 -c "import json, sys; s = json.load(sys.stdin)['stats']; print($1)"
}

@test "stages run on the build servers, and the loss of one costs only time" {
    start_scheduler
    start_server one
    start_server two
    start_client
    eventually has_two_servers

    write main.cpp '#include <cstdio>' 'int a(), b();' 'int main() { std::printf("%d\n", a() + b()); }'
    write a.cu '__global__ void ka(int *out) { *out = 11111; }' 'int a() { return 1; }'
    write b.cu '__global__ void kb(int *out) { *out = 22222; }' 'int b() { return 20; }'
    project 'SOURCES = main.cpp a.cu b.cu' 'NVCCFLAGS = --no-compress' "CUDA_LAUNCHER = $TOOLS/sccache"
    configure
    build -j2
    prints 21 "$BUILD/app"
    # Each of the four stages of both files was compiled, and none of the eight here.
    prints 'cubin [ptxas] 2, cuda [cudafe++] 2, cuda [nvcc] 2, ptx [cicc] 2' \
        statistic '", ".join("%s %d" % each for each in sorted(s["cache_misses"]["adv_counts"].items()))'
    prints '8 2 0' statistic 'sum(s["dist_compiles"].values()), len(s["dist_compiles"]), s["dist_errors"]'

    sed -i 's/11111/33333/; s/return 1;/return 2;/' a.cu
    sed -i 's/22222/44444/; s/return 20;/return 40;/' b.cu
    : >"$FARM/one.log"
    build -j2 3>&- &
    eventually grep -qa 'Performing build' "$FARM/one.log"
    kill -KILL "${PROCESSES[1]}"
    wait $!
    prints True statistic 's["dist_errors"] > 0'
    prints 42 "$BUILD/app"
    grep -qa 33333 "$BUILD/app"
    grep -qa 44444 "$BUILD/app"
}
