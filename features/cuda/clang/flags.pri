# Translates nvcc's options into clang's.
# Reads and sets: nothing.

# Makes one word of each option that the kit otherwise leaves as two.
defineReplace(_cuda_joinedOptions) {
    gap = $$escape_expand(\\n)
    text = $$join(1, $$gap, $$gap)
    text = $$replace(text, "\\n-(O|D|U|I)[=\\n]", "$$gap-\\1")
    for(name, $$list(optimize:O define-macro:D undefine-macro:U include-path:I pre-include:include= system-include:isystem=)): \
        text = $$replace(text, "\\n--$$section(name, :, 0, 0)[=\\n]", "$$gap-$$section(name, :, 1, 1)")
    valued = include isystem maxrregcount default-stream ftz fmad prec-div prec-sqrt diag-suppress cudart machine m \
             nvlink-options fatbin-options split-compile
    text = $$replace(text, "\\n--?($$join(valued, |))[=\\n]", "$$gap-\\1=")
    return($$split(text, $$gap))
}

# nvcc splits these values at commas, and a tool's options at spaces too.
defineReplace(_cuda_eachValue) {
    values = $$split(2, ",")
    contains(1, "-X.*"): values = $$split(values, " ")
    words =
    for(value, values) {
        contains(1, "-[DUI]"): words += $$1$$value
        else: equals(1, -Xcompiler): words += $$value
        else: words += $$1 $$value
    }
    return($$words)
}

# Whether clang needs nothing in an option's place: it does that anyway, or another step sees to it.
defineTest(_cuda_clangNeedsNothingFor) {
    patterns = "-(arch|gencode|code|rdc|x|ccbin|target-dir|optf|cudart|Xnvlink|nvlink-options)=.*" \
               "-c|--compile|-dc|-m=?64|-machine=64|-t=?\\d+|-split-compile=.*" \
               "--?(expt-relaxed-constexpr|(expt-)?extended-lambda|forward-unknown-to-host-compiler)" \
               "--?(allow-unsupported-compiler|Wno-deprecated-gpu-targets|display-error-number)" \
               "-ftz=false|-fmad=true|-prec-(div|sqrt)=.*|-default-stream=(legacy|null)" \
               "-Werror=(cross-execution-space-call|ext-lambda-captures-this)" \
               "-diag-suppress=.*|-Xcudafe=--(diag_suppress|display_error_number).*"
    contains(1, $$join(patterns, |)): return(true)
    return(false)
}

defineReplace(_cuda_clangOption) {
    _cuda_clangNeedsNothingFor($$1): return()
    contains(1, "-O\\d|-g|-w|-pg|-std=.*"): return($$1)
    contains(1, "-[DUI].+"): return($$_cuda_eachValue($$str_member($$1, 0, 1), $$str_member($$1, 2, -1)))

    name = $$section(1, =, 0, 0)
    value = $$section(1, =, 1)
    contains(name, "-include|-isystem|-Xcompiler"): return($$_cuda_eachValue($$name, $$value))
    equals(name, -Xptxas): return($$_cuda_eachValue(-Xcuda-ptxas, $$value))
    contains(name, "-Xfatbin|-fatbin-options"): return($$_cuda_eachValue(-Xcuda-fatbinary, $$value))
    contains(1, "--?no-compress"): return(-Xcuda-fatbinary --compress=false)
    equals(name, -maxrregcount): return(-Xcuda-ptxas --maxrregcount=$$value)
    contains(1, "-res-usage|--resource-usage"): return(-Xcuda-ptxas --verbose)
    contains(1, "-G|-lineinfo"): return(-Xarch_device -g)
    equals(1, -Werror=all-warnings): return(-Werror)
    equals(1, -default-stream=per-thread): \
        return(-Xclang -fgpu-default-stream=per-thread -DCUDA_API_PER_THREAD_DEFAULT_STREAM)
    equals(1, -ftz=true): return(-fgpu-flush-denormals-to-zero)
    equals(1, -fmad=false): return(-Xarch_device -ffp-contract=off)
    contains(1, "--?use_fast_math"): \
        return(-fgpu-flush-denormals-to-zero -fcuda-approx-transcendentals -Xarch_device -fapprox-func)

    _cuda_error("cuda_clang has no translation for '$$1' in NVCCFLAGS. Put it in a !cuda_clang scope. \
        An option of clang's own goes after -Xcompiler.")
}

# 1: options, as _cuda_userOptions() gives them   2: clang's version
defineReplace(_cuda_clangFlags) {
    text = $$join(1, $$escape_expand(\\n), $$escape_expand(\\n))
    text = $$replace(text, "\\n--?x[=\\n]cu|\\n--target-directory=[^\\n]*", )
    options = $$_cuda_joinedOptions($$split(text, $$escape_expand(\\n)))
    flags =
    for(option, options): flags += $$_cuda_clangOption($$option)
    # nvcc rounds sqrtf correctly. clang leaves that to a setting of libdevice's.
    greaterThan(2, 21):!contains(options, "--?use_fast_math|-prec-sqrt=false"): \
        flags += -mllvm -nvvm-reflect-add=__CUDA_PREC_SQRT=1
    # Whatever the host's level, nvcc optimises device code unless that is to be debugged.
    contains(options, -G): return($$flags -Xarch_device -O0)
    return($$flags -Xarch_device -O3)
}
