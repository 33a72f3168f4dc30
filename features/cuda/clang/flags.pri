# Translates nvcc's options into clang's, by the table in src/tool/nvcc-options.def.
# Reads and sets: nothing.

# The row for this very value, or else the option's general one.
defineReplace(_cuda_rowOfOption) {
    rows = $$_cuda_optionRows("$$re_escape($$section(1, =, 0, 0))(=[^\\t]*)?")
    for(row, rows) {
        name = $$_cuda_optionColumn($$row, name)
        !contains(name, ".*=.*")|contains(1, $$replace(name, "\\*", ".*")): return($$row)
    }
    return()
}

defineReplace(_cuda_clangOption) {
    row = $$_cuda_rowOfOption($$1)
    template = $$_cuda_optionColumn($$row, clang)
    isEmpty(row)|equals(template, ?): \
        _cuda_error("cuda_clang has no translation for '$$1' in NVCCFLAGS. Put it in a !cuda_clang scope. \
            An option of clang's own goes after -Xcompiler.")
    template = $$split(template, " ")
    !contains(template, ".*%"): return($$template)

    kind = $$_cuda_optionColumn($$row, value)
    values = $$section(1, =, 1)
    !equals(kind, Value): values = $$split(values, ",")
    equals(kind, Flags): values = $$split(values, " ")
    last = $$take_last(template)
    flags =
    for(value, values): flags += $$template $$replace(last, %, )$$value
    return($$flags)
}

# 1: options, as _cuda_userOptions() gives them   2: clang's version
defineReplace(_cuda_clangFlags) {
    flags =
    for(option, 1): flags += $$_cuda_clangOption($$option)
    # nvcc rounds sqrtf correctly. clang leaves that to a setting of libdevice's, which only 22 can change.
    !contains(1, "-use_fast_math|-prec-sqrt=false") {
        greaterThan(2, 21): flags += -mllvm -nvvm-reflect-add=__CUDA_PREC_SQRT=1
        else: flags += -D__nv_sqrtf=__nv_fsqrt_rn
    }
    # Whatever the host's level, nvcc optimises device code unless that is to be debugged.
    contains(1, -G): return($$flags -Xarch_device -O0)
    return($$flags -Xarch_device -O3)
}
