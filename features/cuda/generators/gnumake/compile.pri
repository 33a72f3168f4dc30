# The command that runs nvcc or clang on a source, and the program that runs nvcc's stages.
# Reads: _cuda_host, _cuda_host_arguments, _cuda_file_prefix.
# Sets, in the Makefile: CUDA_COMPILE, CUDA_JOB_SLOTS. Also QMAKE_DISTCLEAN, _cuda_rule_object.

# The command that compiles a source with nvcc or clang, given nvcc's options that differ between its outputs.
defineReplace(_cuda_compileCommand) {
    cuda_clang: flags = $$_cuda_clangFormFlags($$first(1)) $(CUDA_CLANGFLAGS)
    else: flags = -- $$1 $(NVCCFLAGS)
    return($(CUDA_COMPILE) $$_cuda_files() $$_cuda_host_arguments $(CXXFLAGS) $(INCPATH) $$flags)
}

# 1: the launcher, if any   2: clang
defineTest(_cuda_prepareClang) {
    command = $$_cuda_script(clang-compile.sh)
    !isEmpty(1): command += --launcher $$_cuda_quote($$1)
    _cuda_setVariable(CUDA_COMPILE, $$command $$_cuda_quote($$2))
    stamp = $$_cuda_stamp(clang, "$(shell stat -Lc %s@%Y $$_cuda_quote($$2))")
    _cuda_addLine("$$_cuda_targetName($$_cuda_file_prefix-tools.stamp): $$_cuda_targetName($$stamp)")
    return(true)
}

# The program's path, or nothing if this project has no use for it.
defineReplace(_cuda_stagesProgram) {
    isEmpty(_cuda_stages_options): return()
    return($$_cuda_file_prefix-stages)
}

# 1: the launcher, if any   2: the most threads that nvcc can use
defineTest(_cuda_prepareCompile) {
    command = $$_cuda_script(compile.sh)
    !isEmpty(1) {
        command += --launcher $$_cuda_quote($$1)
        _cuda_explain(staging, "none, because the launcher runs nvcc")
    } else {
        cuda_no_staging: _cuda_explain(staging, "none, because of cuda_no_staging")
        else: !isEmpty(CUDA_SOURCES): _cuda_stages_options = --staged
        greaterThan(2, 1): _cuda_stages_options += --threads $$2
        export(_cuda_stages_options)
    }

    program = $$_cuda_stagesProgram()
    !isEmpty(program) {
        !contains(program, ".*/.*"): program = ./$$program
        command += --stages $$_cuda_quote($$program) $$_cuda_stages_options
        most = $$_cuda_captures($$_cuda_userOptions(), "-t=?([1-9]\\d*)")
        !isEmpty(most): command += --most $$last(most)
        cuda_verbose: command += --verbose
    }
    _cuda_setVariable(CUDA_COMPILE, $$command $(NVCC))
    return(true)
}

# Once the rules exist: make builds the program before it runs them, and lends them its job slots.
defineTest(_cuda_addStagesRule) {
    program = $$_cuda_stagesProgram()
    isEmpty(program): return(true)

    tree = $$dirname(_QMAKE_STASH_)
    isEmpty(tree): tree = $$OUT_PWD
    compiler = $$_cuda_host $$_cuda_host_arguments
    _cuda_isCross(): compiler = cc
    words = $$program $$tree/.cuda_stages- $$_cuda_kitPath(src/stages) $$compiler
    _cuda_addLine("$$_cuda_targetName($$program): $$_cuda_targetName($$_cuda_file_prefix-tools.stamp)")
    _cuda_addLine("$$escape_expand(\\t)@$$_cuda_script(stages-build.sh) $$_cuda_quote($$words)")
    QMAKE_DISTCLEAN += $$program $$relative_path($$tree, $$OUT_PWD)/.cuda_stages-*
    export(QMAKE_DISTCLEAN)

    # Only a command marked with + gets make's pipe, but such a command also runs under -n, -q and -t.
    _cuda_setVariable(CUDA_JOB_SLOTS, \
        "$(if $(strip $(foreach flag,n q t,$(findstring $(flag),$(firstword -$(MAKEFLAGS))))),,+)")
    for(rule, $$list(_cuda_rule_object _cuda_rule_fatbin)) {
        isEmpty($${rule}.commands): next()
        $${rule}.commands = $(CUDA_JOB_SLOTS) $$eval($${rule}.commands)
        $${rule}.depends = $$program $$eval($${rule}.depends)
        $${rule}.clean += ${QMAKE_FILE_OUT}.kept
        for(member, $$list(commands depends clean)): export($${rule}.$$member)
    }
    return(true)
}
