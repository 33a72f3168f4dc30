#!/bin/sh
# Compiles one source with nvcc.
#
#   compile.sh [--launcher PROGRAM] [--threads MOST] NVCC SOURCE OUTPUT HOST-FLAG... -- NVCC-FLAG...
#
# The host flags are the very words that a .cpp gets. They are put into the form that takes them
# unchanged through nvcc, which splits values at commas and hands them to a shell of its own.
set -eu

# shellcheck source=features/cuda/generators/gnumake/output.sh
. "${0%/*}/output.sh"

launcher=
threads=1
while :; do
    case $1 in
    --launcher) launcher=$2 ;;
    --threads) threads=$2 ;;
    *) break ;;
    esac
    shift 2
done
nvcc=$1
source=$2
output=$3
shift 3

# Escapes $word as the value of -D, -U or -include, which nvcc puts in double quotes.
escape_quoted() {
    case $word in
    *[\\\"\$\`,]*) word=$(printf '%s\n' "$word" | sed 's/[\\$`]/\\&/g; s/[\\,"]/\\&/g') ;;
    esac
}

# Escapes $word as the value of -Xcompiler, which nvcc does not quote at all.
escape_bare() {
    case $word in
    *[!-[:alnum:]_+=./:@%]*)
        word=$(printf '%s\n' "$word" | sed "s/'/'\\\\''/g; s/.*/'&'/; s/[\\\\,\"]/\\\\&/g") ;;
    esac
}

# The first compilation on the machine locks nvcc, and those that come while it runs lock nvcc's folder.
is_alone() {
    exec 9<"$nvcc" 8<"${nvcc%/*}"
    if ! flock -n 9; then
        flock -s 8
        return 1
    fi
    # Lets a parallel make start its other jobs.
    sleep 0.1
    flock -n 8 && flock -u 8
}

# Threads speed up the edit of one file. In a parallel build they would only take cores from the other jobs.
claim_threads() {
    is_alone || return
    memory_kb=$(sed -n 's/^MemAvailable: *\([0-9]*\).*/\1/p' /proc/meminfo)
    # A container can have less than the machine.
    [ -r /sys/fs/cgroup/memory.max ] && read -r limit </sys/fs/cgroup/memory.max &&
        [ "$limit" != max ] && [ $((limit / 1024)) -lt "$memory_kb" ] && memory_kb=$((limit / 1024))
    for most in "$(nproc)" $((memory_kb / 2000000)); do
        [ "$most" -ge "$threads" ] || threads=$most
    done
    [ "$threads" -gt 1 ]
}

# Rewrites the arguments in place: each is taken off the front, and what it becomes goes on the end.
expect=host_flag
for word; do
    shift
    case $expect in
    value)
        escape_quoted
        expect=host_flag
        ;;
    host_flag)
        case $word in
        --) expect=nvcc_flag && continue ;;
        # The standard comes with nvcc's flags. The others trip over the code that nvcc generates.
        -std=* | -flto | -flto=* | -pedantic* | -Wpedantic | -Werror=pedantic) continue ;;
        -Wold-style-cast | -Werror=old-style-cast) continue ;;
        # The host compiler runs again on preprocessed code, and must not see these twice.
        -D | -U | -include) expect=value ;;
        -[DU]*) escape_quoted ;;
        *) escape_bare && word=-Xcompiler=$word ;;
        esac
        ;;
    # sccache takes -G for gcc's option of that name, and the next word for its value.
    nvcc_flag) [ "$word" != -G ] || word=--device-debug ;;
    esac
    set -- "$@" "$word"
done

list_headers=-MMD
case $launcher in
'')
    if [ "$threads" -gt 1 ] && claim_threads; then
        set -- "$@" --threads "$threads"
    fi
    ;;
*/ccache)
    # ccache's usual key is the preprocessed device code, which misses an edit to host code. Its depend
    # mode goes by the files themselves, so it must be told of the system's headers too.
    unset CCACHE_NODEPEND CCACHE_NODIRECT CCACHE_NOCPP2
    export CCACHE_DEPEND=1 CCACHE_DIRECT=1 CCACHE_CPP2=1
    list_headers=-MD
    ;;
esac

[ -d "${output%/*}" ] || [ "${output%/*}" = "$output" ] || mkdir -p -- "${output%/*}"
begin_output
if ! run_tool ${launcher:+"$launcher"} "$nvcc" "$@" "$list_headers" -MF "$output.deps" \
    -x cu "$source" -o "$output.part"; then
    ! grep -q 'Unresolved extern function' "$output.log" ||
        printf '%s:1:1: note: device code that calls into another file needs CONFIG += cuda_rdc\n' "$source" >&2
    exit "$status"
fi

# nvcc lists a header a line, after the source, and escapes only spaces.
write_dependencies '2d; s/^ *//; s/ \\$//; s/\\ / /g; /^$/d;' <"$output.deps"
finish_output
