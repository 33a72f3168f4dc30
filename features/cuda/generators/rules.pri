# What nvcc's rules and the emulator's have in common: where outputs go, what they are called, and
# the one function that makes a compiler.

# Turns a source's path in the project into a file name, so that a/k.cu and b/k.cu stay apart even
# as members of an archive. "/" becomes "+"; ".." and awkward characters become "++" and a letter.
defineReplace(_cuda_flatName) {
    name = $$relative_path($$absolute_path($$1, $$OUT_PWD), $$_PRO_FILE_PWD_)
    !contains(name, "[\\w/]+(\\.\\w+)*") {
        awkward = "\\+" "\\.\\.(?=/)" " " "\\(" "\\)" "\\[" "\\]" "," "'" "&" "@" "%" "=" ":" "~" "<" ">" \
                  "!" "\\^" "\\{" "\\}" "^-" $$LITERAL_HASH
        letters = a b c d e f g h i j k l m n o p q r s t u v w
        for(pattern, awkward): name = $$replace(name, $$pattern, ++$$take_first(letters))
    }
    return($$replace(name, /, +))
}

# An extra compiler whose output is made again when its source, its headers or its command change.
#   1: a name   2: the variable that lists the sources   3: the output's suffix
#   4: the command, in which $$_cuda_files stands for the source and the output
defineTest(_cuda_addCompiler) {
    rule = _cuda_rule_$$1
    $${rule}.name = CUDA ${QMAKE_FILE_IN}
    $${rule}.input = $$2
    $${rule}.output = $$_cuda_objects_dir/${QMAKE_FUNC_FILE_IN__cuda_flatName}$$3
    $${rule}.CONFIG = no_dependencies
    !equals(3, $$_cuda_object_suffix): $${rule}.CONFIG += no_link
    _cuda_finishRule($$1, $$4, compiling ${QMAKE_FILE_IN})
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

# Never NAME.cu.o: make's built-in rules would link that over NAME.cu.
_cuda_object_suffix = .cuda$$first(QMAKE_EXT_OBJ)

_cuda_objects_dir = $$join(CUDA_OBJECTS_DIR, " ")
isEmpty(_cuda_objects_dir): _cuda_objects_dir = $$first(OBJECTS_DIR)
_cuda_objects_dir = $$relative_path($$absolute_path($$_cuda_objects_dir, $$OUT_PWD), $$OUT_PWD)
build_pass:!contains(_cuda_objects_dir, ".*$$lower($$BUILD_PASS).*"): \
    _cuda_objects_dir = $$clean_path($$_cuda_objects_dir/$$lower($$BUILD_PASS))
# Several projects may share the folder.
_cuda_file_prefix = $$clean_path($$_cuda_objects_dir/$$replace(TARGET, "[^\\w.-]", _).cuda)

# A CUDA source can declare a QObject and include its .moc file, like a .cpp.
!isEmpty(moc_source.commands):!isEmpty(CUDA_SOURCES) {
    for(_cuda_member, $$list(name output commands depends)): \
        _cuda_rule_moc.$$_cuda_member = $$eval(moc_source.$$_cuda_member)
    _cuda_rule_moc.input = CUDA_SOURCES
    _cuda_rule_moc.CONFIG = no_link moc_verify no_dependencies
    QMAKE_EXTRA_COMPILERS += _cuda_rule_moc
}

# A source's headers are known only after its first compilation, so generated ones come first.
for(_cuda_compiler, QMAKE_EXTRA_COMPILERS): \
    !isEmpty($${_cuda_compiler}.commands):contains($${_cuda_compiler}.output, ".*\\.(h|hh|hpp|hxx|cuh|inc|moc)"): \
        _cuda_header_compilers += $$_cuda_compiler

for(_cuda_dir, _cuda_incdirs): !_cuda_isSystemDir($$_cuda_dir): _cuda_addIncludeDir($$_cuda_dir)
_cuda_addIncludeDir($$_cuda_kit_incdir)
_cuda_trackProject()

# A library's .prl file tells its users what to link, and whether they owe it a device link.
staticlib: CONFIG *= create_prl

# "make dist" packs only those files of a kit inside the project that qmake knows to be there.
contains(_cuda_features, "$$re_escape($$_PRO_FILE_PWD_)/.*") {
    for(_cuda_part, $$list(features src/include src/emulator)): \
        _cuda_kit_files += $$files($$clean_path($$_cuda_features/../$$_cuda_part)/*, true)
    DISTFILES += $$find(_cuda_kit_files, "\\.\\w+$")
}
