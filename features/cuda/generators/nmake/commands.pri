# The commands that run cuda-tool for CUDA sources, the device link, clangd and installing.
# Reads: _cuda_root, _cuda_version, _cuda_archives.
# Sets: what cuda_libraries installs; in the Makefile, CUDA_COMPILE.

# 1: the launcher, if any   2: the most threads that nvcc can use
defineTest(_cuda_prepareCompile) {
    _cuda_setVariable(CUDA_COMPILE, $(CUDA_TOOL) nvcc $$_cuda_nvccCommandOptions($$1, $$2) $(NVCC))
    return(true)
}

# The build runs in cl's environment already, and nvcc's own setting up takes seconds.
defineReplace(_cuda_environmentOption) {
    _cuda_userGives("-use-local-env|--use-local-env"): return()
    return(--use-local-env)
}

# The command that compiles a source with nvcc, given the options that differ between its outputs.
defineReplace(_cuda_compileCommand) {
    host_flags = $(CUDA_QTFLAGS) $(CXXFLAGS) $(INCPATH)
    # Since CUDA 13.2, Thrust and CUB refuse cl's traditional preprocessor.
    given = $$QMAKE_CXXFLAGS $$_cuda_userOptions()
    versionAtLeast(_cuda_version, 13.2):!contains(given, ".*[-/]Zc:preprocessor.*"): host_flags += -Zc:preprocessor
    return($(CUDA_COMPILE) $$_cuda_files() $$host_flags -- $$1 $$_cuda_environmentOption() $(NVCCFLAGS))
}

# The command for the device link. The tool looks for the libraries, which may not be built yet.
#   1: its rule   2: nvcc's options and the objects   3: the words of the link
defineReplace(_cuda_deviceLinkCommand) {
    command = $(CUDA_TOOL) device-link
    # The wheels have the optimiser, but not where nvlink looks for it.
    cuda_lto:!exists($$_cuda_root/nvvm/bin/x64) {
        nvvm = $$files($$_cuda_root/bin/x86_64/nvvm64*.dll)
        !isEmpty(nvvm): command += --nvvm $$_cuda_quote($$first(nvvm))
    }

    words = $$_cuda_fromBuild($$_cuda_archives) $$3
    prls = $$_cuda_prlFiles($$3)
    for(prl, prls): words += $$fromfile($$prl, QMAKE_PRL_LIBS)
    words = $$find(words, "^[^-]|^-[lL]")
    words = $$_cuda_quote($$replace(words, \", ))
    # Recipes leave an environment variable for make to expand.
    words = $$replace(words, "\\$(\\$\\()", "\\1")
    $${1}.depends += $$_cuda_archives
    export($${1}.depends)

    runtime = $$find(QMAKE_CXXFLAGS, "^[-/]M[DT]d?$")
    return($$command $$_cuda_files() $$unique(words) -- \
           $(NVCC) $$_cuda_environmentOption() $$join(runtime, ",", -Xcompiler=) $$2)
}

# The command that writes the file $$2 for clangd, with the flags $$3. $$1 is its rule.
defineReplace(_cuda_clangdCommand) {
    # With an MSVC kit, clangd reads cl's options, and -isystem is none of them.
    return($(CUDA_TOOL) clangd \
           $$_cuda_quote($$_cuda_fromBuild($$_cuda_kitPath(features/cuda/ide/clangd.yaml) $$2) $$replace(3, ^-isystem, -I)))
}

# Has the install rule $$1 copy the toolkit's DLLs that the target needs.   2: their folder, from the target's
defineTest(_cuda_installLibraries) {
    !equals(2, .): \
        _cuda_warn("Windows looks for DLLs beside the program and on PATH, so the installed program needs \
            $$eval($${1}.path) on its PATH. Delete $${1}.path to have them installed beside it.")
    folder = $$_cuda_quotePath($$absolute_path($$eval($${1}.path), $$OUT_PWD))
    folder = $$replace(folder, "^\"?(\\w:)?([^\"]*)\"?$", "\"\\1$(INSTALL_ROOT)\\2\"")
    dirs = $$_cuda_existing($$_cuda_root/bin/x64 $$_cuda_root/bin/x86_64 $$_cuda_root/bin)
    arguments = $$folder $(DESTDIR_TARGET) $$_cuda_quote($$dirs)
    $${1}.extra = $(CUDA_TOOL) install $$arguments
    $${1}.uninstall = $(CUDA_TOOL) uninstall $$arguments
    for(member, $$list(extra uninstall)): export($${1}.$$member)
    return(true)
}
