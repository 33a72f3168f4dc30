# Where the programs of src/live are built, once for a build tree.
# Reads and sets: nothing.

defineReplace(_cuda_liveScript) {
    return(sh $$_cuda_kitPath(src/live/build.sh) $$_cuda_kitPath(.))
}

defineReplace(_cuda_liveChecksum) {
    return($$_cuda_captures($$_cuda_output($$_cuda_liveScript()), "(\\d+) \\d+"))
}

# From this project's build folder. "make distclean" removes it with the tool.
defineReplace(_cuda_liveFolder) {
    tree = $$dirname(_QMAKE_STASH_)
    isEmpty(tree): tree = $$OUT_PWD
    return($$relative_path($$tree, $$OUT_PWD)/.qmake.cuda-tool-live)
}

defineReplace(_cuda_livePublisher) {
    return($$_cuda_liveFolder()/cuda-live-$$_cuda_liveChecksum())
}

# 1: a part, as build.sh calls it   2: its file   3: the compiler
defineReplace(_cuda_liveBuildCommand) {
    return($$_cuda_quote($$_cuda_liveScript() $$1 $$2 $$3))
}
