# Puts every compilation and the link under cuda-tool's one rule of staleness.
# Reads: _cuda_host, _cuda_nvcc, _cuda_archives.
# Sets: PRE_TARGETDEPS, the commands of the compilers and the linker, the steps around the link.

# Has the tool run qmake's own commands for each source of a language.   1: C or CXX   2: CC or CXX
defineTest(_cuda_trackLanguage) {
    prefix = $$_cuda_echoPrefix($$eval(QMAKE_$$2))
    QMAKE_$$2 = $$_cuda_withoutEcho($$eval(QMAKE_$$2))
    tool = $$prefix$(CUDA_TOOL) host $$lower($$1)
    _cuda_setVariable(CUDA_PLAIN_$$2, $($$2))
    _cuda_addToManifest(programs, $$eval(QMAKE_$$2))

    precompile_header:!isEmpty(PRECOMPILED_HEADER) {
        # qmake's rule for the header has no variable of its own.
        QMAKE_$$2 = $$tool $$eval(QMAKE_$$2)
        header = $$PRECOMPILED_HEADER
    } else {
        for(run, $$list(QMAKE_RUN_$$2 QMAKE_RUN_$${2}_IMP QMAKE_RUN_$${2}_IMP_BATCH)) {
            $$run = $$tool $$eval($$run)
            export($$run)
        }
    }
    export(QMAKE_$$2)
    _cuda_addToManifest(command:$$lower($$1), $($$2) $($${1}FLAGS) $(INCPATH) $$header)
    return(true)
}

# Qt's rule for NO_PCH_SOURCES.
defineTest(_cuda_trackSourcesWithoutPrecompiledHeader) {
    isEmpty(no_pch_compiler.commands)|isEmpty(PRECOMPILED_HEADER): return(true)
    no_pch_compiler.commands = $(CXX) -c $(CXXFLAGS) $(INCPATH) -Fo${QMAKE_FILE_OUT} ${QMAKE_FILE_IN}
    export(no_pch_compiler.commands)
    return(true)
}

# qmake decides what the target is called, so a stamp stands for it.
defineTest(_cuda_trackLink) {
    stamp = $$_cuda_stateFile(link)
    _cuda_makefileBuilds(): _cuda_addToManifest(link, $$stamp)
    _cuda_addToManifest(target, $(DESTDIR_TARGET))
    words = $(LFLAGS) $(OBJECTS) $(LIBS)
    staticlib: words = $(LIBFLAGS) $(OBJECTS)
    _cuda_addToManifest(linked, $$words)
    steps = $$QMAKE_PRE_LINK $$QMAKE_POST_LINK
    _cuda_addToManifest(command:link, $(LINKER) $(LIBAPP) $(DESTDIR_TARGET) $$words $$replace(steps, "[$\\s]", _))

    for(linker, $$list(QMAKE_LINK QMAKE_LIB)) {
        $$linker = $$_cuda_echoPrefix($$eval($$linker)) $(CUDA_TOOL) link $$_cuda_withoutEcho($$eval($$linker))
        export($$linker)
    }
    for(steps, $$list(QMAKE_PRE_LINK QMAKE_POST_LINK)): !isEmpty($$steps) {
        text = $$join($$steps, " ")
        $$steps = $$replace(text, "(^|\\n\\t)(?=\\s*\\S)", "\\1$(CUDA_SKIP) ")
    }
    _cuda_addLinkStep(PRE, @$(CUDA_TOOL) before-link)
    _cuda_addLinkStep(POST, @$(CUDA_TOOL) after-link)
    _cuda_addLine("$$stamp:$$escape_expand(\\n\\t)@$(CUDA_SKIP) type nul >$$stamp")
    PRE_TARGETDEPS += $$_cuda_stateOfPass().link
    !staticlib: PRE_TARGETDEPS *= $$_cuda_archives
    export(PRE_TARGETDEPS)
    return(true)
}

# Visual Studio follows the headers and the flags of C and C++ sources itself.
defineTest(_cuda_trackProject) {
    _cuda_describeProject()
    _cuda_addToManifest(programs, $$_cuda_quote($$_cuda_host))
    _cuda_isVisualStudio(): return(true)
    _cuda_addToManifest(sources, $(SOURCES))
    _cuda_trackLanguage(C, CC)
    _cuda_trackLanguage(CXX, CXX)
    _cuda_trackSourcesWithoutPrecompiledHeader()
    _cuda_trackMoc()
    _cuda_trackLink()
    return(true)
}

defineReplace(_cuda_headersOf) {
    return($$join(_cuda_rule_headers.$$_cuda_flatName($$1), ;))
}

# Visual Studio cannot ask the tool, and qmake scans nothing for it. Its steps have no order, so each
# sees to the tool.   1: the rule   2: its command
defineTest(_cuda_trackCustomBuildStep) {
    $${1}.commands = $$_cuda_commandLines("$$_cuda_prepareToolCommand()" "if errorlevel 1 exit /b 1" $$_cuda_expanded($$2))
    $${1}.depends += $$_cuda_stateOfPass().manifest $$_cuda_optionsFiles()
    !contains($${1}.CONFIG, combine): $${1}.depends += ${QMAKE_FUNC_FILE_IN__cuda_headersOf}
    for(source, $$eval($${1}.input)) {
        headers = _cuda_rule_headers.$$_cuda_flatName($$source)
        $$headers = $$_cuda_includedFiles($$source) $$_cuda_nvcc
        export($$headers)
    }
    for(member, $$list(depends commands)): export($${1}.$$member)
    return(true)
}

# Has the tool check the outputs of the rule $$1, called $$2, whose command is $$3.
defineTest(_cuda_trackDependencies) {
    _cuda_trackRule($$1, $$2, $$3)
    _cuda_isVisualStudio(): _cuda_trackCustomBuildStep($$1, $$3)
    return(true)
}

# Comes after every rule.
defineTest(_cuda_finishMakefile) {
    _cuda_isVisualStudio() {
        _cuda_makefileBuilds(): _cuda_writeManifest()
        return(true)
    }
    _cuda_makefileBuilds(): _cuda_addToManifest(outputs, $(OBJECTS) $$_cuda_trackedOutputs())
    !build_pass: _cuda_watchConfiguration()
    # What a stale output waits for.
    _cuda_addLine("cuda_headers: $$_cuda_targetName($$_cuda_headerGenerators())")
    _cuda_addManifestLines()
    return(true)
}
