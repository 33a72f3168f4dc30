# Has make notice a change to anything that an output was made from.
# Reads: _cuda_nvcc, _cuda_root, _cuda_version, _cuda_host, _cuda_archives, _cuda_objects_dir, _cuda_file_prefix.
# Sets: PRE_TARGETDEPS, QMAKE_DISTCLEAN.

# Returns a file that make rewrites exactly when the given text, as make expands it, has changed.
defineReplace(_cuda_stamp) {
    stamp = $$_cuda_file_prefix-$${1}.stamp
    text = CUDA_STAMP_$$upper($$1)
    _cuda_addLine("$$text := [$$_cuda_variableText($$join(2, " "))]")
    _cuda_addLine("$${text}_FILE = $$_cuda_variableText($$stamp)")
    _cuda_addLine("$$_cuda_targetName($$stamp): $(if $(findstring $($$text),$(file <$($${text}_FILE))),,FORCE)")
    _cuda_addLine("$$escape_expand(\\t)@$(shell mkdir -p $(CUDA_OBJECTS_DIR))$(file >$@,$($$text))")
    QMAKE_DISTCLEAN += $$stamp
    export(QMAKE_DISTCLEAN)
    return($$stamp)
}

# C and C++ objects must agree with the CUDA objects on the defines, the headers and the toolkit.
defineTest(_cuda_trackProject) {
    # An upgrade in place can leave a program with an older date, so the dates are compared as text.
    host = $$_cuda_programs($$_cuda_host)
    host -= $$find(host, "/s?ccache(/bin)?/[^/]+$")
    tools = $$_cuda_existing($$_cuda_nvcc $$_cuda_root/bin/nvcc $$first(host) $$files($$_cuda_kitPath(src/include)/*))
    _cuda_setVariable(CUDA_TOOL_FILES, $$_cuda_quote($$tools))
    _cuda_setVariable(CUDA_OBJECTS_DIR, $$_cuda_quote($$_cuda_objects_dir))
    _cuda_addLine("CUDA_TOOLS := $(shell stat -Lc %s@%Y $(CUDA_TOOL_FILES))")

    toolkit = $$_cuda_version $$_cuda_quote($$_cuda_root) $(CUDA_TOOLS)
    _cuda_addLine("$(OBJECTS): $$_cuda_targetName($$_cuda_stamp(project, $$toolkit $(DEFINES) $(INCPATH)))")

    PRE_TARGETDEPS += $$_cuda_stamp(link, $(LFLAGS) $(OBJECTS) $(LIBS))
    !staticlib: PRE_TARGETDEPS *= $$_cuda_archives
    export(PRE_TARGETDEPS)
    return(true)
}

# The command of the rule $$1, called $$2, writes the make rules for its headers to OUTPUT.d.
defineTest(_cuda_trackDependencies) {
    command = $$3
    command -= $$_cuda_files()
    # nvcc reads the last two from the environment.
    $${1}.depends += $$_cuda_stamp($$2, $$command $(CUDA_TOOLS) $(NVCC_PREPEND_FLAGS) $(NVCC_APPEND_FLAGS))
    contains($${1}.CONFIG, combine): $${1}.depends += $$eval($${1}.output).d
    else: $${1}.depends += ${QMAKE_FILE_OUT}.d
    generators = $$_cuda_headerGenerators()
    !isEmpty(generators): $${1}.depends += | $$generators

    newline = $$escape_expand(\\n)
    $${1}.commands += "$${newline}${QMAKE_FILE_OUT}.d: ;$${newline}-include ${QMAKE_FILE_OUT}.d"
    $${1}.clean = ${QMAKE_FILE_OUT} ${QMAKE_FILE_OUT}.d
    for(member, $$list(depends commands clean)): export($${1}.$$member)
    return(true)
}
