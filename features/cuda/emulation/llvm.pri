# Finds the clang and the LLVM that compile CUDA sources for the CPU.
# Reads: _cuda_user_flags; _CUDA_LLVM_CONFIG in the environment, by which a test chooses a release.
# Sets: _cuda_llvm_config, the name of an llvm-config in the PATH; _cuda_llvm_clang; LIBS.

defineReplace(_cuda_findLlvm) {
    names = $$(_CUDA_LLVM_CONFIG)
    isEmpty(names): names = llvm-config llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config-18
    for(name, names) {
        facts = $$system("$$name --version --bindir --includedir --libdir 2>/dev/null", lines)
        !count(facts, 4): next()
        version = $$first(facts)
        major = $$section(version, ., 0, 0)
        compiler = $$member(facts, 1)/clang++
        greaterThan(major, 17):exists($$compiler):exists($$member(facts, 2)/llvm-c/Core.h): \
            return($$name $$compiler $$last(facts) $$major)
    }
    return()
}

_cuda_llvm = $$_cuda_findLlvm()
isEmpty(_cuda_llvm): \
    _cuda_error("cuda_emulation needs clang and the headers of its LLVM, release 18 or later. Install clang and \
        llvm-dev (Debian 13, Ubuntu 24.04), clang-19 and llvm-19-dev (Debian 12), clang and llvm-devel (Fedora), or \
        clang and llvm (Arch), and run qmake again.")
_cuda_llvm_config = $$first(_cuda_llvm)
_cuda_llvm_clang = $$member(_cuda_llvm, 1)

# clang's parallel regions need LLVM's library. It serves g++'s too, if the linker finds it before GCC's.
_cuda_all_flags = $$QMAKE_CXXFLAGS $$QMAKE_CXXFLAGS_RELEASE $$QMAKE_CXXFLAGS_DEBUG $$_cuda_user_flags
contains(_cuda_all_flags, "(.*[\\s\"',=])?-fopenmp([\\s\"',].*)?") {
    _cuda_openmp = $$member(_cuda_llvm, 2)/libomp.so
    !exists($$_cuda_openmp): \
        _cuda_error("With -fopenmp, cuda_emulation needs LLVM's OpenMP library. Install libomp-$$last(_cuda_llvm)-dev \
            (Debian, Ubuntu), libomp-devel (Fedora) or openmp (Arch), and run qmake again.")
    LIBS = $$_cuda_linkerWords($$_cuda_openmp -rpath=$$dirname(_cuda_openmp)) $$LIBS
}
