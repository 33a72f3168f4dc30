# What Qt Creator needs: files and include paths for its code model, a target for Build File, and a
# warning about the files that it adds where nothing compiles them.
# Reads: _cuda_incdirs, _cuda_standard.
# Sets: QMAKE_EXTRA_TARGETS; for Qt Creator alone, SOURCES and INCLUDEPATH.

# Without the file types that scripts/setup-qtcreator sets, Add New puts a .cu in DISTFILES.
defineTest(_cuda_warnOfUncompiled) {
    listed = $$find(DISTFILES, "\\.[cC][uU]$") $$find(OTHER_FILES, "\\.[cC][uU]$")
    # The kit lists its own files there, for "make dist".
    listed -= $$find(listed, "^$$re_escape($$_cuda_kitPath(src))/")
    isEmpty(listed): return(true)
    used = $$_cuda_locate($$SOURCES $$HEADERS $$CUDA_SOURCES $$_cuda_embeddedSources() $$RESOURCES)
    listed = $$_cuda_locate($$listed)
    listed -= $$used
    !isEmpty(listed): listed -= $$_cuda_includedFiles($$used)
    for(file, listed) {
        file = $$relative_path($$file, $$_PRO_FILE_PWD_)
        word = $$val_escape(file)
        _cuda_warn("$$file is only in DISTFILES or OTHER_FILES, so it is not compiled. To compile it, \
            write 'SOURCES += $$word'.")
    }
    return(true)
}

# Build File asks make for the object that a .cpp of that name would have.
defineTest(_cuda_addBuildFileTargets) {
    dir = $$relative_path($$absolute_path($$first(OBJECTS_DIR), $$OUT_PWD), $$OUT_PWD)
    for(source, CUDA_SOURCES) {
        name = $$basename(source)
        _cuda_addAlias($$clean_path($$dir/$$section(name, ., 0, 0)$$first(QMAKE_EXT_OBJ)), \
                       $$_cuda_objectOf($$source))
    }
    return(true)
}

_cuda_warnOfUncompiled()

!isEmpty(_cuda_incdirs): _cuda_model_dirs = $$_cuda_addedIncludeDirs() $$_cuda_kitPath(src/qtcreator/codemodel)

qtc_run {
    # Qt Creator indexes only what is in SOURCES.
    SOURCES += $$CUDA_SOURCES $$_cuda_embeddedSources()
    INCLUDEPATH += $$_cuda_model_dirs
} else: !isEmpty(_cuda_model_dirs) {
    _cuda_addBuildFileTargets()

    _cuda_model_flags = $$join(_cuda_standard, , -std=) $$replace(_cuda_model_dirs, "^(.)", "-isystem\\1")
    _cuda_rule_clangd.target = cuda-clangd
    _cuda_rule_clangd.commands = @$$_cuda_clangdCommand(_cuda_rule_clangd, $$_PRO_FILE_PWD_/.clangd, $$_cuda_model_flags)
    _cuda_rule_clangd.CONFIG = phony
    QMAKE_EXTRA_TARGETS += _cuda_rule_clangd
}
