# The targets cuda-report, cuda-ptx, cuda-sass, cuda-sanitize and cuda-profile. src/insight does the work.
# Reads: _cuda_root, _cuda_real, _cuda_virtual, _cuda_host_arguments.
# Sets: QMAKE_EXTRA_TARGETS, QMAKE_DISTCLEAN; in the Makefile, CUDA_INSIGHT.

msvc|qtc_run: return()
include(../generators/gnumake/quoting.pri)

# A project's own target of that name stays.   1: the target   2: its command   3: what it depends on
defineTest(_cuda_addPhonyTarget) {
    for(own, $$list($$find(QMAKE_EXTRA_TARGETS, "^(?!_cuda_)"))): \
        equals(own, $$1)|equals($${own}.target, $$1): return(true)
    rule = _cuda_rule_insight_$$replace(1, -, __)
    $${rule}.target = $$1
    $${rule}.commands = $$2
    $${rule}.depends = $$3
    $${rule}.CONFIG = phony
    QMAKE_EXTRA_TARGETS += $$rule
    for(member, $$list(target commands depends CONFIG)): export($${rule}.$$member)
    export(QMAKE_EXTRA_TARGETS)
    return(true)
}

# Subprojects are asked by a second name. One that has an answer makes a file; if none does, that is an error.
defineTest(_cuda_addInsightAtTop) {
    _cuda_addRecursiveTarget(cuda_$$1)
    missing = "no project here has a CUDA kernel"
    contains(1, ptx|sass): missing = "no project here has that FILE as a CUDA source, or device code from it"
    contains(1, sanitize|profile) {
        missing = "no project here that uses qmake-cuda is a program"
        depends = first
    }
    file = "\"\$\$PWD/.qmake.cuda-answered-\$\$\$\$\""
    complaint = echo $$_cuda_quote("$$_PRO_FILE_:1:1: error: cuda-$$1: $${missing}.") >&2 && false
    equals(1, report): complaint = echo $$_cuda_quote("$$_PRO_FILE_ has no kernels.")
    command = "@CUDA_ANSWERED=$$file; export CUDA_ANSWERED; trap 'rm -f \"\$\$CUDA_ANSWERED\"' EXIT;" \
              "$(MAKE) --no-print-directory -f $(MAKEFILE) cuda_$$1 &&" \
              "{ test -f \"\$\$CUDA_ANSWERED\" || { $$complaint; }; }"
    _cuda_addPhonyTarget(cuda-$$1, $$command, $$depends)
    return(true)
}

# Tells cuda-insight, and other projects of the tree, how the sources are compiled.
defineReplace(_cuda_describeSources) {
    embedded = $$CUDA_PTX_SOURCES $$CUDA_CUBIN_SOURCES $$CUDA_FATBIN_SOURCES $$CUDA_OPTIXIR_SOURCES
    compile = --:compile $(CUDA_COMPILE) --:host-flags $$_cuda_host_arguments $(CUDA_QTFLAGS) $(CXXFLAGS) $(INCPATH) \
              --:nvcc $(NVCC) $(NVCCFLAGS) --:architecture-flags $(CUDA_ARCHFLAGS) \
              --:config $$_cuda_captures($$unique(CONFIG), "cuda_(rdc|lto|clang)")
    cuda_clang: compile += --:clang-flags $(CUDA_CLANGFLAGS)
    _cuda_addToManifest(command:analysis, $$compile)
    equals(TEMPLATE, lib) {
        _cuda_addPathsToManifest(library-name, $$basename(TARGET))
        _cuda_addPathsToManifest(library-toolkit, $$_cuda_root)
        _cuda_addToManifest(library-makefile, $(MAKEFILE))
        _cuda_addToManifest(library-configuration, $$_cuda_configuration())
    }
    return(--:sources $$_cuda_quote($$CUDA_SOURCES) --:embedded $$_cuda_quote($$embedded) \
           --:real $$_cuda_real --:virtual $$_cuda_virtual --:toolkit $$_cuda_quote($$_cuda_root) \
           --:folder $$_cuda_stateOfPass().insight --:tool $(CUDA_TOOL) $$compile)
}

defineReplace(_cuda_generatedSources) {
    generated =
    for(source, CUDA_SOURCES): !contains(source, "/.*")|!exists($$source): \
        generated += $$relative_path($$absolute_path($$source, $$OUT_PWD), $$OUT_PWD)
    return($$generated)
}

defineReplace(_cuda_configuration) {
    CONFIG(debug, debug|release): return(debug)
    return(release)
}

defineTest(_cuda_addInsightTargets) {
    tree = $$dirname(_QMAKE_STASH_)
    isEmpty(tree): tree = $$OUT_PWD
    compiler = cc
    defined(_cuda_toolCompiler, replace): compiler = $$_cuda_toolCompiler()
    run = sh $$_cuda_quote($$_cuda_kitPath(src/insight/run.sh) $$_cuda_kitPath(.) $$tree $$compiler) \
          --:project $$_cuda_quote($$_PRO_FILE_) --:configuration $$_cuda_configuration() --:libraries $(LIBS)
    equals(TEMPLATE, app) {
        run += --:program $(TARGET)
        QMAKE_DISTCLEAN += $$basename(TARGET).trace.json
        export(QMAKE_DISTCLEAN)
    }
    # An application with no CUDA source of its own may link a library that has some.
    !isEmpty(_cuda_real)|!isEmpty(_cuda_virtual) {
        _cuda_setVariable(CUDA_INSIGHT, $$run $$_cuda_describeSources())
        run = $(CUDA_JOB_SLOTS)$(CUDA_INSIGHT)
        depends = $(CUDA_PROGRAM) $$_cuda_stateOfPass().headers $$_cuda_generatedSources()
        _cuda_addPhonyTarget(cuda_modules, @$$run --:command modules $(CUDA_GPU), $$depends)
    }
    _cuda_addPhonyTarget(cuda-report, @$$run --:command report, $$depends)
    for(name, $$list(ptx sass)): \
        _cuda_addPhonyTarget(cuda-$$name, @$$run --:command $$name $$_cuda_givenToMake(FILE LINE), $$depends)
    for(name, $$list(sanitize profile)): \
        _cuda_addPhonyTarget(cuda-$$name, @$$run --:command $$name $$_cuda_givenToMake(TOOL) $(ARGS), first $$depends)
    return(true)
}

# A word for each variable, as make's command line has it. The environment may use such names for other things.
defineReplace(_cuda_givenToMake) {
    words =
    for(name, 1): words += "\"$(if $(filter command,$(origin $$name)),\$\$$$name)\""
    return($$words)
}

defineTest(_cuda_refuseInsight) {
    advice = "Make it in a build without cuda_emulation"
    contains(1, report|ptx|sass): advice = "$$advice, which needs no GPU either"
    equals(1, sanitize): advice = "$$advice, or check this one with CONFIG += cuda_emulation_sanitize"
    text = "$$_PRO_FILE_:1:1: error: cuda-$$1 is about a GPU's code, and this build is emulated. $${advice}."
    _cuda_addPhonyTarget(cuda-$$1, @echo $$_cuda_quote($$text) >&2 && false)
    return(true)
}

_cuda_insights = report ptx sass sanitize profile
equals(TEMPLATE, subdirs) {
    for(_cuda_insight, _cuda_insights): _cuda_addInsightAtTop($$_cuda_insight)
    return()
}
!_cuda_hasDeviceCode():if(!equals(TEMPLATE, app)|isEmpty(LIBS):isEmpty(LIBS_PRIVATE):isEmpty(CUDA_LIBS)): return()

cuda_emulation {
    for(_cuda_insight, _cuda_insights): _cuda_refuseInsight($$_cuda_insight)
} else: !build_pass:!isEmpty(BUILDS) {
    # As with plain "make", the first pass alone.
    for(_cuda_insight, _cuda_insights): _cuda_addPhonyTarget(cuda-$$_cuda_insight, \
        @$(MAKE) --no-print-directory -f $(MAKEFILE).$$eval($${first(BUILDS)}.name) $@)
} else {
    _cuda_addInsightTargets()
}
for(_cuda_insight, _cuda_insights): _cuda_addPhonyTarget(cuda_$$_cuda_insight, , cuda-$$_cuda_insight)
