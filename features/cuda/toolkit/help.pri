# What this nvcc can do, by its own account.
# Reads: _cuda_nvcc.
# Sets: nothing.

# The first group of a regular expression, from each value that the help offers for an option.
defineReplace(_cuda_nvccChoices) {
    return($$_cuda_sortedByNumber($$_cuda_captures($$_cuda_choices, $$1)))
}

defineTest(_cuda_nvccHasOption) {
    contains(_cuda_help, ".* $$1 .*"): return(true)
    return(false)
}

_cuda_help = $$_cuda_output($$_cuda_nvcc, --help)
_cuda_help = $$join(_cuda_help, " ")
_cuda_choices = $$split(_cuda_help, "'")
_cuda_choices = $$unique(_cuda_choices)

!contains(_cuda_choices, "sm_\\d+"): \
    _cuda_error("'$$_cuda_nvcc --help' lists no architectures, so the toolkit is broken. Install it \
        again, or set CUDA_DIR to another. It printed: $$_cuda_help")
