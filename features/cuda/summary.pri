# Lets each step say what it chose: in one line for all, or in full under cuda_verbose.
# Reads: _cuda_root, _cuda_version, _cuda_host, _cuda_host_arguments.
# Sets: nothing.

defineTest(_cuda_announce) {
    !build_pass: message("CUDA $$_cuda_version in $$_cuda_root, $$1")
    return(true)
}

# 1: a label   2: what was chosen
defineTest(_cuda_explain) {
    !cuda_verbose|if(!build_pass:!isEmpty(BUILDS)): return(true)
    label = $$str_member("$$1:              ", 0, 14)
    message("CUDA $$label$$2")
    return(true)
}

_cuda_explain(toolkit, "$$_cuda_root, because $$_cuda_toolkitReason()")
_cuda_explain(host compiler, $$_cuda_host $$_cuda_host_arguments)
