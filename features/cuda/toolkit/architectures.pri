# Resolves CUDA_ARCH into lists in rising order, such as "86 90a".
# Reads: CUDA_ARCH, nvcc's options, _cuda_root, _cuda_version.
# Sets: _cuda_real, which get machine code, and _cuda_virtual, which get PTX.

include(help.pri)

_cuda_valid = $$_cuda_nvccChoices("sm_(\\d+[a-z]?)")
_cuda_portable = $$find(_cuda_valid, "\\d$")

defineTest(_cuda_requireValid) {
    contains(_cuda_valid, $$re_escape($$1)): return(true)
    _cuda_error("CUDA $$_cuda_version has no architecture '$$2' (in $$3). Choose from \
        $$join(_cuda_valid, ", "), all and all-major; or name none, to build for this machine's GPUs.")
}

# Machine code for each, and PTX for the newest, which later GPUs can compile.
defineReplace(_cuda_withPtxOfLast) {
    ordered = $$_cuda_sortedByNumber($$1)
    return($$replace(ordered, "(.+)", "\\1-real") $$last(ordered)-virtual)
}

# nvidia-smi answers in a tenth of the time, but a Jetson or an old driver leaves it to the toolkit.
defineReplace(_cuda_gpus) {
    _cuda_isCross(): return()
    smi = $$_cuda_programs(nvidia-smi)
    output =
    !isEmpty(smi): output = $$_cuda_output($$first(smi) --query-gpu=compute_cap --format=csv)
    gpus = $$find(output, "^\\d+\\.\\d$")
    !isEmpty(gpus): return($$replace(gpus, "\\.", ))

    query = $$_cuda_glob($$_cuda_root/bin/__nvcc_device_query*)
    isEmpty(query): return()
    return($$_cuda_list($$_cuda_captures($$_cuda_output($$first(query)), "([0-9, ]+)")))
}

defineReplace(_cuda_nativeArchitectures) {
    gpus = $$_cuda_gpus()
    usable =
    for(gpu, gpus) {
        older =
        for(arch, _cuda_portable): !greaterThan(arch, $$gpu): older = $$arch
        isEmpty(older): \
            _cuda_warn("This machine's GPU (sm_$$gpu) is too old for CUDA $$_cuda_version, which starts at \
                        sm_$${first(_cuda_portable)}. To run on it, set CUDA_DIR to an older toolkit.")
        usable *= $$older
    }
    isEmpty(usable): return()
    return($$_cuda_withPtxOfLast($$usable))
}

# Spells out the words that stand for several architectures.
defineReplace(_cuda_expandedArchitectures) {
    equals(1, native) {
        native = $$_cuda_nativeArchitectures()
        !isEmpty(native): return($$native)
        _cuda_arch_note = "nvcc's default: no usable GPU here"
        export(_cuda_arch_note)
        contains(_cuda_valid, 52): return(52)
        return($$first(_cuda_portable))
    }
    !contains(1, "all(-major)?"): return($$1)
    majors = $$first(_cuda_portable) $$find(_cuda_portable, "0$")
    equals(1, all-major): return($$_cuda_withPtxOfLast($$majors))
    return($$replace(_cuda_portable, "(.+)", "\\1-real") $$last(majors)-virtual)
}

# What nvcc's own options ask for, in CUDA_ARCH's words.
defineReplace(_cuda_architecturesOfOptions) {
    code = $$_cuda_captures($$1, "-(?:gencode=.*)?code=(.*)")
    code = $$replace(code, "arch=\\w+|\\W+", " ")
    code = $$_cuda_list($$code)
    code = $$replace(code, "^(sm|lto)_(.*)", "sm_\\2-real")
    !contains(1, "-code=.*"): code += $$_cuda_captures($$1, "-arch=(.*)")
    return($$code)
}

# Whether the project asks for a word that matches, such as native.
defineTest(_cuda_requestsArchitecture) {
    contains(_cuda_requested, $$1): return(true)
    return(false)
}

# Those that get code of either kind.
defineReplace(_cuda_architectures) {
    both = $$_cuda_real $$_cuda_virtual
    return($$_cuda_sortedByNumber($$unique(both)))
}

# People paste nvcc's options here too.
defineReplace(_cuda_architecturesOfVariable) {
    words = $$_cuda_normalizedOptions($$lower($$CUDA_ARCH))
    words = $$replace(words, "^arch=", "-gencode=arch=")
    options = $$find(words, "^-(arch|gencode|code)=")
    words -= $$options
    return($$_cuda_list($$words) $$_cuda_architecturesOfOptions($$options))
}

# The PTX of 90a or 100f is not for every later GPU, as other PTX is.
defineReplace(_cuda_describePtx) {
    words =
    for(arch, _cuda_virtual) {
        capability = $$replace(arch, "(\\d)[a-z]$", ".\\1")
        words += compute_$$arch
        contains(arch, ".*a"): words += "[for $$capability alone]"
        contains(arch, ".*f"): words += "[for $$capability and later $$section(capability, ., 0, 0).x alone]"
    }
    return($$words)
}

# nvcc gets its options as they are. They are read to check them, and for PTX files and LTO.
_cuda_arch_source = NVCCFLAGS
_cuda_requested = $$_cuda_architecturesOfOptions($$_cuda_userOptions(project))
isEmpty(_cuda_requested):isEmpty(CUDA_ARCH) {
    _cuda_arch_source = "nvcc's environment variables"
    _cuda_requested = $$_cuda_architecturesOfOptions($$_cuda_userOptions())
}
!isEmpty(_cuda_requested) {
    _cuda_arch_note = "from $$_cuda_arch_source"
} else {
    _cuda_arch_source = CUDA_ARCH
    _cuda_requested = $$_cuda_architecturesOfVariable()
    isEmpty(_cuda_requested): _cuda_requested = native
    equals(_cuda_requested, native): _cuda_arch_note = "this machine's GPUs"
}

for(_cuda_word, _cuda_requested): _cuda_spelled_out += $$_cuda_expandedArchitectures($$_cuda_word)
for(_cuda_word, _cuda_spelled_out) {
    _cuda_arch = $$_cuda_captures($$_cuda_word, "(?:sm_?|compute_)?(\\d+(?:\\.\\d)?[a-z]?)(?:-real|-virtual|\\+ptx)?")
    _cuda_arch ~= s,\\.,,
    _cuda_requireValid($$_cuda_arch, $$replace(_cuda_word, "-real$", ), $$_cuda_arch_source)
    !contains(_cuda_word, "compute_.*|.*-virtual"): _cuda_real *= $$_cuda_arch
    !contains(_cuda_word, ".*-real"): _cuda_virtual *= $$_cuda_arch
}
_cuda_real = $$_cuda_sortedByNumber($$_cuda_real)
_cuda_virtual = $$_cuda_sortedByNumber($$_cuda_virtual)

contains(CUDA_ARCH, "(?:native|NATIVE)"):contains(_cuda_arch_note, "nvcc's.*"): \
    _cuda_warn("CUDA_ARCH is native, but this machine has no usable GPU. Name the architectures to build for.")

_cuda_announce(for $$join(_cuda_real, " sm_", sm_) $$_cuda_describePtx() $$join(_cuda_arch_note, " ", "(", ")"))
