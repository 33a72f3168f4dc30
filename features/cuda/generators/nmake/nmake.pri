# All the syntax of nmake, jom, Visual Studio's custom build steps and cmd. ../gnumake has the same
# functions for GNU make.
# Reads: QMAKE_CXXFLAGS.
# Sets: the Makefile's rules; QMAKE_LFLAGS, or a static library's LIBS_PRIVATE.

include(quoting.pri)
include(tool.pri)
include(commands.pri)
include(tracking.pri)

defineTest(_cuda_addIncludeDir) {
    INCLUDEPATH += $$1
    export(INCLUDEPATH)
    return(true)
}

# Lets "nmake $$1" make the object $$2, unless $$1 is a real object too.
defineTest(_cuda_addAlias) {
    name = $$basename(1)
    namesakes = $$find(SOURCES, "(^|/)$$re_escape($$section(name, ., 0, 0))\\.[^./]+$")
    isEmpty(namesakes): _cuda_addLine("$$_cuda_targetName($$1): $$_cuda_targetName($$2)")
    return(true)
}

_cuda_beginLines(cuda_rules)
# nmake's escape for a # that starts no comment does not work between quotes, but a variable does.
_cuda_exportVariable(CUDA_HASH, ^$$LITERAL_HASH)
_cuda_addToolVariables()

# The toolkit's static libraries ask for the static C runtime, though they work with any, and the
# linker warns of two runtimes. A static library hands only its libraries on to its users.
!contains(QMAKE_CXXFLAGS, "[-/]MT") {
    staticlib: LIBS_PRIVATE += -NODEFAULTLIB:LIBCMT
    else: QMAKE_LFLAGS += /NODEFAULTLIB:LIBCMT
}
