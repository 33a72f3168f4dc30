# Small functions that several steps share.
# Reads: _cuda_features.
# Sets: nothing.

# A file or folder of qmake-cuda, given its path from the top.
defineReplace(_cuda_kitPath) {
    return($$clean_path($$_cuda_features/../$$1))
}

# Splits a list as people type it: with spaces, commas or semicolons.
defineReplace(_cuda_list) {
    text = $$replace(1, "[,; ]+", " ")
    words = $$split(text, " ")
    return($$find(words, .))
}

# The words that a shell would make of a text, with their quotes.
defineReplace(_cuda_shellTokens) {
    text = $$join(1, " ")
    text = $$replace(text, "\\s*((?:'[^']*'|\"(?:\\\\.|[^\"\\\\])*\"|\\\\.|\\S)+)\\s*", "\\1$$escape_expand(\\n)")
    words = $$split(text, $$escape_expand(\\n))
    return($$find(words, "\\S"))
}

# A backslash before a letter stays, as in a path on Windows.
defineReplace(_cuda_unquoted) {
    return($$replace(1, "'([^']*)'|\"((?:\\\\.|[^\"\\\\])*)\"|\\\\([^\\w.])", "\\1\\2\\3"))
}

defineReplace(_cuda_shellWords) {
    return($$_cuda_unquoted($$_cuda_shellTokens($$1)))
}

# The variables that a text leaves for make to expand, but for the Makefile's own.
defineReplace(_cuda_makeVariablesIn) {
    text = $$find(1, "\\$[({]")
    text = $$replace(text, "\\$\\$", )
    names = $$_cuda_captures($$split(text, $), "[({](\\w+)[)}].*")
    return($$find(names, "^(?!(CC|CXX|CFLAGS|CXXFLAGS|DEFINES|INCPATH|LINK|LFLAGS|LIBS|SUBLIBS|AR|TARGET|PWD|EXPORT_.*|CUDA_TOOL)$)"))
}

# What a command begins with to keep make from showing it, as under CONFIG += silent.
defineReplace(_cuda_echoPrefix) {
    return($$_cuda_captures($$join(1, " "), "(@(?:echo .* &&)?).*"))
}

defineReplace(_cuda_withoutEcho) {
    command = $$join(1, " ")
    return($$replace(command, "^@(echo .* && )?", ))
}

# The names in CUDA_LIBS, in lower case. Recipes put folders there too, and on Windows whole file names.
defineReplace(_cuda_namedLibraries) {
    # $$lower() joins a list into one word, so it comes before the split.
    names = $$_cuda_list($$lower($$find(CUDA_LIBS, "^(?!-L)")))
    return($$replace(names, "^-l|\\.lib$", ))
}

# Like $$files(), with wildcards in any part of an absolute path.
defineReplace(_cuda_glob) {
    found =
    for(pattern, 1) {
        parent = $$dirname(pattern)
        contains(parent, ".*\\*.*"): parent = $$_cuda_glob($$parent)
        for(dir, parent): found += $$files($$dir/$$basename(pattern))
    }
    return($$found)
}

defineReplace(_cuda_existing) {
    found =
    for(path, 1): exists($$path): found *= $$clean_path($$path)
    return($$found)
}

defineReplace(_cuda_searchPath) {
    path = $$getenv(PATH)
    equals(QMAKE_HOST.os, Windows): path = $$replace(path, \", )
    return($$split(path, $$QMAKE_DIRLIST_SEP))
}

# Every file that a command name can stand for, the shell's choice first.
defineReplace(_cuda_programs) {
    contains(1, ".*[/\\\\].*"): return($$_cuda_existing($$absolute_path($$1, $$_PRO_FILE_PWD_)))
    paths =
    dirs = $$_cuda_searchPath()
    for(dir, dirs): paths += $$dir/$$1 $$dir/$${1}.exe
    return($$_cuda_existing($$paths))
}

# Runs a program with the given arguments, and returns all that it printed, an entry for each line.
defineReplace(_cuda_output) {
    command =
    for(word, ARGS): command += $$system_quote($$word)
    return($$system("$$command 2>&1", lines))
}

# The first group of a regular expression, from each value that it matches as a whole.
defineReplace(_cuda_captures) {
    matching = $$find(1, "^$$2$")
    return($$replace(matching, "^$$2$", "\\1"))
}

# Sorts by the first number in each value.
defineReplace(_cuda_sortedByNumber) {
    keyed =
    for(value, 1) {
        number = $$replace(value, "^\\D*(\\d+).*$", "\\1")
        keyed += "$$format_number($$number, width=6 zeropad) $$value"
    }
    keyed = $$sorted(keyed)
    return($$replace(keyed, "^\\d+ ", ))
}

# Closes the gaps that line breaks leave in a message.
defineReplace(_cuda_sentence) {
    text = "CUDA: $$1"
    return($$replace(text, " +", " "))
}

# A project with several build passes is read once for each, but says things once.
defineTest(_cuda_warn) {
    build_pass|contains(_cuda_warnings, $$re_escape($$1)): return(true)
    _cuda_warnings += $$1
    export(_cuda_warnings)
    warning($$_cuda_sentence($$1))
    return(true)
}

defineTest(_cuda_error) {
    error($$_cuda_sentence($$1))
}
