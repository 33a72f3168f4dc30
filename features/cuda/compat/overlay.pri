# Writes patched copies of QtCore's headers into the build folder, where only nvcc finds them.
# Reads: _cuda_version, _cuda_standard, QT_VERSION, and the headers of that Qt.
# Sets: QMAKE_INTERNAL_INCLUDED_FILES.

_cuda_qt_core = $$[QT_INSTALL_HEADERS/get]/QtCore

# A Qt whose header has no such text needs no patch.
#   1: the header   2: a regular expression   3: what replaces each match, on the same line
defineTest(_cuda_patchQt) {
    !exists($$_cuda_qt_core/$$1): return(true)
    text = $$eval(_cuda_qt_text.$$1)
    isEmpty(text): text = $$cat($$_cuda_qt_core/$$1, blob)
    patched = $$replace(text, $$2, $$3)
    equals(patched, $$text): return(true)

    _cuda_qt_text.$$1 = $$patched
    _cuda_qt_patched *= $$1
    export(_cuda_qt_text.$$1)
    export(_cuda_qt_patched)
    return(true)
}

# Before Qt 6.11, <QHash> and <QtCore> name their neighbours in quotes, which would find the originals.
defineTest(_cuda_redirectQtIncludes) {
    quoted = "include \"($$join(_cuda_qt_patched, |))\""
    files = $$files($$_cuda_qt_core/Q*)
    for(file, files) {
        text = $$cat($$file, blob)
        text = $$find(text, $$quoted)
        !isEmpty(text): _cuda_patchQt($$basename(file), "include \"(\\w+\\.h)\"", "include <QtCore/\\1>")
    }
    return(true)
}

# Messages and debuggers name the original. A package manager can replace that with a file that make
# takes for older, so the copy checks the version.
defineReplace(_cuda_qtCopy) {
    text = $$eval(_cuda_qt_text.$$1)
    # write_file() would recode what is not ASCII, which is in comments only.
    text = $$replace(text, "[^\\t\\n -~]", )
    hash = $$LITERAL_HASH
    return("$${hash}pragma once" "$${hash}line 1 \"$$_cuda_qt_core/$$1\"" $$text \
           "$${hash}if QT_VERSION != QT_VERSION_CHECK($$replace(QT_VERSION, \\., ", "))" \
           "$${hash}error \"this is no longer Qt $$QT_VERSION; run qmake again\"" \
           "$${hash}endif")
}

# Returns the flags with which the host compiler finds the copies.
defineReplace(_cuda_writeQtOverlay) {
    isEmpty(_cuda_qt_patched): return()
    _cuda_explain(patched Qt, $$_cuda_qt_patched)
    QMAKE_INTERNAL_INCLUDED_FILES += $$replace(_cuda_qt_patched, ^, $$_cuda_qt_core/)
    _cuda_redirectQtIncludes()

    # No copy that was made for other versions may be found.
    folder = $$_cuda_stateFolder()/qt-$$QT_VERSION-$$_cuda_version-$$section(_cuda_standard, +, -1)
    for(name, _cuda_qt_patched) {
        copy = $$_cuda_qtCopy($$name)
        !write_file($$OUT_PWD/$$folder/QtCore/$$name, copy): error()
        # If one is deleted, make runs qmake.
        QMAKE_INTERNAL_INCLUDED_FILES += $$OUT_PWD/$$folder/QtCore/$$name
    }
    export(QMAKE_INTERNAL_INCLUDED_FILES)
    return(-I$$folder -I$$folder/QtCore)
}
