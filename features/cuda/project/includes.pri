# A quick scan of #include lines, for where no compiler can be asked. It follows every branch of an #if.
# Reads: INCLUDEPATH, _cuda_incdirs.
# Sets: nothing.

# The files that the given ones include, directly or through others, and those that a .qrc lists.
# The scan stays out of Qt's and the toolkit's headers.
defineReplace(_cuda_includedFiles) {
    search_path = . $$find(INCLUDEPATH, "^(?!$$re_escape($$[QT_INSTALL_HEADERS/get])(/|$))")
    search_path -= $$_cuda_incdirs
    pending = $$1
    found =
    # "forever" gives up after 1000 turns.
    for(turn, 1..1000000) {
        isEmpty(pending): break()
        file = $$take_first(pending)
        lines = $$cat($$file, lines)
        # The first line may start with a byte order mark.
        names = $$_cuda_captures($$lines, "[^!-~]*$$LITERAL_HASH\\s*include\\s*[\"<]([^\">]+)[\">].*") \
                $$_cuda_captures($$lines, ".*>([^<>]+)</file>.*")
        dirs = $$dirname(file) $$search_path
        for(name, names): for(dir, dirs) {
            path = $$absolute_path($$name, $$absolute_path($$dir, $$_PRO_FILE_PWD_))
            !exists($$path)|contains(found, $$re_escape($$path)): next()
            found += $$path
            pending += $$path
        }
    }
    return($$found)
}
