#!/bin/sh
# Compiles one CUDA source for the CPU: preprocesses it for the device and for the host, has the
# translator make one C++ file of the two, and compiles that.
#
#   emulation-compile.sh EMULATOR SOURCE OUTPUT COMPILER FLAG... -- NVCC-FLAG...
set -euf

# shellcheck source=features/cuda/generators/gnumake/output.sh
. "${0%/*}/output.sh"

emulator=$1
source=$2
output=$3
compiler=$4
shift 4

# Rewrites the arguments in place. Of nvcc's flags, those for the preprocessor and the host compiler
# are kept, and their lists split as nvcc splits them.
of_nvcc=
option=
separable=
for word; do
    shift
    if [ -z "$of_nvcc" ]; then
        case $word in
        --) of_nvcc=yes && continue ;;
        -DCUEMU_ARCHITECTURE=*) architecture=${word#*=} ;;
        -D__CUDACC_RDC__) separable=--separable ;;
        -pedantic* | -Wpedantic | -Werror=pedantic) continue ;; # gcc objects to line markers
        esac
        set -- "$@" "$word"
        continue
    fi
    if [ -z "$option" ]; then
        case $word in
        -[DUI]?*) option=${word%"${word#-?}"} word=${word#-?} word=${word#=} ;;
        -*=*) option=${word%%=*} word=${word#*=} ;;
        -[DUI] | -include | -isystem | -X* | --*-macro | --pre-include | --include-path | --system-include | --*-options)
            option=$word && continue ;;
        esac
    fi
    IFS=,
    case $option in
    -D | --define-macro) option=-D ;;
    -U | --undefine-macro) option=-U ;;
    -I | --include-path) option=-I ;;
    -isystem | --system-include) option=-isystem ;;
    -include | --pre-include) option=--include= ;;
    -Xcompiler | --compiler-options) option='' IFS=', ' ;;
    *) word= ;;
    esac
    for value in $word; do
        set -- "$@" "$option$value"
    done
    unset IFS
    option=
done

# Kernels pun types freely, and a large frame must not step over its stack's guard.
set -- -fopenmp -fno-strict-aliasing -fstack-clash-protection -fno-plt "$@"

preprocess() {
    text=$output.tmp/$1
    shift
    "$compiler" -E -isystem "$emulator/include" -isystem "$emulator/kit/include/shims" \
        -isystem "$emulator/kit/include/frontend" -include cuemu/prelude.h "$@" \
        -MMD -MT text -MF "$text.d" -x c++ "$source" -o "$text.ii"
}

mkdir -p -- "$(dirname -- "$output")"
begin_output
mkdir -- "$output.tmp"
preprocess device "$@" -D__CUDA_ARCH__="$architecture"
preprocess host "$@" -w
"$emulator/translator" $separable "$output.tmp/device.ii" "$output.tmp/host.ii" >"$output.tmp/both.ii"
"$compiler" "$@" -c "$output.tmp/both.ii" -o "$output.part"

# Turns make's syntax back into one name a line.
sed 's/^text://; s/\\$//; s/\([^\\]\)  */\1\n/g; s/^ *//; s/\\\([ #]\)/\1/g; s/\$\$/$/g' \
    "$output.tmp/device.d" "$output.tmp/host.d" | sort -u | write_dependencies '/^$/d;'
finish_output
