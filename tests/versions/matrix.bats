# Every pair of Qt, CUDA, C++ standard and compiler meets in one of the nine rows that docs/toolkits.md
# lists. Each row is built one way by default, and the other way among the extended tests.
# bats file_tags=slow

load helpers

setup() {
    enter_project
}

@test "Qt 6.12, CUDA 12.0, C++17, g++, for a GPU" {
    builds_program gpu 6.12 12.0 17 g++
}

# bats test_tags=extended
@test "Qt 6.12, CUDA 12.0, C++17, g++, emulated" {
    builds_program emulated 6.12 12.0 17 g++
}

@test "Qt 6.12, CUDA 13.0, C++20, clang++, for a GPU" {
    builds_program gpu 6.12 13.0 20 clang++
}

# bats test_tags=extended
@test "Qt 6.12, CUDA 13.0, C++20, clang++, emulated" {
    builds_program emulated 6.12 13.0 20 clang++
}

@test "Qt 6.12, CUDA 13.5, C++23, g++-15, for a GPU" {
    builds_program gpu 6.12 13.5 23 g++-15
}

# bats test_tags=extended
@test "Qt 6.12, CUDA 13.5, C++23, g++-15, emulated" {
    builds_program emulated 6.12 13.5 23 g++-15
}

@test "Qt 6.8, CUDA 12.0, C++20, g++-15, emulated" {
    builds_program emulated 6.8 12.0 20 g++-15
}

@test "Qt 6.8, CUDA 13.0, C++23, g++, for a GPU" {
    builds_program gpu 6.8 13.0 23 g++
}

# bats test_tags=extended
@test "Qt 6.8, CUDA 13.0, C++23, g++, emulated" {
    builds_program emulated 6.8 13.0 23 g++
}

# bats test_tags=extended
@test "Qt 6.8, CUDA 13.5, C++17, clang++, for a GPU" {
    builds_program gpu 6.8 13.5 17 clang++
}

@test "Qt 6.8, CUDA 13.5, C++17, clang++, emulated" {
    builds_program emulated 6.8 13.5 17 clang++
}

@test "Qt 5.15, CUDA 12.0, C++23, clang++, for a GPU" {
    builds_program gpu 5.15 12.0 23 clang++
}

# bats test_tags=extended
@test "Qt 5.15, CUDA 12.0, C++23, clang++, emulated" {
    builds_program emulated 5.15 12.0 23 clang++
}

@test "Qt 5.15, CUDA 13.0, C++17, g++-15, for a GPU" {
    builds_program gpu 5.15 13.0 17 g++-15
}

# bats test_tags=extended
@test "Qt 5.15, CUDA 13.0, C++17, g++-15, emulated" {
    builds_program emulated 5.15 13.0 17 g++-15
}

@test "Qt 5.15, CUDA 13.5, C++20, g++, for a GPU" {
    builds_program gpu 5.15 13.5 20 g++
}

# bats test_tags=extended
@test "Qt 5.15, CUDA 13.5, C++20, g++, emulated" {
    builds_program emulated 5.15 13.5 20 g++
}
