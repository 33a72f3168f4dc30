# All the syntax of nmake, jom, Visual Studio's custom build steps and cmd. ../gnumake has the same
# functions for GNU make. What the shell scripts do there, the program in src/wrapper does here.
# Reads: _cuda_nvcc, _cuda_root, _cuda_version, _cuda_archives, _cuda_file_prefix.
# Sets: the Makefile's rules.

include(../../project/includes.pri)

contains(TEMPLATE, "vc.*"): _cuda_visual_studio = true

# Stands in a command for the source and the output.
defineReplace(_cuda_files) {
    return(${QMAKE_FILE_IN} ${QMAKE_FILE_OUT})
}

# Keeps each value one word of plain text, through make, cmd and the C runtime.
defineReplace(_cuda_quote) {
    quoted =
    for(word, 1) {
        !contains(word, "[-\\w./:=+\\\\]+"): word = \"$$replace(word, "(\\\\+)$", "\\1\\1")\"
        quoted += $$word
    }
    !isEmpty(_cuda_visual_studio): return($$quoted)
    quoted = $$replace(quoted, %, %%)
    return($$replace(quoted, "\\$", "\$\$"))
}

# cmd takes the slashes in the name of a program for options.
defineReplace(_cuda_quotePath) {
    return($$_cuda_quote($$replace(1, /, \\)))
}

defineTest(_cuda_setVariable) {
    _cuda_value_$$1 = $$join(2, " ")
    _cuda_variables += $$1
    for(name, $$list(_cuda_value_$$1 _cuda_variables)): export($$name)
    _cuda_exportVariable($$1, $$replace(_cuda_value_$$1, $$LITERAL_HASH, ^$$LITERAL_HASH))
    return(true)
}

# A command with the values of its variables, which neither a stamp nor Visual Studio can look up.
defineReplace(_cuda_expanded) {
    command = $$1
    _cuda_value_CXXFLAGS = $$QMAKE_CXXFLAGS $$replace(DEFINES, "^(.)", "-D\\1")
    dirs = . $$INCLUDEPATH $$OUT_PWD $$QMAKESPEC
    for(dir, dirs): _cuda_value_INCPATH += -I$$_cuda_quote($$absolute_path($$dir, $$_PRO_FILE_PWD_))

    variables = $$reverse(_cuda_variables) CXXFLAGS INCPATH
    for(variable, variables) {
        value = $$join(_cuda_value_$$variable, " ")
        # Not replace(), which gives backslashes a meaning. The spaces keep split() from dropping an end.
        pieces = $$join(command, " ", " ", " ")
        pieces = $$split(pieces, $($$variable))
        command = $$join(pieces, $$value)
    }
    return($$replace(command, "^ +| +$", ))
}

defineTest(_cuda_addIncludeDir) {
    INCLUDEPATH += $$1
    export(INCLUDEPATH)
    return(true)
}

# Returns a file that qmake rewrites exactly when the given text has changed.
defineReplace(_cuda_stamp) {
    stamp = $$_cuda_file_prefix-$${1}.stamp
    text = $$_cuda_version $$_cuda_root $$QMAKE_MSC_FULL_VER $$_cuda_expanded($$2)
    if(build_pass|isEmpty(BUILDS)):!write_file($$absolute_path($$stamp, $$OUT_PWD), text): error()
    # A deleted stamp must not stop make.
    _cuda_addLine("$$_cuda_quote($$shell_path($$stamp)):")
    QMAKE_DISTCLEAN += $$stamp
    export(QMAKE_DISTCLEAN)
    return($$stamp)
}

# C and C++ objects must agree with the CUDA objects on the defines, the headers and the toolkit.
# Visual Studio sees to that itself.
defineTest(_cuda_trackProject) {
    !isEmpty(_cuda_visual_studio): return(true)
    stamp = $$_cuda_stamp(project, $(CXXFLAGS) $(INCPATH))
    _cuda_addLine("$(OBJECTS): $$_cuda_quote($$shell_path($$stamp))")
    PRE_TARGETDEPS += $$_cuda_stamp(link, $$SOURCES $$CUDA_SOURCES $$QMAKE_LFLAGS $$LIBS $$CUDA_LIBS $$find(CONFIG, ^cuda_))
    !staticlib: PRE_TARGETDEPS *= $$_cuda_archives
    export(PRE_TARGETDEPS)
    return(true)
}

defineReplace(_cuda_includeDependencies) {
    file = \"$$shell_path($$2).d\"
    return("$$escape_expand(\\n)!IF EXIST($$file)$$escape_expand(\\n)!INCLUDE $$file$$escape_expand(\\n)!ENDIF")
}

defineReplace(_cuda_headersOf) {
    return($$join(_cuda_rule_headers.$$_cuda_flatName($$1), ;))
}

# The command of the rule $$1, called $$2, writes the make rules for its headers to OUTPUT.d.
defineTest(_cuda_trackDependencies) {
    $${1}.depends += $$_cuda_stamp($$2, $$3)
    $${1}.clean = ${QMAKE_FILE_OUT} ${QMAKE_FILE_OUT}.d
    isEmpty(_cuda_visual_studio) {
        $${1}.depends += $$_cuda_wrapper
        $${1}.commands += ${QMAKE_FUNC__cuda_includeDependencies}
        # qmake's own scan has generated headers made before the first compilation.
        !contains($${1}.CONFIG, combine): $${1}.CONFIG -= no_dependencies
        $${1}.dependency_type = TYPE_C
    } else {
        # Custom build steps have no order, so each makes the program that it runs.
        $${1}.commands = $$_cuda_wrapper_command && $$_cuda_expanded($$3)
        # Visual Studio cannot read OUTPUT.d, and qmake scans nothing for it.
        !contains($${1}.CONFIG, combine): $${1}.depends += ${QMAKE_FUNC_FILE_IN__cuda_headersOf}
        for(source, $$eval($${1}.input)) {
            headers = _cuda_rule_headers.$$_cuda_flatName($$source)
            $$headers = $$_cuda_includedFiles($$source) $$_cuda_nvcc
            export($$headers)
        }
    }
    for(member, $$list(depends commands clean CONFIG dependency_type)): export($${1}.$$member)
    return(true)
}

# Lets "nmake $$1" make the object $$2, unless $$1 is a real object too.
defineTest(_cuda_addAlias) {
    name = $$basename(1)
    namesakes = $$find(SOURCES, "(^|/)$$re_escape($$section(name, ., 0, 0))\\.[^./]+$")
    isEmpty(namesakes): _cuda_addLine("$$_cuda_quote($$shell_path($$1)): $$_cuda_quote($$shell_path($$2))")
    return(true)
}

# The command that compiles a source with nvcc, given the options that differ between its outputs.
defineReplace(_cuda_compileCommand) {
    return($(CUDA_COMPILE) $$_cuda_files() $(CXXFLAGS) $(INCPATH) -- $$1 $(NVCCFLAGS))
}

# 1: the launcher, if any
defineTest(_cuda_prepareCompile) {
    _cuda_wrapper = $$_cuda_file_prefix-wrapper.exe
    object = $$_cuda_file_prefix-wrapper.obj
    _cuda_wrapper_command = $$QMAKE_CC -nologo -Fe$$_cuda_quotePath($$_cuda_wrapper) -Fo$$_cuda_quotePath($$object) \
                            $$_cuda_quotePath($$_cuda_kitPath(src/wrapper/wrapper.c))
    sources = $$files($$_cuda_kitPath(src/wrapper)/*.[ch])
    _cuda_addLine("$$_cuda_quote($$shell_path($$_cuda_wrapper)): $$_cuda_quotePath($$sources)")
    _cuda_addLine("$$escape_expand(\\t)$$_cuda_wrapper_command")
    QMAKE_CLEAN += $$_cuda_wrapper $$object
    for(name, $$list(_cuda_wrapper _cuda_wrapper_command QMAKE_CLEAN)): export($$name)

    command = $$_cuda_quotePath($$_cuda_wrapper)
    !isEmpty(1): command += --launcher $$_cuda_quote($$1)
    _cuda_setVariable(CUDA_COMPILE, $$command $(NVCC))
    return(true)
}

# The command for the device link.
#   1: its rule   2: nvcc's options and the objects   3: the words of the link
defineReplace(_cuda_deviceLinkCommand) {
    dirs = $$_cuda_libraryPaths($$3)
    libraries =
    for(word, 3) {
        file = $$replace(word, "^-l(.+)", "\\1.lib")
        !contains(file, ".*\\.lib"): next()
        candidates =
        contains(file, ".*[/\\\\].*"): libraries *= $$absolute_path($$file, $$OUT_PWD)
        else: for(dir, dirs): candidates += $$_cuda_existing($$dir/$$file)
        libraries *= $$first(candidates)
    }
    libraries -= $$find(libraries, "^$$re_escape($$[QT_INSTALL_LIBS])/Qt[^/]*$")
    $${1}.depends += $$libraries
    export($${1}.depends)
    return($$_cuda_quotePath($$_cuda_wrapper) --link $(NVCC) $$_cuda_files() $$find(QMAKE_CXXFLAGS, "^[-/]M[DT]d?$") -- \
           $$2 $$_cuda_quote($$libraries))
}

_cuda_beginLines(cuda_rules)
