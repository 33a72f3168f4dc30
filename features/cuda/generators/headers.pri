# The headers that the build generates for CUDA sources.
# Reads and sets: QMAKE_EXTRA_COMPILERS.

# A source's headers are known only after its first compilation, so these targets come before it.
defineReplace(_cuda_headerGenerators) {
    targets =
    for(compiler, QMAKE_EXTRA_COMPILERS): \
        !isEmpty($${compiler}.commands):contains($${compiler}.output, ".*\\.(h|hh|hpp|hxx|cuh|inc|moc)"): \
            targets += compiler_$${compiler}_make_all
    return($$targets)
}

# A CUDA source can declare a QObject and include its .moc file, like a .cpp.
!isEmpty(moc_source.commands):!isEmpty(CUDA_SOURCES) {
    for(_cuda_member, $$list(name output commands depends)): \
        _cuda_rule_moc.$$_cuda_member = $$eval(moc_source.$$_cuda_member)
    _cuda_rule_moc.input = CUDA_SOURCES
    _cuda_rule_moc.CONFIG = no_link moc_verify no_dependencies
    QMAKE_EXTRA_COMPILERS += _cuda_rule_moc
}
