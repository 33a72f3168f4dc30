# Reads the project's own nvcc options, and settles the C++ standard of CUDA sources.
# Reads: NVCCFLAGS and its kin, QMAKE_CXXFLAGS, _cuda_version.
# Sets: _cuda_user_flags; _cuda_standard, such as gnu++17, or empty for the compiler's default;
#       cuda_rdc and cuda_lto in CONFIG.

# An entry for each option, with its short name and with its value after "=".
defineReplace(_cuda_normalizedOptions) {
    text = " $$join(1, " ")"
    names = gpu-architecture:arch generate-code:gencode gpu-code:code std:std device-debug:G debug:g \
            generate-line-info:lineinfo compiler-bindir:ccbin compiler-options:Xcompiler \
            ptxas-options:Xptxas relocatable-device-code:rdc device-c:dc dlink-time-opt:dlto \
            threads:t target-directory:target-dir Werror:Werror disable-warnings:w \
            allow-unsupported-compiler:allow-unsupported-compiler
    for(name, names): \
        text = $$replace(text, " --$$section(name, :, 0, 0)(?=[= ]|$)", " -$$section(name, :, 1, 1)")
    text = $$replace(text, " (-(arch|gencode|code|std|ccbin|X\\w+|rdc|t|target-dir|Werror)) +", " \\1=")
    return($$split(text, " "))
}

defineReplace(_cuda_userOptions) {
    return($$_cuda_user_options)
}

defineTest(_cuda_userGives) {
    contains(_cuda_user_options, $$1): return(true)
    return(false)
}

defineReplace(_cuda_chooseStandard) {
    given = $$_cuda_captures($$QMAKE_CXXFLAGS, "[-/]std[=:](\\w+\\+\\+\\w+)")
    given = $$last(given)
    dialect = $$section(given, ++, 0, 0)
    year = $$section(given, ++, 1, 1)
    for(draft, $$list(98:03 0x:11 1y:14 1z:17 2a:20 2b:23 2c:26 latest:26)): \
        equals(year, $$section(draft, :, 0, 0)): year = $$section(draft, :, 1, 1)

    # CUDA 13's Thrust needs C++17, which is not the default of every compiler.
    versionAtLeast(_cuda_version, 13):if(isEmpty(year)|lessThan(year, 17)): year = 17
    isEmpty(dialect) {
        msvc|strict_c++: dialect = c
        else: dialect = gnu
    }

    given = $$_cuda_captures($$_cuda_user_options, "-std=c\\+\\+(\\d+)")
    !isEmpty(given): year = $$last(given)
    return($$join(year, , $$dialect++))
}

_cuda_user_flags = $$NVCCFLAGS $$NVCC_OPTIONS
debug: _cuda_user_flags += $$NVCCFLAGS_DEBUG
else: _cuda_user_flags += $$NVCCFLAGS_RELEASE
_cuda_user_options = $$_cuda_normalizedOptions($$_cuda_user_flags)

_cuda_userGives("-dc|-rdc=true"): CONFIG *= cuda_rdc
_cuda_userGives("-d?lto"): CONFIG *= cuda_rdc cuda_lto

_cuda_standard = $$_cuda_chooseStandard()
