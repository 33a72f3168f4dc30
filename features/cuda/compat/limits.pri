# Stops where the toolkit's release does not fit the emulator or cl, and names the releases that do.
# Reads: _cuda_root, _cuda_version, _cuda_incdirs, _cuda_host, QMAKE_MSC_VER.
# Sets: nothing.

# The _MSC_VER of nvcc's host compiler. qmake has asked only the project's own.
defineReplace(_cuda_clVersion) {
    !clang_cl:equals(_cuda_host, $$first(QMAKE_CXX)): return($$QMAKE_MSC_VER)
    cl = $$_cuda_existing($$_cuda_host/cl.exe) $$_cuda_host
    version = $$_cuda_captures($$_cuda_output($$first(cl)), ".* (19\\.\\d\\d)\\.\\d{5}.*")
    return($$replace(version, "\\.", ))
}

# 1940 is cl 19.40.
defineReplace(_cuda_clName) {
    return($$replace(1, "(\\d\\d)$", ".\\1"))
}

defineTest(_cuda_checkCl) {
    range =
    for(dir, _cuda_incdirs): exists($$dir/crt/host_config.h): \
        range += $$_cuda_captures($$cat($$dir/crt/host_config.h, lines), ".if (_MSC_VER < \\d+ \\|\\| _MSC_VER >= \\d+).*")
    version = $$_cuda_clVersion()
    isEmpty(range)|isEmpty(version): return(true)
    oldest = $$section(range, " ", 2, 2)
    newest = $$num_add($$section(range, " ", 6, 6), -1)

    lessThan(version, $$oldest) {
        fix = "Use a kit of a newer Visual Studio"
    } else: greaterThan(version, $$newest) {
        toolkit = "a newer toolkit"
        lessThan(version, 1960): toolkit = "CUDA 13.2 or later"
        lessThan(version, 1950): toolkit = "CUDA 12.4 or later"
        toolset = 14.$$str_member($$newest, 2)
        fix = "Use $$toolkit; or add the MSVC $${toolset}x tools in the Visual Studio Installer, and \
            choose them with 'vcvarsall x64 -vcvars_ver=$$toolset'"
    } else {
        return(true)
    }
    _cuda_error("CUDA $$_cuda_version rejects cl $$_cuda_clName($$version): it takes cl $$_cuda_clName($$oldest) \
        to $$_cuda_clName($$newest). $${fix}.")
}

cuda_emulation:!versionAtLeast(_cuda_version, 12): \
    _cuda_error("cuda_emulation needs the headers of CUDA 12.0 or later, and $$_cuda_root has CUDA \
        $${_cuda_version}. Set CUDA_DIR to a newer toolkit. NVIDIA's wheels are enough, and need no root: \
        see docs/toolkits.md.")

msvc:!cuda_emulation:!cuda_clang:_cuda_hasDeviceCode():!_cuda_userGives(-allow-unsupported-compiler): _cuda_checkCl()
