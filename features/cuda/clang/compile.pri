# Compiles CUDA_SOURCES into objects with clang. They have the form of nvcc's, which does the device link.
# Reads: _cuda_nvcc, _cuda_host, _cuda_kit_flags, _cuda_virtual.
# Sets, in the Makefile: NVCC, NVCCFLAGS (for the device link alone), CUDA_CLANGFLAGS.

msvc: _cuda_error("cuda_clang is for Linux. Put it in a linux scope.")
cuda_lto: _cuda_error("cuda_lto needs nvcc. With cuda_clang, use CONFIG += cuda_rdc in its place.")
!isEmpty(CUDA_OPTIXIR_SOURCES): \
    _cuda_error("Only nvcc makes OptiX-IR. With cuda_clang, list CUDA_OPTIXIR_SOURCES in CUDA_PTX_SOURCES.")

include(find.pri)
include(flags.pri)
include(../nvcc/launcher.pri)

# clang makes machine code for each architecture, also where only PTX is asked for.
defineReplace(_cuda_clangArchitectureFlags) {
    archs = $$_cuda_architectures()
    flags = $$replace(archs, "(.+)", "--offload-arch=sm_\\1") --no-cuda-include-ptx=all
    return($$flags $$replace(_cuda_virtual, "(.+)", "--cuda-include-ptx=sm_\\1"))
}

# The options for what nvcc calls -c, -ptx, -cubin or -fatbin.
defineReplace(_cuda_clangFormFlags) {
    archs = $$_cuda_architectures()
    equals(1, -ptx): return(-S --cuda-device-only --offload-arch=sm_$$first(archs))
    equals(1, -cubin): return(-c --cuda-device-only --offload-arch=sm_$$first(archs))
    flags = -c $$_cuda_clangArchitectureFlags()
    equals(1, -c):cuda_rdc: flags += -fgpu-rdc
    return($$flags)
}

# Has clang's driver look at the toolkit, the architectures and the options, which takes no time.
defineTest(_cuda_checkClang) {
    hashes = $$LITERAL_HASH$$LITERAL_HASH$$LITERAL_HASH
    output = $$_cuda_output($$1, -$$hashes -x cuda $$2 $$_cuda_clangFormFlags(-c) $$QMAKE_SYSTEM_NULL_DEVICE)
    errors = $$_cuda_captures($$output, "[^ ]+: error: (.*)")
    isEmpty(errors): return(true)
    _cuda_error("$$1 refuses this build: $${errors}. Change CUDA_ARCH or NVCCFLAGS, or name a newer clang \
        in CUDA_CLANG.")
}

defineTest(_cuda_setUpClang) {
    clang = $$_cuda_chooseClang()
    options = $$_cuda_normalizedOptions($$_cuda_kit_flags) $$_cuda_userOptions()
    # The older driver is the one that writes relocatable code as nvcc does. QMAKE_CXXFLAGS may be gcc's.
    # nvcc says nothing of a loop in CUB that it cannot unroll.
    toolkit = $$_cuda_clangToolkitFlags() --no-offload-new-driver -Wno-unknown-warning-option \
              -Wno-ignored-optimization-argument -Wno-pass-failed
    flags = $$_cuda_clangFlags($$options, $$_cuda_clangVersion($$clang))
    _cuda_checkClang($$clang, $$toolkit $$flags)

    # The options' dollar signs are make's already.
    words = $$_cuda_quote($$toolkit)
    for(flag, flags): words += $$shell_quote($$flag)
    _cuda_setVariable(CUDA_CLANGFLAGS, $$words)
    launcher = $$_cuda_chooseLauncher()
    _cuda_prepareClang($$launcher, $$clang)
    _cuda_explain(compiler, $$launcher $$clang $$flags)

    link = -ccbin $$_cuda_host -allow-unsupported-compiler -Wno-deprecated-gpu-targets \
           $$find(options, "^(-G$|-Xnvlink=|-target-dir=)")
    _cuda_setVariable(NVCC, $$_cuda_quote($$_cuda_nvcc))
    _cuda_setVariable(NVCCFLAGS, $$_cuda_quote($$link))
    return(true)
}

_cuda_setUpClang()
_cuda_addCompiler(object, CUDA_SOURCES, $$_cuda_compileCommand(-c))
