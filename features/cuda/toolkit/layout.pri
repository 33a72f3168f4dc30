# Finds the toolkit's folders for the target machine: _cuda_incdirs, _cuda_libdirs and _cuda_stubdirs.

defineTest(_cuda_isSystemDir) {
    contains(1, "(/usr)?/(include|lib|lib64|lib/[^/]+-linux-gnu)"): return(true)
    return(false)
}

# NVIDIA's installers and conda have a folder for each target. Arm servers are "sbsa".
_cuda_targets = $$_cuda_root/targets/$${_cuda_cpu}-linux
equals(_cuda_cpu, aarch64): _cuda_targets += $$_cuda_root/targets/sbsa-linux
_cuda_targets = $$_cuda_existing($$_cuda_targets)
_cuda_target = $$first(_cuda_targets)

_cuda_prefixes = $$_cuda_target
isEmpty(_cuda_target):isEmpty(_cuda_cross): _cuda_prefixes = $$_cuda_root
# The HPC SDK keeps the maths libraries beside the toolkit.
_cuda_prefixes += $$_cuda_root/../../math_libs/$$_cuda_version $$_cuda_root/extras/CUPTI

for(_cuda_prefix, _cuda_prefixes) {
    _cuda_incdirs += $$_cuda_prefix/include $$_cuda_prefix/include/cccl
    msvc: _cuda_candidates = $$_cuda_prefix/lib/x64 $$_cuda_prefix/lib64
    else: _cuda_candidates = $$_cuda_prefix/lib/$$_cuda_triplet $$_cuda_prefix/lib64 $$_cuda_prefix/lib
    _cuda_candidates = $$_cuda_existing($$_cuda_candidates)
    _cuda_libdirs += $$first(_cuda_candidates)
}
# A target's runtime wheel lacks the headers that are the same for all targets.
!isEmpty(_cuda_cross): _cuda_incdirs += $$_cuda_root/include $$_cuda_root/include/cccl

_cuda_incdirs = $$_cuda_existing($$_cuda_incdirs)
for(_cuda_dir, _cuda_libdirs): _cuda_stubdirs += $$_cuda_existing($$_cuda_dir/stubs)
_cuda_kit_incdir = $$clean_path($$_cuda_features/../src/include)
