# Reads the project's own nvcc options into _cuda_user_flags, and settles the C++ standard of CUDA
# sources: _cuda_standard (such as 17; empty for the compiler's default) and _cuda_dialect (c or gnu).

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

defineTest(_cuda_userGives) {
    contains(_cuda_user_options, $$1): return(true)
    return(false)
}

_cuda_user_flags = $$NVCCFLAGS $$NVCC_OPTIONS
debug: _cuda_user_flags += $$NVCCFLAGS_DEBUG
else: _cuda_user_flags += $$NVCCFLAGS_RELEASE
_cuda_user_options = $$_cuda_normalizedOptions($$_cuda_user_flags)

_cuda_userGives("-dc|-rdc=true"): CONFIG *= cuda_rdc
_cuda_userGives("-d?lto"): CONFIG *= cuda_rdc cuda_lto

_cuda_standards = $$_cuda_captures($$QMAKE_CXXFLAGS, "[-/]std[=:](\\w+\\+\\+\\w+)")
_cuda_standard = $$last(_cuda_standards)
_cuda_dialect = $$section(_cuda_standard, ++, 0, 0)
_cuda_standard = $$section(_cuda_standard, ++, 1, 1)
for(_cuda_draft, $$list(98:03 0x:11 1y:14 1z:17 2a:20 2b:23 2c:26 latest:26)): \
    equals(_cuda_standard, $$section(_cuda_draft, :, 0, 0)): _cuda_standard = $$section(_cuda_draft, :, 1, 1)

# CUDA 13's Thrust needs C++17, which is not the default of every compiler.
versionAtLeast(_cuda_version, 13):if(isEmpty(_cuda_standard)|lessThan(_cuda_standard, 17)): \
    _cuda_standard = 17
isEmpty(_cuda_dialect):!msvc:!strict_c++: _cuda_dialect = gnu

_cuda_standards = $$_cuda_captures($$_cuda_user_options, "-std=c\\+\\+(\\d+)")
!isEmpty(_cuda_standards): _cuda_standard = $$last(_cuda_standards)
