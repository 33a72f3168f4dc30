# What Qt Creator needs: the files for its code model, a target for Build File, and a warning about
# the files that it adds where nothing compiles them.
# Reads: _cuda_incdirs.
# Sets: for Qt Creator alone, SOURCES.

# Without the file types that scripts/setup-qtcreator sets, Add New puts a .cu in DISTFILES.
defineTest(_cuda_warnOfUncompiled) {
    listed = $$find(DISTFILES, "\\.[cC][uU]$") $$find(OTHER_FILES, "\\.[cC][uU]$")
    # qmake-cuda lists its own files there, for "make dist".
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

qtc_run {
    # Qt Creator indexes only what is in SOURCES.
    SOURCES += $$CUDA_SOURCES $$_cuda_embeddedSources()
} else: !isEmpty(_cuda_incdirs) {
    _cuda_addBuildFileTargets()
}

include(codemodel.pri)
