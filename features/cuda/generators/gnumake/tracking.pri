# Puts every compilation and the link under cuda-tool's one rule of staleness.
# Reads: _cuda_host, _cuda_archives.
# Sets: PRE_TARGETDEPS, QMAKE_RUN_CC, QMAKE_RUN_CXX, the steps around the link.

# qmake names these after the TARGET. Returns the flags with which a source uses one.
#   1: C or CXX   2: the Makefile's variable for that compiler
defineReplace(_cuda_trackPrecompiledHeader) {
    !precompile_header|isEmpty(PRECOMPILED_HEADER): return()
    base = $$clean_path($$relative_path($$absolute_path($$first(PRECOMPILED_DIR), $$OUT_PWD), $$OUT_PWD)/$$TARGET)
    output = $$base$$QMAKE_PCH_OUTPUT_EXT/$$replace($$list($$lower($$1)), x, +)
    clang_pch_style: output = $$output$$QMAKE_PCH_OUTPUT_EXT
    _cuda_trackOutputs($$output)
    _cuda_addLine("$$_cuda_targetName($$output): private override $$2 = $(CUDA_$$2)")

    flags = $$eval(QMAKE_$${1}FLAGS_USE_PRECOMPILE)
    flags = $$replace(flags, "\\$\\{QMAKE_PCH_OUTPUT_BASE\\}", $$_cuda_quote($$base))
    flags = $$replace(flags, "\\$\\{QMAKE_PCH_OUTPUT\\}", $$_cuda_quote($$output))
    return($$flags)
}

# Has the tool run qmake's own command for each source of a language.   1: C or CXX   2: CC or CXX
defineTest(_cuda_trackLanguage) {
    prefix = $$_cuda_echoPrefix($$eval(QMAKE_$$2))
    _cuda_addLine("CUDA_PLAIN_$$2 := $($$2)")
    !isEmpty(prefix) {
        plain = $$_cuda_withoutEcho($$eval(QMAKE_$$2))
        _cuda_addLine("ifeq ($(origin $$2),file)")
        _cuda_addLine("CUDA_PLAIN_$$2 := $$plain")
        _cuda_addLine(endif)
    }
    _cuda_setVariable(CUDA_$$2, $$prefix $(CUDA_TOOL) host $$lower($$1) $(CUDA_PLAIN_$$2))

    precompiled = $$_cuda_trackPrecompiledHeader($$1, $$2)
    run = QMAKE_RUN_$$2
    isEmpty($$run): $$run = $($$2) -c $$precompiled $($${1}FLAGS) $(INCPATH) -o $obj $src
    command = $$replace($$run, "\\$\\($$2\\)", "$(CUDA_PLAIN_$$2)")
    !isEmpty(precompiled): command += $$_cuda_quote($$PRECOMPILED_HEADER)
    _cuda_addToManifest(command:$$lower($$1), $$command)
    _cuda_addToManifest(programs, $(CUDA_PLAIN_$$2))
    $$run = $$replace($$run, "^\\$\\($$2\\)", "$(CUDA_$$2)")
    export($$run)
    return(true)
}

# Qt's rule for NO_PCH_SOURCES.
defineTest(_cuda_trackSourcesWithoutPrecompiledHeader) {
    isEmpty(no_pch_compiler.commands): return(true)
    no_pch_compiler.commands = $(CUDA_CXX) -c $(CXXFLAGS) $(INCPATH) -o ${QMAKE_FILE_OUT} ${QMAKE_FILE_IN}
    export(no_pch_compiler.commands)
    return(true)
}

# qmake's own list of a source's headers may name one that is gone. That must not stop make, and
# the next one has qmake write the list again.
defineTest(_cuda_tolerateLostHeaders) {
    _cuda_addToManifest(configuration, $(CUDA_STATE).outdated)
    suffixes = $$QMAKE_EXT_H .cuh .cuinc .curnel .inl .inc .ipp .tpp .tcc .def
    for(suffix, $$list($$unique(suffixes))): _cuda_addLine("%$$suffix: ; $(if $(wildcard $@),,@touch $(CUDA_STATE).outdated)")
    return(true)
}

# qmake decides what the target is called, so a stamp stands for it.
defineTest(_cuda_trackLink) {
    stamp = $$_cuda_stateOfPass().link
    _cuda_makefileBuilds(): _cuda_addToManifest(link, $$stamp)
    _cuda_addToManifest(target, $(TARGET))
    steps = $$QMAKE_PRE_LINK $$QMAKE_POST_LINK
    steps = $$replace(steps, "[$\\s\\\\]", _)
    _cuda_addToManifest(command:link, $(LINK) $(AR) $(TARGET) $(LFLAGS) $(OBJECTS) $(LIBS) $$steps)
    _cuda_addLinkStep(PRE, @$(CUDA_TOOL) before-link $(LFLAGS) $(OBJECTS) $(LIBS))
    _cuda_addLinkStep(POST, @$(CUDA_TOOL) after-link)
    PRE_TARGETDEPS += $$stamp
    !staticlib: PRE_TARGETDEPS *= $$_cuda_archives
    export(PRE_TARGETDEPS)
    return(true)
}

defineTest(_cuda_trackProject) {
    _cuda_describeProject()
    _cuda_addToManifest(programs, $$_cuda_quote($$_cuda_host))
    _cuda_trackLanguage(C, CC)
    _cuda_trackLanguage(CXX, CXX)
    _cuda_trackSourcesWithoutPrecompiledHeader()
    _cuda_trackMoc()
    _cuda_trackGeneratorInputs()
    _cuda_tolerateLostHeaders()
    _cuda_addToManifest(sources, $(SOURCES))
    !_cuda_hasOwnGenerators(): _cuda_addToManifest(generated, $$_cuda_generatedByQt() *.a)
    _cuda_trackLink()
    _cuda_tracks_project = true
    export(_cuda_tracks_project)
    return(true)
}

# Has the tool check the outputs of the rule $$1, called $$2, whose command is $$3.
defineTest(_cuda_trackDependencies) {
    _cuda_trackRule($$1, $$2, $$3)
    $${1}.depends += $$_cuda_stateOfPass().headers
    $${1}.commands = $(CUDA_JOB_SLOTS) $$eval($${1}.commands)
    for(member, $$list(depends commands)): export($${1}.$$member)
    return(true)
}

# A source's headers are known only after its first compilation, so all that generates any comes first.
# For C and C++, qmake has found those that are not an extra compiler's.
defineTest(_cuda_generateHeadersFirst) {
    generators = $$_cuda_headerGenerators()
    _cuda_addLine("$$_cuda_stateOfPass().headers: | $(CUDA_PROGRAM) $$_cuda_targetName($$generators) ; @touch $@")
    compilers = $$find(generators, "^compiler_.*_make_all$")
    !isEmpty(compilers): _cuda_addLine("$(OBJECTS): | $$compilers")
    return(true)
}

# Comes after every rule.
defineTest(_cuda_finishMakefile) {
    !isEmpty(_cuda_tracks_project):_cuda_makefileBuilds() {
        _cuda_addLine("CUDA_OUTPUTS = $(OBJECTS) $$_cuda_trackedOutputs()")
        _cuda_addToManifest(outputs, $(CUDA_OUTPUTS))
    }
    _cuda_addManifestLines()
    isEmpty(_cuda_tracks_project): return(true)
    !build_pass: _cuda_watchConfiguration()
    _cuda_addLine("$(CUDA_OUTPUTS): $(CUDA_UNCHECKED) | $(CUDA_PROGRAM)")
    _cuda_addLine("$$_cuda_stateOfPass().link: $(CUDA_UNCHECKED) | $(CUDA_PROGRAM) ; @touch $@")
    _cuda_generateHeadersFirst()
    return(true)
}
