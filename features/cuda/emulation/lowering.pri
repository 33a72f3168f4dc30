# Finds the clang and the LLVM for CONFIG += _cuda_lowering, the engine that docs/design.md describes.
# Reads: _CUDA_LLVM_CONFIG, the name of an llvm-config in the PATH, if the newest is not wanted.
# Sets: nothing. It defines _cuda_loweringClang() and _cuda_loweringProgram().

_cuda_isCross()|gcov: _cuda_error("The emulator's lowering cannot build for another machine, or for gcov.")

defineReplace(_cuda_findLlvm) {
    names = $$_CUDA_LLVM_CONFIG
    isEmpty(names): names = llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config-18 llvm-config
    for(name, names) {
        facts = $$_cuda_output($$name --version --bindir --includedir)
        !count(facts, 3): next()
        version = $$first(facts)
        major = $$section(version, ., 0, 0)
        compiler = $$member(facts, 1)/clang++
        greaterThan(major, 17):exists($$compiler):exists($$last(facts)/llvm-c/Core.h): return($$name $$compiler)
    }
    return()
}

_cuda_llvm = $$_cuda_findLlvm()
isEmpty(_cuda_llvm): \
    _cuda_error("The emulator's lowering needs clang and the headers of its LLVM, release 18 or later. Install clang and \
        llvm-dev (Debian, Ubuntu), clang and llvm-devel (Fedora), or clang and llvm (Arch).")

defineReplace(_cuda_loweringClang) {
    return($$last(_cuda_llvm))
}

defineReplace(_cuda_loweringProgram) {
    return($$_cuda_emulatorPart(lowering.$$first(_cuda_llvm)))
}
