# Reads the options that nvcc will get, and settles the C++ standard of CUDA sources.
# Reads: NVCCFLAGS and its kin, nvcc's environment variables, options files, QMAKE_CXXFLAGS, _cuda_version.
# Sets: _cuda_user_flags, the project's own as it wrote them; _cuda_standard, such as gnu++17, or empty
#       for the compiler's default; cuda_rdc and cuda_lto in CONFIG.

# An entry for each option, with its short name and with its value after "=".
defineReplace(_cuda_normalizedOptions) {
    # A value may hold spaces.
    gap = $$escape_expand(\\n)
    text = $$join(1, $$gap, $$gap)
    names = gpu-architecture:arch generate-code:gencode gpu-code:code std:std device-debug:G debug:g \
            generate-line-info:lineinfo compiler-bindir:ccbin compiler-options:Xcompiler \
            ptxas-options:Xptxas relocatable-device-code:rdc device-c:dc dlink-time-opt:dlto \
            threads:t target-directory:target-dir Werror:Werror disable-warnings:w \
            allow-unsupported-compiler:allow-unsupported-compiler options-file:optf
    for(name, names): \
        text = $$replace(text, "\\n--$$section(name, :, 0, 0)(?=[=\\n]|$)", "$$gap-$$section(name, :, 1, 1)")
    text = $$replace(text, "(\\n-(arch|gencode|code|std|ccbin|X\\w+|rdc|t|target-dir|Werror|optf))\\n", "\\1=")
    return($$split(text, $$gap))
}

# The options in a text, and in the files that it names.
defineReplace(_cuda_readOptions) {
    given = $$_cuda_normalizedOptions($$_cuda_shellWords($$1))
    options =
    for(option, given) {
        options += $$option
        names = $$_cuda_captures($$option, "-optf=(.+)")
        names = $$split(names, ",")
        for(name, names) {
            file = $$absolute_path($$name, $$OUT_PWD)
            contains(_cuda_options_files, $$re_escape($$file)): next()
            _cuda_options_files += $$file
            export(_cuda_options_files)
            options += $$_cuda_readOptions($$cat($$file, lines))
        }
    }
    return($$options)
}

# nvcc's options files, and the host compiler's.
defineReplace(_cuda_optionsFiles) {
    words = $$_cuda_shellWords($$QMAKE_CXXFLAGS) $$_cuda_userOptions()
    names = $$_cuda_captures($$words, "(?:-Xcompiler=(?:.*,)?)?@([^,]+).*")
    files = $$_cuda_options_files
    for(name, names): files *= $$absolute_path($$name, $$OUT_PWD)
    return($$files)
}

# All, in the order in which nvcc reads them; or those of one origin: before, project or after.
defineReplace(_cuda_userOptions) {
    isEmpty(1): return($$_cuda_options.before $$_cuda_options.project $$_cuda_options.after)
    return($$eval(_cuda_options.$$1))
}

# A recipe's "-ccbin $$HOST_COMPILER" with no such variable would take the next option for a compiler.
defineReplace(_cuda_withoutEmptyCompiler) {
    text = $$join(1, " ")
    kept = $$replace(text, "(^| )(-ccbin|--compiler-bindir)(=?( *(''|\"\"))? *(?= -|$)|=(?= ))", )
    equals(kept, $$text): return($$1)
    _cuda_warn("-ccbin in NVCCFLAGS names no compiler, so it is left out. Delete it, or set CUDA_HOST_COMPILER.")
    return($$kept)
}

defineTest(_cuda_userGives) {
    options = $$_cuda_userOptions()
    contains(options, $$1): return(true)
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

    given = $$_cuda_captures($$_cuda_userOptions(), "-std=c\\+\\+(\\d+)")
    !isEmpty(given): year = $$last(given)
    return($$join(year, , $$dialect++))
}

_cuda_user_flags = $$NVCCFLAGS $$NVCC_OPTIONS
debug: _cuda_user_flags += $$NVCCFLAGS_DEBUG
else: _cuda_user_flags += $$NVCCFLAGS_RELEASE
_cuda_user_flags = $$_cuda_withoutEmptyCompiler($$_cuda_user_flags)

_cuda_options.before = $$_cuda_readOptions($$getenv(NVCC_PREPEND_FLAGS))
_cuda_options.project = $$_cuda_readOptions($$_cuda_user_flags)
_cuda_options.after = $$_cuda_readOptions($$getenv(NVCC_APPEND_FLAGS))

_cuda_userGives("-dc|-rdc=true"): CONFIG *= cuda_rdc
_cuda_userGives("-d?lto"): CONFIG *= cuda_rdc cuda_lto

_cuda_standard = $$_cuda_chooseStandard()
