# Has make build cuda-tool and run it while it reads the Makefile. The tool takes its manifest from
# the Makefile's comments, and writes the rules that say what is stale.
# Reads: QMAKE_CC, _cuda_root.
# Sets: QMAKE_EXTRA_TARGETS, QMAKE_EXPORTED_VARIABLES; in the Makefile, CUDA_PROGRAM, the tool's file, and
#       CUDA_TOOL, which begins its commands.

# Visual Studio may build its configurations at once. With nmake, the Makefile at the top comes first.
defineReplace(_cuda_toolFile) {
    _cuda_isVisualStudio(): return($$_cuda_stateOfPass()-tool.exe)
    return($$_cuda_stateOfProject()-tool.exe)
}

defineReplace(_cuda_stateFile) {
    return($$shell_path($$_cuda_stateOfPass().$$1))
}

defineReplace(_cuda_prepareToolCommand) {
    script = $$_cuda_fromBuild($$_cuda_kitPath(features/cuda/generators/nmake/prepare-tool.cmd))
    compiler = $$_cuda_captures($$_cuda_withoutEcho($$QMAKE_CC), "(?:.*ccache\\S* +)?(\"[^\"]+\"|\\S+).*")
    return(call $$_cuda_quotePath($$script) $$shell_path($$_cuda_toolFile()) $$compiler)
}

# The lines of a file beside this one, without its comments.
defineReplace(_cuda_fragment) {
    lines = $$cat($$_cuda_kitPath(features/cuda/generators/nmake/$$1), lines)
    return($$find(lines, "^[^$$LITERAL_HASH]"))
}

defineTest(_cuda_addToolVariables) {
    _cuda_setVariable(CUDA_PROGRAM, $$shell_path($$_cuda_toolFile()))
    _cuda_setVariable(CUDA_TOOL, $(CUDA_PROGRAM) $$_cuda_stateFile(manifest))
    _cuda_addToManifest(tool, $$shell_path($$_cuda_toolFile()) $$_cuda_stateFile(manifest))
    exists($$_cuda_root/bin/cu++filt.exe): _cuda_addPathsToManifest(demangler, $$_cuda_root/bin/cu++filt.exe)
    _cuda_isVisualStudio(): return(true)

    # nmake gives a command the macros that came before it, so these lines follow a variable at the top.
    prepare = $$_cuda_prepareToolCommand() $(MAKEFILE) $(CUDA_STATE).manifest
    prepare = $$replace(prepare, "([\\]\\[])", "^\\1")
    lines = $$shell_path($$_cuda_stateOfPass()) "!IF [$$prepare]" $$_cuda_fragment(before-rules.mk)
    _cuda_setVariable(CUDA_STATE, $$join(lines, $$escape_expand(\\n)))

    build_pass: return(true)
    _cuda_rule_distclean.target = cuda_distclean
    _cuda_rule_distclean.commands = -rmdir /s /q $$_cuda_stateFolder()
    # The Makefiles of the passes would make the folder again.
    for(pass, BUILDS): _cuda_rule_distclean.depends += $$eval($${pass}.target)-distclean
    _cuda_rule_distclean.CONFIG = phony
    QMAKE_EXTRA_TARGETS += _cuda_rule_distclean
    DISTCLEAN_DEPS += cuda_distclean
    for(member, $$list(target commands depends CONFIG)): export(_cuda_rule_distclean.$$member)
    for(name, $$list(QMAKE_EXTRA_TARGETS DISTCLEAN_DEPS)): export($$name)
    return(true)
}

# Has qmake run again when a variable that its decisions rest on has changed.
defineTest(_cuda_watchConfiguration) {
    _cuda_addToManifest(makefile, $(MAKEFILE))
    names = NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN $$_cuda_variablesThatWereRead()
    for(name, names): _cuda_addPathsToManifest(seen, $$name=$$getenv($$name))
    return(true)
}

defineTest(_cuda_addManifestLines) {
    _cuda_addToManifest(variable, CUDA_SEARCH_PATH=$(PATH))
    for(name, $$list($$_cuda_buildVariables())): _cuda_addToManifest(variable, $$name=$($$name))
    lines = $$_cuda_manifestLines() end
    lines = $$replace(lines, "^(.+)$", "$$LITERAL_HASH| \\1 |") $$_cuda_fragment(rules.mk)
    _cuda_makefileBuilds(): lines += $$_cuda_fragment(restart.mk)
    _cuda_addLineToAll($$join(lines, $$escape_expand(\\n)))
    return(true)
}

# Visual Studio has no Makefile. qmake writes the file only if it differs, so it is a stamp for the flags too.
defineTest(_cuda_writeManifest) {
    lines =
    for(line, $$list($$_cuda_manifestLines())): lines += "$$_cuda_expanded($$line)"
    for(name, $$list($$_cuda_buildVariables())): lines += "variable $$name=$$getenv($$name)"
    lines = $$replace(lines, "\\$\\$", "\$") end
    write_file($$absolute_path($$_cuda_stateOfPass().manifest, $$OUT_PWD), lines)|error()
    return(true)
}
