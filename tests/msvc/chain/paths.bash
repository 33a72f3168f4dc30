# Windows paths for the Linux programs that stand in for Microsoft's.

# Sets $path to the Linux name of the Windows path $1.
to_linux() {
    path=${1//\\//}
    [[ $path != [A-Za-z]:/* ]] || path=$WINEPREFIX/dosdevices/${path,}
}
