# Says what was chosen: in one line, or in full under cuda_verbose.

defineReplace(_cuda_describeTarget) {
    cuda_emulation: return("emulated on the CPU")
    isEmpty(_cuda_archs): return("libraries only")
    code = $$join(_cuda_real, " sm_", sm_) $$join(_cuda_virtual, " compute_", compute_)
    return(for $$code $$join(_cuda_arch_note, " ", "(", ")"))
}

!build_pass: message("CUDA $$_cuda_version in $$_cuda_root, $$_cuda_describeTarget()")

!cuda_verbose|if(!build_pass:!isEmpty(BUILDS)): return()
message("CUDA toolkit:       $$_cuda_root, because $$_cuda_reason")
message("CUDA host compiler: $$_cuda_host $$_cuda_host_arguments")
cuda_emulation: return()
message("CUDA compiler:      $$_cuda_launcher $$_cuda_nvcc")
message("CUDA architectures: $$_cuda_code_flags")
message("CUDA flags:         $$_cuda_flags")
message("CUDA libraries:     $$_cuda_libraries")
