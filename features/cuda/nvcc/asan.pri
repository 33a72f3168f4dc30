# Lets CUDA start in a program that is built with AddressSanitizer.
# Reads: QMAKE_LFLAGS.
# Sets: SOURCES.

defineTest(_cuda_setsAsanOptions) {
    files = $$_cuda_locate($$SOURCES $$CUDA_SOURCES)
    for(file, files) {
        lines = $$cat($$file, lines)
        contains(lines, ".*\\b__asan_default_options *\\(.*"): return(true)
    }
    return(false)
}

equals(TEMPLATE, app):contains(QMAKE_LFLAGS, "-fsanitize=(.*,)?address(,.*)?"):!_cuda_setsAsanOptions(): \
    SOURCES += $$_cuda_kitPath(src/asan/qmake_cuda_asan_options.c)
