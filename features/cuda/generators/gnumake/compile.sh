#!/bin/sh
# Compiles one source with nvcc.
#
#   compile.sh [OPTION]... NVCC SOURCE OUTPUT HOST-FLAG... -- NVCC-FLAG...
#
#   --launcher PROGRAM   a compiler cache
#   --stages PROGRAM     the program of src/stages, which also gets --threads N, --most N and --verbose
#   --staged             that program runs an object's stages itself
#
# The host flags are the very words that a .cpp gets. They are put into the form that takes them
# unchanged through nvcc, which splits values at commas and hands them to a shell of its own.
set -eu

# shellcheck source=features/cuda/generators/gnumake/output.sh
. "${0%/*}/output.sh"

launcher='' stages='' staged='' stages_options='' verbose=''
while :; do
    case $1 in
    --launcher) launcher=$2 && shift ;;
    --stages) stages=$2 && shift ;;
    --staged) staged=yes ;;
    --threads | --most) stages_options="$stages_options $1 $2" && shift ;;
    --verbose) verbose=$1 ;;
    *) break ;;
    esac
    shift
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

# In the value of -include, only quotes protect a comma.
escape_path() {
    case $word in
    *,*) word=\"$(printf '%s\n' "$word" | sed 's/[\\$`]/\\&/g')\" ;;
    *) escape_quoted ;;
    esac
}

# Escapes $word as the value of -Xcompiler, which nvcc does not quote at all.
escape_bare() {
    case $word in
    *[!-[:alnum:]_+=./:@%]*)
        word=$(printf '%s\n' "$word" | sed "s/'/'\\\\''/g; s/.*/'&'/; s/[\\\\,\"]/\\\\&/g") ;;
    esac
}

# Rewrites the arguments in place: each is taken off the front, and what it becomes goes on the end.
expect=host_flag kept=''
for word; do
    shift
    case $expect in
    value | path)
        if [ $expect = path ]; then escape_path; else escape_quoted; fi
        expect=host_flag
        ;;
    host_flag)
        case $word in
        --) expect=nvcc_flag && continue ;;
        # The standard comes with nvcc's flags. The others trip over the code that nvcc generates.
        -std=* | -flto | -flto=* | -pedantic* | -Wpedantic | -Werror=pedantic) continue ;;
        -Wold-style-cast | -Werror=old-style-cast) continue ;;
        # The host compiler runs again on preprocessed code, and must not see these twice.
        -D | -U) expect=value ;;
        -include) expect=path ;;
        -[DU]*) escape_quoted ;;
        *) escape_bare && word=-Xcompiler=$word ;;
        esac
        ;;
    nvcc_flag)
        case $word in
        # sccache takes -G for gcc's option of that name, and the next word for its value.
        -G) word=--device-debug ;;
        -c) kept=${staged:+$output.kept} ;;
        esac
        ;;
    esac
    set -- "$@" "$word"
done

set -- "$nvcc" "$@"
list_headers=-MMD
case $launcher in
'')
    if [ -x "$stages" ]; then
        # shellcheck disable=SC2086
        set -- "$stages" $verbose $stages_options ${kept:+--keep "$kept"} "$@"
    elif [ -n "$verbose" ] && [ -n "$kept" ]; then
        printf 'CUDA staging: %s is not staged: the C program for it did not build; see %s\n' "$source" "$stages" >&2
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

# nvcc names its temporary files after the source, and splits their names at commas.
has_awkward_name() {
    name=${source##*/}
    [ "${name#*,}" != "$name" ] || { [ ${#name} -gt 60 ] && [ "$(printf %s "$name" | wc -c)" -ge 190 ]; }
}

begin_output
input=$source
if has_awkward_name; then
    mkdir -p -- "$output.tmp"
    input=$output.tmp/source.cu word=$source
    : >"$input"
    escape_path
    set -- "$@" -include "$word"
fi
if ! run_tool ${launcher:+"$launcher"} "$@" "$list_headers" -MF "$output.deps" -x cu "$input" -o "$output.part"; then
    ! grep -q 'Unresolved extern function' "$output.log" ||
        printf '%s:1:1: note: device code that calls into another file needs CONFIG += cuda_rdc\n' "$source" >&2
    exit "$status"
fi

# nvcc lists a header a line, after the source, and escapes only spaces.
write_dependencies '2d; s/^ *//; s/ \\$//; s/\\ / /g; /^$/d;' <"$output.deps"
finish_output
