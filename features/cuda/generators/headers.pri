# Finds what generates headers for CUDA sources. A source's headers are known only after its first
# compilation, so these targets must come before it.
# Reads: QMAKE_EXTRA_COMPILERS, QMAKE_EXTRA_TARGETS, PRE_TARGETDEPS.
# Sets: nothing.

# Whether a CUDA source includes a file whose name matches. Most projects never need the scan.
defineTest(_cuda_isIncluded) {
    isEmpty(_cuda_included_names) {
        _cuda_included_names = / $$_cuda_includedNames($$CUDA_SOURCES $$_cuda_embeddedSources())
        export(_cuda_included_names)
    }
    contains(_cuda_included_names, $$1): return(true)
    return(false)
}

defineTest(_cuda_followsObjects) {
    needs = $$eval($${1}.depends) $$eval($${1}.input)
    contains(needs, ".*\\b(OBJECTS|TARGET)\\b.*|.*\\.(o|obj)|all|first"): return(true)
    return(false)
}

defineTest(_cuda_compilerMakesHeaders) {
    isEmpty($${1}.commands)|_cuda_followsObjects($$1): return(false)
    output = $$basename($${1}.output)
    contains(output, ".*\\.(o|obj)"): return(false)
    contains(output, ".*\\.(h|hh|hpp|hxx|cuh|inc|moc)"): return(true)

    inputs =
    for(variable, $${1}.input): inputs += $$eval($$variable)
    isEmpty(inputs)|contains(1, "_cuda_.*"): return(false)
    # The link waits for these in any case.
    contains($${1}.CONFIG, target_predeps)|contains($${1}.variable_out, HEADERS): return(true)
    contains($${1}.variable_out, "\\w*SOURCES")|!contains(output, ".*\\.\\w+"): return(false)
    isEmpty($${1}.variable_out):!contains($${1}.CONFIG, no_link): return(false)

    pattern = $$replace(output, "\\$\\{\\w+\\}", /)
    pattern = $$re_escape($$pattern)
    _cuda_isIncluded($$replace(pattern, "\\\\?/", ".*")): return(true)
    return(false)
}

# 1: the entry of QMAKE_EXTRA_TARGETS   2: the target's name
defineTest(_cuda_targetMakesHeaders) {
    isEmpty($${1}.commands):isEmpty($${1}.depends): return(false)
    contains(1, "_cuda_.*")|_cuda_followsObjects($$1): return(false)
    contains(PRE_TARGETDEPS, $$re_escape($$2)): return(true)
    name = $$basename(2)
    contains(name, ".+\\.\\w+"):_cuda_isIncluded($$re_escape($$name)): return(true)
    return(false)
}

# What uic, rcc and the project's own compilers make parts of the program from.
defineReplace(_cuda_generatorInputs) {
    inputs =
    for(compiler, $$list($$find(QMAKE_EXTRA_COMPILERS, "^(?!moc|_cuda_)"))) {
        contains($${compiler}.CONFIG, no_link):isEmpty($${compiler}.variable_out) \
                :!_cuda_compilerMakesHeaders($$compiler): next()
        for(variable, $${compiler}.input): inputs += $$eval($$variable)
    }
    inputs = $$_cuda_existing($$_cuda_locate($$inputs))
    lists = $$find(inputs, "\\.qrc$")
    for(list, lists) {
        names = $$_cuda_captures($$cat($$list, lines), ".*>([^<>]+)</file>.*")
        for(name, names): inputs += $$absolute_path($$name, $$dirname(list))
    }
    return($$inputs)
}

# Patterns for the names of what uic and moc write.
defineReplace(_cuda_generatedByQt) {
    return($$join(QMAKE_MOD_UIC, , , *) $$join(QMAKE_H_MOD_MOC, , , *) $$join(QMAKE_EXT_CPP_MOC, , *))
}

# Whether any rule but Qt's and qmake-cuda's own may write a file that a source includes.
defineTest(_cuda_hasOwnGenerators) {
    for(compiler, $$list($$find(QMAKE_EXTRA_COMPILERS, "^(?!moc_|_cuda_|uic$|rcc$)"))): \
        for(variable, $${compiler}.input): !isEmpty($$variable): return(true)
    for(entry, $$list($$find(QMAKE_EXTRA_TARGETS, "^(?!_cuda_|(check|benchmark|mocables|mocclean)$)"))): return(true)
    return(false)
}

defineReplace(_cuda_headerGenerators) {
    targets =
    for(compiler, QMAKE_EXTRA_COMPILERS): \
        _cuda_compilerMakesHeaders($$compiler): targets += compiler_$${compiler}_make_all
    for(entry, QMAKE_EXTRA_TARGETS) {
        name = $$join($${entry}.target, " ")
        isEmpty(name): name = $$entry
        _cuda_targetMakesHeaders($$entry, $$name): targets += $$name
    }
    return($$targets)
}
