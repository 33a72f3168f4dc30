# The parts of cuda-tool's rule of staleness that are the same in each generator.
# Reads: Qt's rule for moc's macros.
# Sets: the steps around the link.

# Has the tool check files that are not among the OBJECTS.
defineTest(_cuda_trackOutputs) {
    _cuda_outputs += $$_cuda_variableText($$_cuda_targetName($$1))
    export(_cuda_outputs)
    return(true)
}

defineReplace(_cuda_trackedOutputs) {
    return($$_cuda_outputs)
}

# A file that is written again whenever the command $$2 of the rule $$1 has changed.
defineReplace(_cuda_trackedStamp) {
    stamp = $$_cuda_stateOfPass().$$1
    _cuda_addToManifest(command:$$1, $$2)
    _cuda_trackOutputs($$stamp)
    return($$stamp)
}

# Tells the tool of the rule $$1, called $$2, whose command is $$3.
defineTest(_cuda_trackRule) {
    command = $$3
    command -= $$_cuda_files()
    _cuda_addToManifest(command:$$2, $$command)
    contains($${1}.CONFIG, no_link): \
        for(source, $$eval($${1}.input)): _cuda_trackOutputs($$_cuda_outputOf($$source, $$2))
    $${1}.clean = ${QMAKE_FILE_OUT}
    equals(2, object): $${1}.clean += ${QMAKE_FILE_OUT}.kept
    export($${1}.clean)
    return(true)
}

# What moc writes depends on the flags too.
defineTest(_cuda_trackMoc) {
    isEmpty(moc_predefs.commands): return(true)
    stamp = $$_cuda_trackedStamp(moc, $(CUDA_PLAIN_CXX) $(CXXFLAGS) $(INCPATH))
    _cuda_addLine("$$_cuda_targetName($$stamp):$$escape_expand(\\n\\t)@$(CUDA_TOOL) stamp moc $@")
    moc_predefs.depends += $$stamp
    export(moc_predefs.depends)
    return(true)
}

# Generators run by dates. A stamp has the record of their inputs, so that the tool notices an older file
# in the place of one. qmake may have spelled its path in either way.
defineTest(_cuda_trackGeneratorInputs) {
    inputs = $$_cuda_generatorInputs()
    isEmpty(inputs): return(true)
    for(input, inputs): _cuda_addPathsToManifest(inputs:generators, $$input $$relative_path($$input, $$OUT_PWD))
    stamp = $$_cuda_trackedStamp(generators)
    _cuda_addLine("$$stamp: $(OBJECTS) ; @$(CUDA_TOOL) stamp generators $@")
    PRE_TARGETDEPS += $$stamp
    export(PRE_TARGETDEPS)
    return(true)
}

# Runs a command before the link (PRE) or after it (POST), and after the project's own.
defineTest(_cuda_addLinkStep) {
    steps = QMAKE_$${1}_LINK
    !isEmpty($$steps): $$steps += $$escape_expand(\\n\\t)
    $$steps += $$2
    export($$steps)
    return(true)
}

# The variables of the environment that reach the compilers, or that the project's flags name.
defineReplace(_cuda_buildVariables) {
    names = CUDA_SEARCH_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH COMPILER_PATH GCC_EXEC_PREFIX \
            CCC_OVERRIDE_OPTIONS LIBRARY_PATH LD_RUN_PATH NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN
    msvc: names = CL _CL_ INCLUDE LINK _LINK_ LIB NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN
    lists = QMAKE_CC QMAKE_CXX QMAKE_LINK QMAKE_CFLAGS QMAKE_CXXFLAGS QMAKE_LFLAGS DEFINES INCLUDEPATH LIBS \
            QMAKE_LIBDIR NVCCFLAGS NVCCFLAGS_DEBUG NVCCFLAGS_RELEASE NVCC_OPTIONS
    for(list, lists): names *= $$_cuda_makeVariablesIn($$eval($$list))
    return($$names)
}
