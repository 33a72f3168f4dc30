# Lets CUDA sources and headers declare a QObject.
# Reads: Qt's rules for moc.
# Sets: QMAKE_EXTRA_COMPILERS, HEADERS.

# A copy of one of Qt's rules.   1: its name   2: the copy's name   3: the variable that lists its input
defineTest(_cuda_copyMocRule) {
    rule = _cuda_rule_$$2
    $${rule}.input = $$3
    for(member, $$list(name output commands depends)): $${rule}.$$member = $$eval($${1}.$$member)
    for(member, $$list(name output commands depends input)): export($${rule}.$$member)
    QMAKE_EXTRA_COMPILERS += $$rule
    export(QMAKE_EXTRA_COMPILERS)
    return(true)
}

defineReplace(_cuda_mocSourceOf) {
    name = $$basename(1)
    name = $$replace(name, "\\.[^.]*$", )
    return($$clean_path($$MOC_DIR/$$QMAKE_H_MOD_MOC$$name$$first(QMAKE_EXT_CPP)))
}

# moc includes a header only if its suffix starts with "h", and a .cuh may be more than a C++ compiler
# can read. So nvcc compiles what moc makes of one, unless a source includes that itself.
defineTest(_cuda_takeMocHeaders) {
    headers = $$find(HEADERS, "\\.(cuh|cuinc|curnel|CUH)$")
    included =
    for(header, headers) {
        file = $$_cuda_locate($$header)
        lines = $$cat($$first(file), lines)
        !contains(lines, "(?!\\s*(//|/?\\*)).*\\bQ_(OBJECT|GADGET|NAMESPACE)(_EXPORT)?\\b.*"): next()

        isEmpty(included): included = / $$_cuda_includedNames($$_cuda_locate($$SOURCES) $$CUDA_SOURCES)
        output = $$_cuda_mocSourceOf($$header)
        contains(included, $$re_escape($$basename(output))): next()
        _cuda_rule_moc_headers += $$header
        HEADERS -= $$header
        for(name, $$list(_cuda_rule_moc_headers HEADERS)): export($$name)
    }
    return(true)
}

defineReplace(_cuda_mocInclude) {
    return($$shell_quote($$absolute_path($$1, $$OUT_PWD)))
}

# The CUDA sources that moc will write.
defineReplace(_cuda_mocSources) {
    sources =
    for(header, _cuda_rule_moc_headers): sources += $$_cuda_mocSourceOf($$header)
    return($$sources)
}

isEmpty(moc_source.commands)|isEmpty(CUDA_SOURCES): return()

_cuda_rule_moc_sources = $$CUDA_SOURCES
_cuda_copyMocRule(moc_source, moc, _cuda_rule_moc_sources)
_cuda_rule_moc.CONFIG = no_link moc_verify no_dependencies

_cuda_takeMocHeaders()
!isEmpty(_cuda_rule_moc_headers) {
    _cuda_copyMocRule(moc_header, moc_cuh, _cuda_rule_moc_headers)
    _cuda_rule_moc_cuh.commands += -f ${QMAKE_FUNC__cuda_mocInclude}
    _cuda_rule_moc_cuh.variable_out = CUDA_SOURCES
}
