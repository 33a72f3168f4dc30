# What outputs are called, and the one function that makes a compiler.
# Reads: _cuda_objects_dir.
# Sets: QMAKE_EXTRA_COMPILERS.

# Turns a source's path in the project into a file name, so that a/k.cu and b/k.cu stay apart even
# as members of an archive. "/" becomes "+"; ".." and awkward characters become "++" and a letter.
defineReplace(_cuda_flatName) {
    name = $$relative_path($$absolute_path($$1, $$OUT_PWD), $$_PRO_FILE_PWD_)
    length = $$str_size($$name)
    lessThan(length, 70):contains(name, "[\\w/]+(\\.\\w+)*"): return($$replace(name, /, +))

    awkward = "\\+" "\\.\\.(?=/)" " " "\\(" "\\)" "\\[" "\\]" "," "'" "&" "@" "%" "=" ":" "~" "<" ">" \
              "!" "\\^" "\\{" "\\}" "^-" $$LITERAL_HASH "`" "\"" "\\t"
    letters = a b c d e f g h i j k l m n o p q r s t u v w x y z
    for(pattern, awkward): name = $$replace(name, $$pattern, ++$$take_first(letters))
    name = $$replace(name, /, +)

    # A name has room for 255 bytes, and a character may take three. What is over becomes folders.
    length = 200
    !contains(name, "[!-~]*"): length = 70
    return($$replace(name, "(?!^)(?=(?:.{$$length})+$)", +/))
}

# Never NAME.cu.o: make's built-in rules would link that over NAME.cu.
defineReplace(_cuda_suffixOf) {
    equals(1, object): return(.cuda$$first(QMAKE_EXT_OBJ))
    return(.$$1)
}

# 1: a source   2: object, or a suffix such as ptx
defineReplace(_cuda_outputOf) {
    return($$clean_path($$_cuda_objects_dir/$$_cuda_flatName($$1)$$_cuda_suffixOf($$2)))
}

defineReplace(_cuda_objectOf) {
    return($$_cuda_outputOf($$1, object))
}

# A CUDA source includes the project's precompiled header as text.
defineReplace(_cuda_precompiledHeaderFlags) {
    !precompile_header|isEmpty(PRECOMPILED_HEADER): return()
    return(-include $$_cuda_quote($$absolute_path($$PRECOMPILED_HEADER, $$_PRO_FILE_PWD_)))
}

# An extra compiler whose output is made again when its source, its headers or its command change.
#   1: what it makes: object, or a suffix such as ptx   2: the variable that lists the sources
#   3: the command, in which $$_cuda_files() stands for the source and the output
defineTest(_cuda_addCompiler) {
    rule = _cuda_rule_$$1
    $${rule}.name = CUDA ${QMAKE_FILE_IN}
    $${rule}.input = $$2
    $${rule}.output = $$_cuda_objects_dir/${QMAKE_FUNC_FILE_IN__cuda_flatName}$$_cuda_suffixOf($$1)
    $${rule}.CONFIG = no_dependencies
    !equals(1, object): $${rule}.CONFIG += no_link
    _cuda_finishRule($$1, $$3, compiling ${QMAKE_FILE_IN})
    return(true)
}

# Exports the rule that the calling function has set up, once the generator has added its part.
defineTest(_cuda_finishRule) {
    rule = _cuda_rule_$$1
    $${rule}.commands = $$2
    silent: $${rule}.commands = @echo $$3 && $$2
    for(member, $$list(name input output commands depends CONFIG)): \
        !isEmpty($${rule}.$$member): export($${rule}.$$member)
    QMAKE_EXTRA_COMPILERS += $$rule
    export(QMAKE_EXTRA_COMPILERS)
    _cuda_trackDependencies($$rule, $$1, $$2)
    return(true)
}

# The options of "cuda-tool nvcc".   1: the launcher, if any   2: the most threads that nvcc can use
defineReplace(_cuda_nvccCommandOptions) {
    options =
    !isEmpty(1) {
        options += --launcher $$_cuda_quote($$1)
        _cuda_explain(staging, "none, because the launcher runs nvcc")
    } else {
        cuda_no_staging: _cuda_explain(staging, "none, because of cuda_no_staging")
        else: options += --staged
        greaterThan(2, 1): options += --threads $$2
    }
    return($$options)
}
