# The programs of this folder are compared with what they printed on an H100.

load ../emulation/helpers

# shellcheck disable=SC2034 # matches_gpu reads it
PROGRAMS=$KIT/tests/ptx/programs

setup() {
    enter_project
}
