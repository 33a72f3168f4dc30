# "make cuda-clangd", which writes .clangd and compile_commands.json for editors other than Qt Creator.
# Reads: _cuda_standard, CUDA_SOURCES, SOURCES.
# Sets: QMAKE_EXTRA_TARGETS.

defineReplace(_cuda_clangdRecipe) {
    dirs = $$_cuda_modelDirs()
    defines = $$_cuda_modelDefines()
    flags = $$join(_cuda_standard, , -std=) -I$$_cuda_modelHeaders() \
            $$replace(dirs, "^(.)", "-isystem\\1") $$replace(defines, "^(.)", "-D\\1")
    settings = $$_cuda_clangdCommand(_cuda_rule_clangd, $$_PRO_FILE_PWD_/.clangd, $$flags)

    top = $$dirname(_QMAKE_STASH_)
    isEmpty(top): top = $$OUT_PWD
    cxx_sources = $$_cuda_locate($$SOURCES)
    c_sources = $$find(cxx_sources, "\\.c$")
    cxx_sources -= $$c_sources
    cuda_flags = $$flags $$_cuda_modelFlags() -xcuda
    msvc: cuda_flags ~= s,^-isystem,-I,g
    return($$settings -- $$_cuda_quote($$top) \
           $$_cuda_quote($$c_sources) -- $(CC) $(CFLAGS) $(INCPATH) -- \
           $$_cuda_quote($$cxx_sources) -- $(CXX) $(CXXFLAGS) $(INCPATH) -- \
           $$_cuda_quote($$CUDA_SOURCES $$_cuda_embeddedSources()) -- $(CXX) $(CXXFLAGS) $(INCPATH) $$_cuda_quote($$cuda_flags))
}

_cuda_rule_clangd.target = cuda-clangd
_cuda_makefileBuilds() {
    _cuda_rule_clangd.commands = @$$_cuda_clangdRecipe()
    _cuda_rule_clangd.CONFIG = phony
} else {
    # Only the Makefile of a build pass has the flags. The first is the one that plain make runs.
    _cuda_rule_clangd.CONFIG = phony recursive
    _cuda_rule_clangd.recurse = $$first(BUILDS)
}
QMAKE_EXTRA_TARGETS += _cuda_rule_clangd
