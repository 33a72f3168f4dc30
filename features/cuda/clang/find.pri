# Chooses the clang for CUDA sources, and tells it where the toolkit is.
# Reads: CUDA_CLANG, QMAKE_COMPILER, _cuda_root, _cuda_version, _cuda_triplet.
# Sets: nothing.

# Empty for another compiler.
defineReplace(_cuda_clangVersion) {
    return($$_cuda_captures($$_cuda_output($$1, --version), ".*clang version (\\d+)\\..*"))
}

defineReplace(_cuda_newestClang) {
    numbered =
    dirs = $$_cuda_searchPath()
    for(dir, dirs): numbered += $$_cuda_captures($$files($$dir/clang++-*), ".*\\+-(\\d+)")
    numbered = $$_cuda_sortedByNumber($$numbered)
    newest = $$last(numbered)
    plain = $$_cuda_clangVersion(clang++)
    !isEmpty(plain):if(isEmpty(newest)|!lessThan(plain, $$newest)): return(clang++)
    return($$join(newest, , clang++-))
}

defineReplace(_cuda_chooseClang) {
    name = $$join(CUDA_CLANG, " ")
    isEmpty(name):contains(QMAKE_COMPILER, clang): name = $$_cuda_bareCompiler()
    isEmpty(name): name = $$_cuda_newestClang()
    name = $$first(name)

    # The first releases that know each toolkit's headers and tools.
    needed = 17
    versionAtLeast(_cuda_version, 13): needed = 22
    advice = "CUDA $$_cuda_version needs clang $$needed or later. Install it, and name it in CUDA_CLANG."
    isEmpty(name): _cuda_error("cuda_clang finds no clang++ on PATH. $$advice")

    programs = $$_cuda_programs($$name)
    programs -= $$find(programs, "/s?ccache(/bin)?/[^/]+$")
    !isEmpty(programs): version = $$_cuda_clangVersion($$first(programs))
    isEmpty(version): _cuda_error("'$$name' is not a clang that runs here. $$advice")
    lessThan(version, $$needed): _cuda_error("'$$name' is clang $${version}. $$advice")
    return($$first(programs))
}

defineReplace(_cuda_clangToolkitFlags) {
    # clang wants one folder with the headers, bin and nvvm. Debian's and conda's is not the toolkit's top.
    dirs = $$_cuda_root/lib/cuda $$_cuda_root $$_cuda_targetDir()
    for(dir, dirs) {
        !exists($$dir/nvvm/libdevice)|!exists($$dir/include): next()
        path = $$dir
        exists($$dir/include/cuda.h): break()
    }
    isEmpty(path): path = $$_cuda_root

    # It includes a header of cuRAND's, which not every toolkit has.
    flags = --cuda-path=$$path -B$$_cuda_root/bin -Wno-unknown-cuda-version \
            -idirafter $$_cuda_kitPath(src/qtcreator/codemodel)
    _cuda_isCross(): flags += --target=$$_cuda_triplet
    return($$flags)
}
