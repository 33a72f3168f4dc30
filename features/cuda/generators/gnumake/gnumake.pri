# All the GNU make and POSIX shell syntax. nmake.pri has the same functions for MSVC.

_cuda_newline = $$escape_expand(\\n)
_cuda_files = ${QMAKE_FUNC__cuda_quotedFiles}

defineReplace(_cuda_quotedFiles) {
    return($$shell_quote($$1) $$shell_quote($$2))
}

# Keeps each value one word of plain text, through make and the shell.
defineReplace(_cuda_quote) {
    quoted =
    for(word, 1): quoted += $$shell_quote($$word)
    return($$replace(quoted, "\\$", "\$\$"))
}

# The same for LIBS and QMAKE_RPATHDIR, in which qmake escapes the spaces and nothing else. Qt 5 writes
# them into a .prl file as they are, and there an apostrophe must be quoted and a hash must not be.
defineReplace(_cuda_linkPath) {
    path = $$replace(1, "([\\]\\[(){}<>&;|*?!~\"`$\\\\$$LITERAL_HASH])", "\\\\1")
    path = $$replace(path, "'", "\"'\"")
    return($$replace(path, "\\$", "\$\$"))
}

# In a variable's value, make would take a hash for the start of a comment.
defineReplace(_cuda_variableText) {
    return($$replace(1, $$LITERAL_HASH, \\$$LITERAL_HASH))
}

defineReplace(_cuda_targetName) {
    name = $$replace(1, "([ :$$LITERAL_HASH])", "\\\\1")
    return($$replace(name, =, "$(EQ)"))
}

defineReplace(_cuda_script) {
    return(sh $$_cuda_quote($$_cuda_features/cuda/generators/gnumake/$$1))
}

# Adds a line to the Makefile. qmake has no variable for that, so the lines follow an extra target.
defineTest(_cuda_addLine) {
    _cuda_rule_make.commands = "$$_cuda_rule_make.commands$$_cuda_newline$$1"
    export(_cuda_rule_make.commands)
    return(true)
}

defineTest(_cuda_setVariable) {
    variable = _cuda_rule_variable_$$1
    $${variable}.name = $$1
    $${variable}.value = $$_cuda_variableText($$join(2, " "))
    QMAKE_EXPORTED_VARIABLES += $$variable
    for(name, $$list($${variable}.name $${variable}.value QMAKE_EXPORTED_VARIABLES)): export($$name)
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
    tools = $$_cuda_existing($$_cuda_nvcc $$_cuda_root/bin/nvcc $$first(host) $$files($$_cuda_kit_incdir/*))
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
    command -= $$_cuda_files
    # nvcc reads the last two from the environment.
    $${1}.depends += $$_cuda_stamp($$2, $$command $(CUDA_TOOLS) $(NVCC_PREPEND_FLAGS) $(NVCC_APPEND_FLAGS))
    contains($${1}.CONFIG, combine): $${1}.depends += $$eval($${1}.output).d
    else: $${1}.depends += ${QMAKE_FILE_OUT}.d
    !isEmpty(_cuda_header_compilers): $${1}.depends += |
    for(compiler, _cuda_header_compilers): $${1}.depends += compiler_$${compiler}_make_all

    $${1}.commands += "$${_cuda_newline}${QMAKE_FILE_OUT}.d: ;$${_cuda_newline}-include ${QMAKE_FILE_OUT}.d"
    $${1}.clean = ${QMAKE_FILE_OUT} ${QMAKE_FILE_OUT}.d
    for(member, $$list(depends commands clean)): export($${1}.$$member)
    return(true)
}

# Lets "make $$1" make the object $$2. Where $$1 is a real object too, an ordinary build must not wait.
defineTest(_cuda_addAlias) {
    _cuda_addLine("$$_cuda_targetName($$1): | $(if $(filter %.o,$(MAKECMDGOALS)),$$_cuda_targetName($$2))")
    return(true)
}

# The command that compiles a source with nvcc, given the options that differ between its outputs.
defineReplace(_cuda_compileCommand) {
    return($(CUDA_COMPILE) $$_cuda_files $$_cuda_host_arguments $(CXXFLAGS) $(INCPATH) -- $$1 $(NVCCFLAGS))
}

defineTest(_cuda_prepareCompile) {
    command = $$_cuda_script(compile.sh)
    !isEmpty(_cuda_launcher): command += --launcher $$_cuda_quote($$_cuda_launcher)
    greaterThan(_cuda_threads, 1): command += --threads $$_cuda_threads
    _cuda_setVariable(CUDA_COMPILE, $$command $(NVCC))
    return(true)
}

# The command for the device link. $$1 has nvcc's options and the objects. $$2 has the link words of a
# static library, for which qmake writes no LIBS.
defineReplace(_cuda_deviceLinkCommand) {
    libraries = $(LIBS)
    staticlib {
        _cuda_setVariable(CUDA_ARCHIVES, $$_cuda_quote($$_cuda_archives))
        libraries = $$replace(2, " ", "\\ ") $(CUDA_ARCHIVES)
    }
    _cuda_setVariable(CUDA_SYSTEM_LIBDIRS, $$_cuda_quote($$replace(QMAKE_DEFAULT_LIBDIRS, "^(.)", "-L\\1")))
    host_flags = -fPIC -fvisibility=hidden $$_cuda_host_arguments
    command = $$_cuda_script(device-link.sh)
    !isEmpty(_cuda_misplaced_nvvm): command += --nvvm $$_cuda_quote($$first(_cuda_misplaced_nvvm))
    return($$command $$_cuda_files $$libraries $(CUDA_SYSTEM_LIBDIRS) -- \
           $(NVCC) $$_cuda_quote(-Xcompiler=$$join(host_flags, ",")) $$1)
}

defineTest(_cuda_addRpath) {
    # A static library hands only its libraries on to its users.
    staticlib: LIBS_PRIVATE += $$QMAKE_LFLAGS_RPATH$$_cuda_linkPath($$1)
    else: QMAKE_RPATHDIR *= $$_cuda_linkPath($$1)
    export(LIBS_PRIVATE)
    export(QMAKE_RPATHDIR)
    return(true)
}

# Makes a stand-in for libcuda to link against, and returns its path.
defineReplace(_cuda_makeDriverStub) {
    stub = $$_cuda_file_prefix-driver.so
    _cuda_addLine("$$_cuda_targetName($$stub): $$_cuda_targetName($$_cuda_file_prefix-project.stamp)")
    command = $$_cuda_script(driver-stub.sh) $$_cuda_quote($$stub $$first(_cuda_incdirs) $$_cuda_host $$_cuda_host_arguments)
    _cuda_addLine("$$escape_expand(\\t)$$command")
    PRE_TARGETDEPS += $$stub
    QMAKE_DISTCLEAN += $$stub
    export(PRE_TARGETDEPS)
    export(QMAKE_DISTCLEAN)
    return($$absolute_path($$stub, $$OUT_PWD))
}

# make tries all its built-in rules on a file of an unknown kind, which is most of the time that it
# spends when there is nothing to do. Naming the kinds ends that, and leaves every rule in place.
_cuda_rule_make.target = .SUFFIXES
_cuda_rule_make.depends = .cu .cuh .cuinc .curnel .hpp .inl .stamp .pro .pri .prf .conf .stash
QMAKE_EXTRA_TARGETS += _cuda_rule_make
