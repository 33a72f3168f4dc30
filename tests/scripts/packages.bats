#!/usr/bin/env bats
# Which packages the scripts ask for. apt and dpkg are stand-ins, as the real ones would change the machine.
# shellcheck disable=SC2016

load ../auto/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    write bin/dpkg-query '#!/bin/bash' 'grep -qxF "${!#}" installed && echo ii'
    write bin/apt-cache '#!/bin/sh' 'grep -xF "$2" listed'
    write bin/apt-get '#!/bin/sh' 'case $* in *update) cp offered listed ;; *) echo "$*" >asked ;; esac'
    write bin/id '#!/bin/sh' 'echo 0'
    chmod +x bin/*
    write installed old kept
    write offered new old other
    : >listed
}

install() {
    PATH=$PWD/bin:$PATH bash -c '. "$0" && install_packages "$@"' "$KIT/scripts/lib/setup.bash" "$@"
}

@test "the first choice that the distribution has is installed, even beside the second" {
    install 'new|old' 'absent | other' 'kept|new'
    prints 'new other' sed 's/.*--no-install-recommends //' asked
}

@test "apt is left alone when each entry has its best choice" {
    cp offered listed
    install 'absent|old' 'kept|new' old
    [ ! -e asked ]
}
