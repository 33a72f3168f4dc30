# Lets qmake-cuda's make targets be made at the top of a subdirs project.
# Reads: nothing.
# Sets: QMAKE_EXTRA_TARGETS.

defineTest(_cuda_addRecursiveTarget) {
    rule = _cuda_rule_$$replace(1, -, _)
    $${rule}.target = $$1
    $${rule}.CONFIG = phony recursive
    # The empty rule serves a subproject that has no CUDA, and so no such target.
    !msvc: $${rule}.recurse_target = "--no-print-directory --eval=.PHONY:$$1 --eval=$$1: $$1"
    QMAKE_EXTRA_TARGETS += $$rule
    for(name, $$list($${rule}.target $${rule}.CONFIG $${rule}.recurse_target QMAKE_EXTRA_TARGETS)): export($$name)
    return(true)
}

for(_cuda_top_target, $$list(cuda-clangd cuda-check)): _cuda_addRecursiveTarget($$_cuda_top_target)
