# Keeps a user's text as text, in each place of a Makefile.
# Reads and sets: nothing.

# Stands in a command for the source and the output.
defineReplace(_cuda_files) {
    return(${QMAKE_FUNC__cuda_quotedFiles})
}

defineReplace(_cuda_quotedFiles) {
    return($$shell_quote($$1) $$shell_quote($$2))
}

# Keeps each value one word of plain text, through make and the shell.
defineReplace(_cuda_quote) {
    quoted =
    for(word, 1): quoted += $$shell_quote($$word)
    return($$replace(quoted, "\\$", "\$\$"))
}

# The same for LIBS and QMAKE_RPATHDIR, in which qmake escapes the spaces and nothing else. Qt 5 writes
# them into a .prl file as they are, and there an apostrophe must be quoted and a hash must not be.
defineReplace(_cuda_linkPath) {
    path = $$replace(1, "([\\]\\[(){}<>&;|*?!~\"`$\\\\$$LITERAL_HASH])", "\\\\1")
    path = $$replace(path, "'", "\"'\"")
    return($$replace(path, "\\$", "\$\$"))
}

# In a variable's value, make would take a hash for the start of a comment.
defineReplace(_cuda_variableText) {
    return($$replace(1, $$LITERAL_HASH, \\$$LITERAL_HASH))
}

defineReplace(_cuda_targetName) {
    name = $$replace(1, "([ :$$LITERAL_HASH])", "\\\\1")
    return($$replace(name, =, "$(EQ)"))
}
