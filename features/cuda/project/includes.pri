# A quick scan of #include lines, for where no compiler can be asked. It follows every branch of an #if.
# Reads: INCLUDEPATH, _cuda_incdirs.
# Sets: nothing.

# What the given files include, directly or through others, and what a .qrc lists. The scan stays out of
# Qt's and the toolkit's headers.   2: "files" for those that are found, or "names" for all, as written
defineReplace(_cuda_scanIncludes) {
    search_path = . $$find(INCLUDEPATH, "^(?!$$re_escape($$[QT_INSTALL_HEADERS/get])(/|$))")
    search_path -= $$_cuda_incdirs
    pending = $$1
    found.files =
    found.names =
    # "forever" gives up after 1000 turns.
    for(turn, 1..1000000) {
        isEmpty(pending): break()
        file = $$take_last(pending)
        lines = $$cat($$file, lines)
        # The first line may start with a byte order mark.
        names = $$_cuda_captures($$lines, "[^!-~]*$$LITERAL_HASH\\s*include\\s*[\"<]([^\">]+)[\">].*") \
                $$_cuda_captures($$lines, ".*>([^<>]+)</file>.*")
        found.names += $$names
        dirs = $$dirname(file) $$search_path
        for(name, names): for(dir, dirs) {
            path = $$absolute_path($$name, $$absolute_path($$dir, $$_PRO_FILE_PWD_))
            !isEmpty(seen.$$path)|!exists($$path): next()
            seen.$$path = true
            found.files += $$path
            pending += $$path
        }
    }
    return($$unique(found.$$2))
}

defineReplace(_cuda_includedFiles) {
    return($$_cuda_scanIncludes($$1, files))
}

# Without their folders.
defineReplace(_cuda_includedNames) {
    names = $$_cuda_scanIncludes($$1, names)
    return($$basename(names))
}
