# Has make build cuda-tool, write the manifest for it, and ask it what is stale.
# Reads: _cuda_host, _cuda_host_arguments.
# Sets: QMAKE_EXTRA_TARGETS; in the Makefile, CUDA_PROGRAM, the tool's file, and CUDA_TOOL, which begins its commands.

# The tool runs on this machine, whichever one the project is for.
defineReplace(_cuda_toolCompiler) {
    !isEmpty(_cuda_host):!cross_compile:!_cuda_isCross():!contains(_cuda_host_arguments, "--?(sysroot|target).*"): \
        return($$_cuda_host $$_cuda_host_arguments)
    for(name, $$list(cc gcc clang)): !isEmpty($$list($$_cuda_programs($$name))): return($$name)
    _cuda_error("This build needs a C compiler for this machine too, and there is no cc, gcc or clang on \
        PATH. Install gcc.")
}

defineTest(_cuda_addToolRule) {
    script = sh $$_cuda_kitPath(features/cuda/generators/gnumake/build-tool.sh) $$_cuda_kitPath(src/tool)
    sum = $$_cuda_captures($$_cuda_output($$script), "(\\d+) \\d+")
    isEmpty(sum): _cuda_error("The sources in $$_cuda_kitPath(src/tool) cannot be read. Install qmake-cuda again.")
    tree = $$dirname(_QMAKE_STASH_)
    isEmpty(tree): tree = $$OUT_PWD
    shared = $$relative_path($$tree, $$OUT_PWD)/.qmake.cuda-tool-

    _cuda_setVariable(CUDA_STATE, $$_cuda_stateOfProject())
    _cuda_setVariable(CUDA_MANIFEST_FILE, $$_cuda_stateOfPass().manifest)
    _cuda_setVariable(CUDA_PROGRAM, $$_cuda_stateFolder()/cuda-tool-$$sum)
    _cuda_setVariable(CUDA_TOOL, $(CUDA_PROGRAM) $(CUDA_MANIFEST_FILE))
    _cuda_setVariable(CUDA_BUILD_TOOL, $$_cuda_quote($$script) $(CUDA_PROGRAM) \
                                       $$_cuda_quote($$shared$$sum $$_cuda_toolCompiler()))

    _cuda_rule_distclean.target = cuda_distclean
    _cuda_rule_distclean.commands = -$(DEL_FILE) -r $$_cuda_stateFolder() $$_cuda_quote($$shared)*
    _cuda_rule_distclean.CONFIG = phony
    QMAKE_EXTRA_TARGETS += _cuda_rule_distclean
    DISTCLEAN_DEPS += cuda_distclean
    for(member, $$list(target commands CONFIG)): export(_cuda_rule_distclean.$$member)
    for(name, $$list(QMAKE_EXTRA_TARGETS DISTCLEAN_DEPS)): export($$name)
    return(true)
}

# Has qmake run again when a file or a variable that its decisions rest on has changed.
defineTest(_cuda_watchConfiguration) {
    names = NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN $$_cuda_variablesThatWereRead()
    seen =
    for(name, names): seen += $$name=$$getenv($$name)
    seen = $$replace(seen, "\\s+", " ")
    _cuda_addLineToAll("CUDA_SEEN := $$_cuda_variableText($$replace(seen, "\\$", "\$\$")) .")
    _cuda_addLineToAll("ifneq ($(strip $(CUDA_SEEN)),$(strip $(foreach name,$$names,$(call cuda_variable,$(name))) .))")
    _cuda_addLineToAll("CUDA_OUTDATED = yes")
    _cuda_addLineToAll(endif)
    _cuda_addLineToAll("$(MAKEFILE): $(if $(MAKE_RESTARTS),,$(if $(CUDA_OUTDATED),FORCE))")
    return(true)
}

# Once every rule has added its part to the manifest.
defineTest(_cuda_addManifestLines) {
    _cuda_addToManifest(environment, $(CUDA_STATE).environment)
    !build_pass: _cuda_addToManifest(makefile, $(MAKEFILE))
    fragment = $$cat($$_cuda_kitPath(features/cuda/generators/gnumake/tool.mk), lines)
    lines = "CUDA_VARIABLES = $$_cuda_buildVariables()" "define CUDA_MANIFEST_LINES" $$_cuda_manifestLines() endef \
            $$find(fragment, "^[^$$LITERAL_HASH]")
    _cuda_addLineToAll($$join(lines, $$escape_expand(\\n)))
    return(true)
}
