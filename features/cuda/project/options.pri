# Reads the options that nvcc will get.
# Reads: NVCCFLAGS, NVCC_OPTIONS, NVCCFLAGS_DEBUG and _RELEASE, nvcc's environment variables, options files.
# Sets: _cuda_user_flags, the project's own as it wrote them; cuda_rdc and cuda_lto in CONFIG.

include(nvcc-options.pri)

# A text with the environment's values for the variables that it leaves for make to expand.
defineReplace(_cuda_withMakeVariables) {
    text = $$join(1, " ")
    names = $$_cuda_makeVariablesIn($$text)
    for(name, names) {
        value = $$getenv($$name)
        isEmpty(value): next()
        _cuda_read_variables *= $$name
        export(_cuda_read_variables)
        text = $$replace(text, "\\$[({]$$name[)}]", $$value)
    }
    return($$text)
}

defineReplace(_cuda_variablesThatWereRead) {
    return($$_cuda_read_variables)
}

# Returns false for a file that is on the list already.
defineTest(_cuda_addOptionsFile) {
    contains(_cuda_options_files, $$re_escape($$1)): return(false)
    _cuda_options_files += $$1
    export(_cuda_options_files)
    return(true)
}

# nvcc's options files, and the host compiler's.
defineReplace(_cuda_optionsFiles) {
    return($$_cuda_options_files)
}

# The words of the host compiler's flags, with the contents of each @FILE in its place.   2: the files being read
defineReplace(_cuda_withResponseFiles) {
    given = $$_cuda_shellWords($$_cuda_withMakeVariables($$1))
    words =
    for(word, given) {
        !contains(word, "@.+") {
            words += $$word
            next()
        }
        file = $$absolute_path($$str_member($$word, 1, -1), $$OUT_PWD)
        !exists($$file)|contains(2, $$re_escape($$file)): next()
        _cuda_addOptionsFile($$file)
        words += $$_cuda_withResponseFiles($$cat($$file, lines), $$2 $$file)
    }
    return($$words)
}

# The options in a text, and in the files that it names.
defineReplace(_cuda_readOptions) {
    given = $$_cuda_normalizedOptions($$1)
    options =
    for(option, given) {
        # make alone knows this compiler, so qmake asks the project's own.
        contains(option, "-ccbin=.*\\$[({].*"): option = -ccbin=
        options += $$option
        names = $$_cuda_captures($$option, "-optf=(.+)")
        for(name, $$list($$split(names, ","))) {
            file = $$absolute_path($$name, $$OUT_PWD)
            _cuda_addOptionsFile($$file): options += $$_cuda_readOptions($$cat($$file, lines))
        }
    }
    return($$options)
}

# All, in the order in which nvcc reads them; or those of one origin: before, project or after.
defineReplace(_cuda_userOptions) {
    isEmpty(1): return($$_cuda_options.before $$_cuda_options.project $$_cuda_options.after)
    return($$eval(_cuda_options.$$1))
}

defineTest(_cuda_userGives) {
    options = $$_cuda_userOptions()
    contains(options, $$1): return(true)
    return(false)
}

defineReplace(_cuda_withoutEmptyCompiler) {
    entries = $$_cuda_parseOptions($$1)
    empty = $$find(entries, "\\n-ccbin=\\n")
    isEmpty(empty): return($$1)
    _cuda_warn("-ccbin in NVCCFLAGS names no compiler, so it is left out. Delete it, or set CUDA_HOST_COMPILER.")
    entries -= $$empty
    return($$section(entries, $$escape_expand(\\n), 2))
}

_cuda_user_flags = $$NVCCFLAGS $$NVCC_OPTIONS
debug: _cuda_user_flags += $$NVCCFLAGS_DEBUG
else: _cuda_user_flags += $$NVCCFLAGS_RELEASE
_cuda_user_flags = $$_cuda_withoutEmptyCompiler($$_cuda_user_flags)

_cuda_options.before = $$_cuda_readOptions($$getenv(NVCC_PREPEND_FLAGS))
_cuda_options.project = $$_cuda_readOptions($$_cuda_withMakeVariables($$_cuda_user_flags))
_cuda_options.after = $$_cuda_readOptions($$getenv(NVCC_APPEND_FLAGS))

_cuda_userGives("-dc|-rdc=true"): CONFIG *= cuda_rdc
_cuda_userGives("-d?lto"): CONFIG *= cuda_rdc cuda_lto

include(standard.pri)
