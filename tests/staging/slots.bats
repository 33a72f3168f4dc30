#!/usr/bin/env bats
# A compilation's extra processes come out of make's job slots.

load ../auto/helpers
load ../auto/toolkits

# The host compiler is a script that notes how many of its kind are preprocessing, and then fails.
setup() {
    [ "$(nproc)" -gt 1 ] || skip 'one core'
    enter_project
    export NOTES=$BATS_TEST_TMPDIR/notes TMPDIR=$BATS_TEST_TMPDIR/tmp
    mkdir "$NOTES" "$TMPDIR"
    cat >g++ <<'SH'
#!/bin/bash
[[ $* == *' -E '*.cu' -o '* ]] || exec g++ "$@"
touch "$NOTES/$$"
for _ in $(seq "${TENTHS:-10}"); do
    sleep 0.1
    running=$(for note in "$NOTES"/*; do kill -0 "${note##*/}" 2>/dev/null && echo; done | wc -l)
    echo "$running" >>"$NOTES.counts"
    [ "$running" -lt 2 ] || [ -z "${ON_TWO-}" ] || { eval "$ON_TWO"; break; }
done
rm "$NOTES/$$"
exit 1
SH
    chmod +x g++
    touch a.cu b.cu
    project 'SOURCES += a.cu b.cu' 'CUDA_ARCH = 80 90' 'CUDA_HOST_COMPILER = ./g++'
    configure
    build .qmake.cuda/app.headers
}

# most_at_once MAKE-ARGUMENT...
most_at_once() {
    rm -f "$NOTES.counts" || return
    build -k "$@" >"$NOTES.log" 2>&1 && return 1
    sort -n "$NOTES.counts" | tail -n 1
}

keeps_to_its_slots() {
    ON_TWO=: TENTHS=300 run -0 most_at_once -j2 a.cu.cuda.o
    [ "$output" = 2 ]
    prints 2 most_at_once -j2
    prints 1 most_at_once -j1 a.cu.cuda.o

    # make counts its slots when it ends.
    ON_TWO='kill -KILL $PPID' TENTHS=300 run -0 most_at_once -j2 a.cu.cuda.o
    [ "$output" = 2 ]
    contains "$(<"$NOTES.log")" Killed
    run -1 grep 'jobserver' "$NOTES.log"

    rm "$NOTES.counts"
    build -j2 -n
    run -1 build -j2 -q
    build -j2 -t
    [ ! -e "$NOTES.counts" ]
}

use_make() {
    local client folder
    client=$(command -v micromamba mamba conda | head -n 1)
    [ -n "$client" ] || skip 'no conda client'
    folder=$(fetch_once "make-$1" "$client" create -q -y --override-channels -c conda-forge "make=$1" -p)
    PATH=$folder/bin:$PATH
    contains "$(make --version)" "GNU Make $1"
}

@test "free slots are used, none is exceeded or lost, and -n, -q and -t compile nothing" {
    keeps_to_its_slots
}

@test "the same holds for make 4.2" {
    use_make 4.2
    keeps_to_its_slots
}

@test "the same holds for the fifo of make 4.4, and a silent build" {
    use_make 4.4
    configure CONFIG+=silent
    keeps_to_its_slots
}

@test "a make without -j runs the sides at once, and a stopped compilation leaves no files" {
    ON_TWO='kill -TERM $PPID' TENTHS=300 run -0 most_at_once a.cu.cuda.o
    [ "$output" -ge 2 ]
    prints '' ls -A "$TMPDIR"
}

@test "nvcc as one command gets a thread for each free slot, unless the project decides" {
    write nvcc '#!/bin/sh' 'case $* in *.cu\ -o\ *) echo "$*" >"$NOTES.call"; exit 1 ;; esac' \
        "exec '$TOOLKIT/bin/nvcc' \"\$@\""
    chmod +x nvcc
    export CUDACXX=$SOURCE/nvcc
    configure CONFIG+=cuda_no_staging
    run ! build -j2 a.cu.cuda.o
    contains "$(<"$NOTES.call")" --threads=2
    run ! build -j1 a.cu.cuda.o
    omits --threads cat "$NOTES.call"
    configure NVCCFLAGS=-t1
    run ! build -j2 a.cu.cuda.o
    omits --threads cat "$NOTES.call"
}
