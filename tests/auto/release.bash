# Earlier releases, for tests of what they left behind.

# use_release COMMIT FOLDER: unpacks it there, or skips the test where there is no history.
use_release() {
    local git=(git -c 'safe.directory=*' -C "${BASH_SOURCE[0]%/*}/../..")
    "${git[@]}" cat-file -e "$1" || skip 'needs a clone with its whole history'
    mkdir -p "$2" || return
    "${git[@]}" archive "$1" | tar -x -C "$2"
}

use_first_release() {
    use_release e9a05f2 "$1"
}

use_second_release() {
    use_release f4e72f4 "$1"
}
