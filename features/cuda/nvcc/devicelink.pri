# The device link of a cuda_rdc build: one object that joins the device code of the project's own
# objects and of its static libraries. A static library leaves this to its users, since device
# calls cannot cross from one device link to another.
# Reads: _cuda_root, _cuda_incdirs, _cuda_file_prefix.
# Sets: QMAKE_EXTRA_COMPILERS.

!cuda_rdc|if(staticlib:!cuda_self_contained): return()

_cuda_linked_sources = $$CUDA_SOURCES $$_cuda_mocSources()
for(_cuda_source, _cuda_linked_sources): _cuda_objects += $$_cuda_objectOf($$_cuda_source)

# libcudadevrt is among the libraries already, and would be defined twice.
_cuda_link_flags = -dlink -cudadevrt=none $(CUDA_ARCHFLAGS) $(NVCCFLAGS)
_cuda_isCross(): _cuda_link_flags += $$_cuda_quote($$replace(_cuda_incdirs, "^(.)", "-I\\1"))
cuda_lto {
    _cuda_link_flags += -dlto
    # The wheels have the optimiser, but not where nvlink looks for it.
    !exists($$_cuda_root/nvvm/lib64): _cuda_misplaced_nvvm = $$files($$_cuda_root/lib/libnvvm.so.*)
}

_cuda_link_libraries = $$replace(QMAKE_LIBDIR, "^(.)", "-L\\1") $$LIBS $$LIBS_PRIVATE

# There may be no source, and nvlink's errors need a file to point at, so the input is the project.
_cuda_rule_project = $$_PRO_FILE_
_cuda_rule_dlink.name = CUDA device link
_cuda_rule_dlink.input = _cuda_rule_project
_cuda_rule_dlink.output = $$_cuda_file_prefix-dlink$$first(QMAKE_EXT_OBJ)
_cuda_rule_dlink.depends = $$_cuda_objects
_cuda_rule_dlink.CONFIG = combine explicit_dependencies no_dependencies
_cuda_finishRule(dlink, $$_cuda_deviceLinkCommand(_cuda_rule_dlink, $$_cuda_link_flags $$_cuda_quote($$_cuda_objects), \
                                                  $$_cuda_link_libraries, $$first(_cuda_misplaced_nvvm)), \
                 linking device code)
