# For tests of scripts/migrate.

load ../auto/helpers

MIGRATE=$BATS_FILE_TMPDIR/migrate

# For setup_file: one build serves the file, and stops at a fault of memory. Its toolkit is CUDA 13.
build_migrate() {
    cc -std=c11 -g -D_GNU_SOURCE -fsanitize=address,undefined -fno-sanitize-recover=all -I"$KIT/src/tool" -o "$MIGRATE" \
        "$KIT"/src/migrate/*.c "$KIT"/src/tool/base/*.c "$KIT/src/tool/os-posix.c" || return
    printf 'sm_%s\n' 75 80 86 90 100 120 >"$MIGRATE.architectures"
}

# migrate PRO: prints the patch, and keeps the notes in $BATS_TEST_TMPDIR/notes
migrate() {
    ASAN_OPTIONS=detect_leaks=0 "$MIGRATE" "$KIT" "$MIGRATE.architectures" "$1" 2>"$BATS_TEST_TMPDIR/notes" ||
        fail "$(<"$BATS_TEST_TMPDIR/notes")"
}

# noted TEXT: the last migration has a note with this text
noted() {
    grep -qF -- "$1" "$BATS_TEST_TMPDIR/notes" || fail "no note has '$1': $(<"$BATS_TEST_TMPDIR/notes")"
}

# lay_out FOLDER SIGN LINE-END <CASE: writes the files of a case, from its common lines and those with the sign
lay_out() {
    awk -v folder="$1" -v sign="$2" -v end="$3" '
        function open(name) { file = folder "/" name; system("mkdir -p \"$(dirname \"" file "\")\""); printf "" >file }
        NR == 1 && !/^=/ { open("app.pro") }
        /^= / { open(substr($0, 3)); next }
        /^( |$)/ || substr($0, 1, 1) == sign { printf "%s%s", substr($0, 2), end >file }'
}

# moves <CASE: a case reads like a diff. A line with "-" is only in the project as it was, one with "+"
# only in the result, and "= FILE" starts a file other than app.pro. It must hold with either line end,
# for patch and for git, and a second migration must find nothing to do.
moves() {
    local case end apply patch=$BATS_TEST_TMPDIR/moved.patch
    case=$(cat) || return
    for end in '\r\n' '\n'; do
        for apply in 'git apply --whitespace=nowarn' 'patch -s -p1 --fuzz=0'; do
            rm -rf old new || return
            lay_out old - "$end" <<<"$case" && lay_out new + "$end" <<<"$case" || return
            migrate new/app.pro >"$patch" || return
            [ ! -s "$patch" ] || fail "the result is moved again: $(<"$patch")" || return
            migrate old/app.pro >"$patch" || return
            [ ! -s "$patch" ] || (cd old && $apply <"$patch") || return
            diff -ru new old || return
        done
    done
}

# The shortest recipe, for a case's text.
# shellcheck disable=SC2016,SC2034
RULE='-cuda.input = CUDA_SOURCES
-cuda.commands = nvcc -c ${QMAKE_FILE_NAME} -o ${QMAKE_FILE_OUT}
-QMAKE_EXTRA_COMPILERS += cuda
+CONFIG += cuda'
