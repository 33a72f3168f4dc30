# Tells clangd how to read CUDA files: through the project's flags in Qt Creator, and through
# "make cuda-clangd" in other editors.
# Reads: _cuda_incdirs, _cuda_standard, CUDA_CLANGD_ARCH.
# Sets: for Qt Creator alone, INCLUDEPATH, DEFINES, QMAKE_CFLAGS and QMAKE_CXXFLAGS.

# The values of one of nvcc's options, in any of its spellings.   1: its short name   2: its long name
defineReplace(_cuda_optionValues) {
    gap = $$escape_expand(\\n)
    options = $$_cuda_userOptions()
    text = $$join(options, $$gap, $$gap)
    text = $$replace(text, "\\n(-$$1|--$$2)[=\\n]", "$$gap-$$1")
    values = $$_cuda_captures($$split(text, $$gap), "-$${1}(.+)")
    return($$split(values, ","))
}

defineReplace(_cuda_modelDirs) {
    named = $$_cuda_optionValues(I, include-path) $$_cuda_optionValues(isystem, system-include)
    dirs =
    for(dir, named): dirs += $$absolute_path($$dir, $$OUT_PWD)
    return($$dirs $$_cuda_addedIncludeDirs())
}

defineReplace(_cuda_modelHeaders) {
    return($$_cuda_kitPath(src/qtcreator/codemodel))
}

# The macros that nvcc would define, and those that src/qtcreator/codemodel reads.
defineReplace(_cuda_modelDefines) {
    defines = $$_cuda_optionValues(D, define-macro)
    cuda_emulation: defines += QMAKE_CUDA_EMULATION
    cuda_clang:!cuda_emulation {
        defines += QMAKE_CUDA_MODEL_CLANG
    } else {
        cuda_rdc: defines += __CUDACC_RDC__
        _cuda_userGives("--?(expt-)?extended-lambda"): defines += __CUDACC_EXTENDED_LAMBDA__
        _cuda_userGives("--?expt-relaxed-constexpr"): defines += __CUDACC_RELAXED_CONSTEXPR__
    }

    isEmpty(CUDA_CLANGD_ARCH): return($$defines)
    number = $$_cuda_captures($$replace(CUDA_CLANGD_ARCH, "\\.", ), "(?:sm_)?(\\d{2,3})[af]?")
    count(CUDA_CLANGD_ARCH, 1):count(number, 1): return($$defines QMAKE_CUDA_MODEL_ARCH=$${number}0)
    _cuda_warn("CUDA_CLANGD_ARCH takes one architecture, such as 90, not '$$CUDA_CLANGD_ARCH'.")
    return($$defines)
}

# Qt Creator has no flags for single files. These do nothing to a file that is not CUDA,
# and none is of a kind that Qt Creator tries on the project's own compiler.
defineReplace(_cuda_modelFlags) {
    # The toolkit comes from the include path: Clang knows neither every layout nor every version.
    flags = --cuda-host-only -nocudainc -nocudalib
    header = $$_cuda_modelHeaders()/qmake_cuda_codemodel.h
    msvc: return($$replace(flags, ^-, /clang:-) /FI $$header)
    return($$flags -include $$header)
}

# A library of device headers has nothing to compile, so no step has looked for the toolkit.
qtc_run:isEmpty(_cuda_incdirs):contains(HEADERS, ".*\\.cuh"):_cuda_findToolkit() {
    include(../project/options.pri)
    include(../toolkit/host.pri)
    include(../toolkit/layout.pri)
}
isEmpty(_cuda_incdirs): return()

qtc_run {
    INCLUDEPATH += $$_cuda_modelDirs() $$_cuda_modelHeaders()
    DEFINES += $$_cuda_modelDefines()
    QMAKE_CXXFLAGS += $$_cuda_modelFlags()
    msvc: QMAKE_CXXFLAGS += $$join(_cuda_standard, , /std:)
    else: QMAKE_CXXFLAGS += $$join(_cuda_standard, , -std=)
    # In newer releases a .cuh borrows the flags of the nearest source, which may be C.
    QMAKE_CFLAGS += $$_cuda_modelFlags()
    for(_cuda_model_dir, $$list($$find(QMAKE_DEFAULT_INCDIRS, /c\\+\\+/))): QMAKE_CFLAGS += -cxx-isystem$$_cuda_model_dir
} else {
    include(clangd.pri)
}
