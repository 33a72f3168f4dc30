# Text and variables, as nmake, jom, Visual Studio and cmd read them.
# Reads: QMAKE_CXXFLAGS, DEFINES, INCLUDEPATH.
# Sets: nothing.

defineTest(_cuda_isVisualStudio) {
    contains(TEMPLATE, "vc.*"): return(true)
    return(false)
}

# Stands in a command for the source and the output.
defineReplace(_cuda_files) {
    return(${QMAKE_FILE_IN} ${QMAKE_FILE_OUT})
}

# Keeps each value one word of plain text, through make and the C runtime.
defineReplace(_cuda_quoteForMake) {
    quoted =
    for(word, 1) {
        !contains(word, "[-\\w./:=+\\\\]+"): word = \"$$replace(word, "(\\\\+)$", "\\1\\1")\"
        quoted += $$word
    }
    _cuda_isVisualStudio(): return($$quoted)
    quoted = $$replace(quoted, "\\$", "\$\$")
    return($$replace(quoted, $$LITERAL_HASH, "$(CUDA_HASH)"))
}

# The same for a word of a command.
defineReplace(_cuda_quote) {
    quoted = $$_cuda_quoteForMake($$1)
    return($$replace(quoted, %, %%))
}

# cmd takes the slashes in the name of a program for options.
defineReplace(_cuda_quotePath) {
    return($$_cuda_quote($$replace(1, /, \\)))
}

# _cuda_quoteForMake has seen to each hash.
defineReplace(_cuda_variableText) {
    return($$1)
}

defineReplace(_cuda_targetName) {
    names =
    for(path, 1): names += $$shell_path($$path)
    return($$_cuda_quoteForMake($$names))
}

# Names files as qmake does, from the build folder. That keeps the folders above both out of the
# Makefile, where make may misread an accent.
defineReplace(_cuda_fromBuild) {
    paths =
    for(path, 1): paths += $$relative_path($$path, $$OUT_PWD)
    return($$paths)
}

defineTest(_cuda_setVariable) {
    _cuda_value_$$1 = $$join(2, " ")
    _cuda_variables += $$1
    for(name, $$list(_cuda_value_$$1 _cuda_variables)): export($$name)
    # qmake exports no variables to a Makefile that builds nothing.
    _cuda_makefileBuilds(): _cuda_exportVariable($$1, $$eval(_cuda_value_$$1))
    else: _cuda_addLineToAll("$$1 = $$eval(_cuda_value_$$1)")
    return(true)
}

# A command with the values of its variables, which Visual Studio cannot look up.
defineReplace(_cuda_expanded) {
    command = $$1
    _cuda_value_CXXFLAGS = $$QMAKE_CXXFLAGS $$replace(DEFINES, "^(.)", "-D\\1")
    dirs = . $$INCLUDEPATH $$OUT_PWD $$QMAKESPEC
    for(dir, dirs): _cuda_value_INCPATH += -I$$_cuda_quote($$absolute_path($$dir, $$_PRO_FILE_PWD_))

    variables = $$reverse(_cuda_variables) CUDA_QTFLAGS CXXFLAGS INCPATH
    for(variable, variables) {
        value = $$join(_cuda_value_$$variable, " ")
        # Not replace(), which gives backslashes a meaning. The spaces keep split() from dropping an end.
        pieces = $$join(command, " ", " ", " ")
        pieces = $$split(pieces, $($$variable))
        command = $$join(pieces, $$value)
    }
    return($$replace(command, "^ +| +$", ))
}

# Puts commands on lines of their own.
defineReplace(_cuda_commandLines) {
    return($$join(1, $$escape_expand(\\n\\t)))
}
