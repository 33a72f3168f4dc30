# Has the compiler call the checker before each load and store of the project, C and C++ included.
# The calls are ThreadSanitizer's, but its library is not linked.
# Reads: CUDA_SANITIZER_SUPPRESS, _cuda_emulator.
# Sets: DEFINES, QMAKE_CFLAGS, QMAKE_CXXFLAGS, LIBS_PRIVATE.

sanitizer: \
    _cuda_error("cuda_emulation_sanitize cannot share a program with CONFIG += sanitizer. Use one at a time.")

DEFINES *= CUEMU_SANITIZE

!isEmpty(CUDA_SANITIZER_SUPPRESS) {
    contains(CUDA_SANITIZER_SUPPRESS, ".*[^-+./:,\\w].*"): \
        _cuda_error("CUDA_SANITIZER_SUPPRESS takes kinds, such as global-race, and lines, such as blur.cu:12. \
                     The end of a path will do, if it holds only letters, digits and - + . _ /")
    DEFINES += CUEMU_SUPPRESSIONS=\\\"$$join(CUDA_SANITIZER_SUPPRESS, ",")\\\"
}

# A finding needs its caller's frame, and the C library's copies must remain calls.
_cuda_instrumentation = -fsanitize=thread -fno-lto -fno-optimize-sibling-calls -U_FORTIFY_SOURCE \
                        -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset
clang: _cuda_instrumentation += -mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-func-entry-exit=0 \
                                -mllvm -tsan-instrument-read-before-write
else: _cuda_instrumentation += --param=tsan-distinguish-volatile=1 --param=tsan-instrument-func-entry-exit=0 -Wno-tsan
# These calls are for host code, which must not run in a kernel.
clang: _cuda_instrumentation += -fsanitize-coverage=func
_cuda_instrumentation += -fsanitize-coverage=trace-pc
QMAKE_CFLAGS += $$_cuda_instrumentation
QMAKE_CXXFLAGS += $$_cuda_instrumentation

_cuda_wrapped = memcpy memmove memset
LIBS_PRIVATE += $$_cuda_linkerWords($$_cuda_emulatorPart(libcuda_emulation_instrumentation.a) \
                                    $$_cuda_emulator/libcuda_emulation_checker.so \
                                    $$_cuda_emulator/libcuda_emulation.so) \
                -Wl,$$join(_cuda_wrapped, ",--wrap=", --wrap=)
