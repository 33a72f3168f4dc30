# All the GNU make and POSIX shell syntax is in this folder. ../nmake has the same functions for MSVC.
# Reads: nothing.
# Sets: QMAKE_CFLAGS, QMAKE_CXXFLAGS.

include(quoting.pri)
include(tool.pri)
include(tracking.pri)
include(compile.pri)
include(link.pri)

# The command that writes the file $$2 for clangd, with the flags $$3. $$1 is its rule.
defineReplace(_cuda_clangdCommand) {
    $${1}.depends += $(CUDA_PROGRAM)
    export($${1}.depends)
    return($(CUDA_TOOL) clangd $$_cuda_quote($$_cuda_kitPath(features/cuda/ide/clangd.yaml) $$2 $$3))
}

# qmake exports no variables to a Makefile that builds nothing.
defineTest(_cuda_setVariable) {
    value = $$_cuda_variableText($$join(2, " "))
    _cuda_makefileBuilds(): _cuda_exportVariable($$1, $$value)
    else: _cuda_addLineToAll("$$1 = $$value")
    return(true)
}

# System folders come after the project's own, and their headers raise no warnings.
defineTest(_cuda_addIncludeDir) {
    flags = -isystem $$_cuda_variableText($$_cuda_quote($$1))
    QMAKE_CFLAGS += $$flags
    QMAKE_CXXFLAGS += $$flags
    export(QMAKE_CFLAGS)
    export(QMAKE_CXXFLAGS)
    return(true)
}

# Lets "make $$1" make the object $$2. Where $$1 is a real object too, an ordinary build must not wait.
defineTest(_cuda_addAlias) {
    _cuda_addLine("$$_cuda_targetName($$1): | $(if $(filter %.o,$(MAKECMDGOALS)),$$_cuda_targetName($$2))")
    return(true)
}

# make tries all its built-in rules on a file of an unknown kind, which is most of the time that it
# spends when there is nothing to do. Naming the kinds ends that, and leaves every rule in place.
_cuda_beginLines(.SUFFIXES, .cu .cuh .cuinc .curnel .hpp .inl .pro .pri .prf .conf .stash)
# These look for each file in RCS and SCCS, whatever its kind. A rule with no commands cancels one.
for(_cuda_history, $$list("%,v" "RCS/%,v" RCS/% s.% SCCS/s.%)): _cuda_addLineToAll("%:: $$_cuda_history")

_cuda_addToolRule()
