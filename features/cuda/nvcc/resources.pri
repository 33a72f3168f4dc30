# Compiles CUDA_PTX_SOURCES and its kin, and embeds the results as Qt resources.

isEmpty(_cuda_embedded): return()
isEmpty(rcc.commands): \
    _cuda_error("PTX, cubin, fatbin and OptiX-IR files are embedded as Qt resources, which need QtCore. \
        Remove 'CONFIG -= qt' and add 'QT += core'.")
!isEmpty(CUDA_CUBIN_SOURCES):!count(_cuda_archs, 1): \
    _cuda_error("A cubin is for exactly one architecture, and this build has $$join(_cuda_archs, ", "). \
        Set CUDA_ARCH to one of them, or list the files in CUDA_FATBIN_SOURCES.")

defineReplace(_cuda_xml) {
    text = $$replace(1, &, "&amp;")
    text = $$replace(text, <, "&lt;")
    return($$replace(text, \", "&quot;"))
}

_cuda_PTX_flags = -ptx -arch=compute_$$first(_cuda_archs)
_cuda_OPTIXIR_flags = -optix-ir -arch=compute_$$first(_cuda_archs)
_cuda_CUBIN_flags = -cubin -arch=sm_$$first(_cuda_archs)
_cuda_FATBIN_flags = -fatbin $(CUDA_ARCHFLAGS)

for(_cuda_form, _cuda_forms) {
    isEmpty(CUDA_$${_cuda_form}_SOURCES): next()
    _cuda_suffix = .$$lower($$_cuda_form)
    _cuda_addCompiler($$lower($$_cuda_form), CUDA_$${_cuda_form}_SOURCES, $$_cuda_suffix, \
                      $$_cuda_compileCommand($$eval(_cuda_$${_cuda_form}_flags)))

    for(_cuda_source, CUDA_$${_cuda_form}_SOURCES) {
        _cuda_alias = $$relative_path($$_cuda_source, $$_PRO_FILE_PWD_)
        _cuda_alias = $$replace(_cuda_alias, "^(\\.\\./)+|\\.[^./]*$", )$$_cuda_suffix
        contains(_cuda_aliases, $$re_escape($$_cuda_alias)): \
            _cuda_error("Two files in CUDA_$${_cuda_form}_SOURCES would become the resource $${_cuda_alias}. \
                Rename $${_cuda_source}.")
        _cuda_aliases += $$_cuda_alias
        _cuda_output = $$_cuda_flatName($$_cuda_source)$$_cuda_suffix
        _cuda_entries += "<file alias=\"$$_cuda_xml($$_cuda_alias)\">$$_cuda_xml($$_cuda_output)</file>"
    }
}

build_pass|isEmpty(BUILDS) {
    isEmpty(CUDA_RESOURCE_PREFIX): CUDA_RESOURCE_PREFIX = /cuda
    _cuda_qrc = $$absolute_path($${_cuda_file_prefix}.qrc, $$OUT_PWD)
    _cuda_entries = "<RCC><qresource prefix=\"$$_cuda_xml($$CUDA_RESOURCE_PREFIX)\">" $$_cuda_entries "</qresource></RCC>"
    write_file($$_cuda_qrc, _cuda_entries)|error()
    RESOURCES += $$_cuda_qrc
    QMAKE_DISTCLEAN += $${_cuda_file_prefix}.qrc
}
