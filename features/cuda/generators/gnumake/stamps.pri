# Stamps: files that make rewrites exactly when a text has changed.
# Reads: _cuda_file_prefix.
# Sets: QMAKE_DISTCLEAN.

# The lines of a stamp's rule.   1: a name   2: the file   3: the text, for make to expand   4: what else renews it
defineReplace(_cuda_stampRule) {
    text = CUDA_STAMP_$$upper($$1)
    lines = "$$text := [$$_cuda_variableText($$join(3, " "))]" \
            "$${text}_FILE = $$_cuda_variableText($$2)" \
            "$${text}_CHANGED := $(if $(findstring $($$text),$(file <$($${text}_FILE))),,FORCE)" \
            "$$_cuda_targetName($$2): $($${text}_CHANGED) $$4" \
            "$$escape_expand(\\t)@$(shell mkdir -p $(CUDA_OBJECTS_DIR))$(file >$@,$($$text))"
    QMAKE_DISTCLEAN += $$2
    export(QMAKE_DISTCLEAN)
    return($$join(lines, $$escape_expand(\\n)))
}

# Stamps are named after the TARGET and objects are not, so those of an earlier TARGET say nothing true.
defineReplace(_cuda_ownerStamp) {
    return($(CUDA_OWNER).cuda-owner.stamp)
}

# Returns the stamp for the text $$2, which is called $$1.
defineReplace(_cuda_stamp) {
    stamp = $$_cuda_file_prefix-$${1}.stamp
    _cuda_addLine($$_cuda_stampRule($$1, $$stamp, $$2, $$_cuda_ownerStamp()))
    return($$stamp)
}

# The same for a text that qmake's decisions rest on: when it changes, qmake runs again.
defineReplace(_cuda_configurationStamp) {
    stamp = $$_cuda_file_prefix-$${1}.stamp
    text = CUDA_STAMP_$$upper($$1)
    _cuda_addLineToAll($$_cuda_stampRule($$1, $$stamp, $$2))
    # The Makefile at the top has no other reason to write it.
    !build_pass:!isEmpty(BUILDS): _cuda_addLineToAll("$(SUBTARGETS): | $$_cuda_targetName($$stamp)")
    _cuda_addLineToAll("$(MAKEFILE): $(if $(MAKE_RESTARTS),,$(and $(file <$($${text}_FILE)),$($${text}_CHANGED)))")
    return($$stamp)
}

defineTest(_cuda_prepareStamps) {
    _cuda_addLineToAll("CUDA_OBJECTS_DIR = $$_cuda_variableText($$_cuda_quote($$1))")
    _cuda_addLine("CUDA_OWNER = for-$(firstword $(subst ',,$(MAKEFILE)))")
    _cuda_addLine($$_cuda_stampRule(owner, $$_cuda_ownerStamp(), $$_cuda_quote($$_cuda_file_prefix)))
    return(true)
}
