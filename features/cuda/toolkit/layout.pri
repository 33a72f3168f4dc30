# Finds the toolkit's folders for the target machine.
# Reads: _cuda_root, _cuda_version, _cuda_triplet.
# Sets: _cuda_incdirs, _cuda_libdirs.

defineTest(_cuda_isSystemDir) {
    contains(1, "(/usr)?/(include|lib|lib64|lib/[^/]+-linux-gnu)"): return(true)
    return(false)
}

# NVIDIA's installers and conda have a folder for each target. Arm servers are "sbsa".
defineReplace(_cuda_targetDir) {
    cpu = $$_cuda_targetCpu()
    dirs = $$_cuda_root/targets/$${cpu}-linux
    equals(cpu, aarch64): dirs += $$_cuda_root/targets/sbsa-linux
    dirs = $$_cuda_existing($$dirs)
    return($$first(dirs))
}

# The folders of headers that a compiler must be told of: the toolkit's, then qmake-cuda's.
defineReplace(_cuda_addedIncludeDirs) {
    dirs =
    for(dir, _cuda_incdirs): !_cuda_isSystemDir($$dir): dirs += $$dir
    return($$dirs $$_cuda_kitPath(src/include))
}

_cuda_prefixes = $$_cuda_targetDir()
isEmpty(_cuda_prefixes):!_cuda_isCross(): _cuda_prefixes = $$_cuda_root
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
_cuda_isCross(): _cuda_incdirs += $$_cuda_root/include $$_cuda_root/include/cccl

_cuda_incdirs = $$_cuda_existing($$_cuda_incdirs)
