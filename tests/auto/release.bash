# The first release, for tests of what it left behind.

FIRST_RELEASE=e9a05f2

# use_first_release FOLDER: unpacks it there, or skips the test where there is no history.
use_first_release() {
    local git=(git -c 'safe.directory=*' -C "${BASH_SOURCE[0]%/*}/../..")
    "${git[@]}" cat-file -e "$FIRST_RELEASE" || skip 'needs a clone with its whole history'
    mkdir -p "$1"
    "${git[@]}" archive "$FIRST_RELEASE" | tar -x -C "$1"
}
