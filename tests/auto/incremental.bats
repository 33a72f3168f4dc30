#!/usr/bin/env bats
# After any run of edits, renames, flag changes and killed makes, make gives the program that a clean build gives.
# SEED and STEPS choose another run, or a longer one.
# bats file_tags=slow

load helpers

setup() {
    enter_project
    RANDOM=${SEED:-1}
    # The project's state. Each value gets into the program's output or its device code.
    declare -gA state=([source]=a.cu [header]=a.cuh [target]=app [arch]=80 [rdc]='' [host]=0 [device]=0 [included]=0
        [plain]=0 [define]=0 [flag]=0 [option]=0 [environment]=0 [hiding]='')
}

# update FILE LINE...: leaves the file alone if it says that already.
update() {
    printf '%s\n' "${@:2}" | cmp -s - "$1" || write "$@"
}

write_project() {
    update "${state[source]}" "#include \"${state[header]}\"" '#include <hidden.h>' '#include <cstdio>' \
        "__global__ void kernel(int *out) { *out = ${state[device]} + INCLUDED * DEFINE + FLAG * OPTION + HIDDEN; }" \
        'void show() {' "    std::printf(\"%d %d %d %d %d %d %d\\n\", ${state[host]}, INCLUDED, DEFINE, FLAG, OPTION, ENVIRONMENT, HIDDEN);" '}'
    update "${state[header]}" "enum { INCLUDED = ${state[included]} };"
    update second/hidden.h 'enum { HIDDEN = -1 };'
    update main.cpp '#include <cstdio>' 'void show();' "int main() { show(); std::printf(\"%d %d\\n\", ${state[plain]}, DEFINE); }"
    update options.txt "-DOPTION=${state[option]}"
    update app.pro 'CONFIG -= qt' "include(\"$KIT/cuda.pri\")" "TARGET = ${state[target]}" "CONFIG += ${state[rdc]}" \
        "SOURCES = main.cpp ${state[source]}" 'INCLUDEPATH += first second' "DEFINES += DEFINE=${state[define]}" \
        "CUDA_ARCH = ${state[arch]}" "NVCCFLAGS = -DFLAG=${state[flag]} -optf \$\$shell_quote(\$\$PWD/options.txt)" \
        "# ${state[hiding]}"
    export NVCC_APPEND_FLAGS=-DENVIRONMENT=${state[environment]}
}

# toggle KEY ONE OTHER
toggle() {
    if [ "${state[$1]}" = "$2" ]; then state[$1]=$3; else state[$1]=$2; fi
}

# rename KEY ONE OTHER: keeps the file's date.
rename() {
    local before=${state[$1]}
    toggle "$@"
    mv "$before" "${state[$1]}"
}

take_step() {
    local values=(host device included plain define flag option environment) choice=$((RANDOM % 14))
    case $choice in
    8) rename source a.cu b.cu ;;
    9) rename header a.cuh b.cuh ;;
    10) toggle target app other ;;
    11) toggle arch 80 86 ;;
    12) toggle rdc '' cuda_rdc ;;
    13)
        toggle hiding '' yes
        rm -rf first
        [ -z "${state[hiding]}" ] || write first/hidden.h "enum { HIDDEN = $RANDOM };"
        ;;
    # Few values, so that earlier states come back.
    *) state[${values[choice]}]=$(((${state[${values[choice]}]} + 1 + RANDOM % 2) % 3)) ;;
    esac
    echo "step $choice"
    write_project
}

# Kills the whole build, or make alone, at some moment.
interrupt_make() {
    local signals=(KILL INT TERM) signal=$((RANDOM % 3)) delay=$((RANDOM % 3)).$((RANDOM % 10))1 alone=()
    ((RANDOM % 3)) || alone=(--foreground)
    echo "${signals[signal]} after $delay ${alone[*]}"
    timeout "${alone[@]}" -s "${signals[signal]}" "$delay" make -s -j2 -C "$BUILD" 3>&- >/dev/null 2>&1 || :
}

describe_program() {
    "$BUILD/${state[target]}" && objcopy -O binary -j .nv_fatbin "$BUILD/${state[target]}" /dev/stdout | md5sum
}

@test "an incremental build gives the program that a clean one gives" {
    local step incremental
    write_project
    configure
    for ((step = 1; step <= ${STEPS:-12}; ++step)); do
        take_step
        ((RANDOM % 2)) || interrupt_make
        ((RANDOM % 3)) || take_step
        build -s -j2
        build -q
        ((step % 2 == 0)) || continue

        incremental=$(describe_program)
        # In the same place, since paths get into device code.
        mv "$BUILD" "$BUILD.kept"
        configure
        build -s -j2
        prints "$incremental" describe_program
        rm -r "$BUILD"
        mv "$BUILD.kept" "$BUILD"
    done
}
