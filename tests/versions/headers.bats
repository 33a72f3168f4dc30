# Every public header of QtCore, QtGui, QtWidgets and QtOpenGL compiles in a .cu, with no warning.
# The first test has the versions that need all but one patch of features/cuda/compat/qt.pri.

load helpers

setup() {
    enter_project
    # One of the faults has nvcc take all the memory that there is.
    ulimit -v 6000000
}

@test "the headers of Qt 6.12 with CUDA 12.0, C++20 and g++" {
    builds_every_header 6.12 12.0 20 g++
}

# bats test_tags=extended
@test "the headers of Qt 6.12 with CUDA 13.0, C++20 and clang++" {
    builds_every_header 6.12 13.0 20 clang++
}

# bats test_tags=extended
@test "the headers of Qt 6.12 with CUDA 12.0, C++17 and clang++" {
    builds_every_header 6.12 12.0 17 clang++
}

# bats test_tags=extended
@test "the headers of Qt 6.12 with CUDA 13.0, C++17 and g++" {
    builds_every_header 6.12 13.0 17 g++
}

# bats test_tags=extended
@test "the headers of Qt 6.12 with CUDA 13.5, C++23 and g++-15" {
    builds_every_header 6.12 13.5 23 g++-15
}

# bats test_tags=extended
@test "the headers of Qt 6.8 with CUDA 12.0, C++20 and clang++" {
    builds_every_header 6.8 12.0 20 clang++
}

# bats test_tags=extended
@test "the headers of Qt 6.8 with CUDA 13.0, C++20 and g++-15" {
    builds_every_header 6.8 13.0 20 g++-15
}

# bats test_tags=extended
@test "the headers of Qt 6.8 with CUDA 13.5, C++17 and g++" {
    builds_every_header 6.8 13.5 17 g++
}

# bats test_tags=extended
@test "the headers of Qt 5.15 with CUDA 12.0, C++20 and g++" {
    builds_every_header 5.15 12.0 20 g++
}

# bats test_tags=extended
@test "the headers of Qt 5.15 with CUDA 13.5, C++17 and g++" {
    builds_every_header 5.15 13.5 17 g++
}
