# CONFIG += cuda_live in an emulated build.
# Reads: _cuda_host, _cuda_host_arguments, _cuda_incdirs, _cuda_file_prefix, _cuda_archives.
# Sets: QMAKE_CXXFLAGS, QMAKE_EXTRA_COMPILERS.

cuda_emulation_sanitize|sanitizer|gcov|contains(QMAKE_CXXFLAGS, "--coverage|-fprofile-arcs|-fsanitize=.*"): \
    _cuda_error("An emulated cuda_live build can have no sanitizer and no coverage: those do not follow \
        reloaded code. Build without one of the two.")

# Device code is also linked as a shared library.
QMAKE_CXXFLAGS *= -fPIC
_cuda_live_headers = $$_cuda_kitPath(src/emulator/include/frontend) $$_cuda_incdirs
_cuda_linkLiveRuntime(emulated, $$replace(_cuda_live_headers, "^(.)", "-I\\1"))

# Separable device code is reloaded as a whole, so it needs the device link that it has on a GPU.
!cuda_rdc|if(staticlib:!cuda_self_contained): return()

_cuda_live_sources = $$CUDA_SOURCES $$_cuda_mocSources()
for(_cuda_live_source, _cuda_live_sources): _cuda_live_objects += $$_cuda_objectOf($$_cuda_live_source)
_cuda_live_libraries = $(LIBS)
staticlib: _cuda_live_libraries = $$_cuda_quote($$_cuda_archives)

_cuda_rule_project = $$_PRO_FILE_
_cuda_rule_dlink.name = CUDA device link
_cuda_rule_dlink.input = _cuda_rule_project
_cuda_rule_dlink.output = $$_cuda_file_prefix-dlink$$first(QMAKE_EXT_OBJ)
_cuda_rule_dlink.depends = $$_cuda_live_objects $$_cuda_stateOfPass().emulator
_cuda_rule_dlink.CONFIG = combine explicit_dependencies no_dependencies
_cuda_finishRule(dlink, $(CUDA_TOOL) live-link $(CUDA_EMULATOR) $$_cuda_files() $$_cuda_quote($$_cuda_live_objects) \
                        $$_cuda_live_libraries -- $$_cuda_quote($$_cuda_host) $$_cuda_host_arguments, linking device code)
