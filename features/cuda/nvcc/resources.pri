# Compiles the PTX, cubin, fatbin and OptiX-IR lists, and embeds the results as Qt resources.
# Reads: those lists, CUDA_RESOURCE_PREFIX, _cuda_file_prefix.
# Sets: RESOURCES.

defineReplace(_cuda_xml) {
    text = $$replace(1, &, "&amp;")
    text = $$replace(text, <, "&lt;")
    return($$replace(text, \", "&quot;"))
}

defineReplace(_cuda_formFlags) {
    archs = $$_cuda_architectures()
    equals(1, cubin):!count(archs, 1): \
        _cuda_error("A cubin is for exactly one architecture, and this build has $$join(archs, ", "). \
            Set CUDA_ARCH to one of them, or list the files in CUDA_FATBIN_SOURCES.")
    flags.ptx = -ptx -arch=compute_$$first(archs)
    flags.optixir = -optix-ir -arch=compute_$$first(archs)
    flags.cubin = -cubin -arch=sm_$$first(archs)
    flags.fatbin = -fatbin $(CUDA_ARCHFLAGS)
    return($$eval(flags.$$1))
}

# The lines of the .qrc for the form $$1, whose sources are in the variable $$2.
defineReplace(_cuda_resourceEntries) {
    aliases =
    entries =
    for(source, $$2) {
        alias = $$relative_path($$source, $$_PRO_FILE_PWD_)
        alias = $$replace(alias, "^(\\.\\./)+|\\.[^./]*$", ).$$1
        contains(aliases, $$re_escape($$alias)): \
            _cuda_error("Two files in $$2 would become the resource $${alias}. Rename $${source}.")
        aliases += $$alias
        entries += "<file alias=\"$$_cuda_xml($$alias)\">$$_cuda_xml($$_cuda_flatName($$source).$$1)</file>"
    }
    return($$entries)
}

for(_cuda_upper_form, $$list($$_cuda_embeddedForms())) {
    _cuda_kind = $$lower($$_cuda_upper_form)
    _cuda_input = CUDA_$${_cuda_upper_form}_SOURCES
    isEmpty($$_cuda_input): next()
    _cuda_addCompiler($$_cuda_kind, $$_cuda_input, $$_cuda_compileCommand($$_cuda_formFlags($$_cuda_kind)))
    _cuda_entries += $$_cuda_resourceEntries($$_cuda_kind, $$_cuda_input)
}

isEmpty(_cuda_entries): return()
isEmpty(rcc.commands): \
    _cuda_error("PTX, cubin, fatbin and OptiX-IR files are embedded as Qt resources, which need QtCore. \
        Remove 'CONFIG -= qt' and add 'QT += core'.")

build_pass|isEmpty(BUILDS) {
    isEmpty(CUDA_RESOURCE_PREFIX): CUDA_RESOURCE_PREFIX = /cuda
    _cuda_qrc = $$absolute_path($${_cuda_file_prefix}.qrc, $$OUT_PWD)
    _cuda_entries = "<RCC><qresource prefix=\"$$_cuda_xml($$CUDA_RESOURCE_PREFIX)\">" $$_cuda_entries "</qresource></RCC>"
    write_file($$_cuda_qrc, _cuda_entries)|error()
    RESOURCES += $$_cuda_qrc
    QMAKE_DISTCLEAN += $${_cuda_file_prefix}.qrc
}
