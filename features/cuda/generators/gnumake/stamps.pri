# Stamps: files that make rewrites exactly when a text has changed.
# Reads: _cuda_file_prefix.
# Sets: QMAKE_DISTCLEAN.

# 1: a name   2: the file   3: the text, for make to expand   4: what else renews it
defineTest(_cuda_addStampRule) {
    text = CUDA_STAMP_$$upper($$1)
    _cuda_addLine("$$text := [$$_cuda_variableText($$join(3, " "))]")
    _cuda_addLine("$${text}_FILE = $$_cuda_variableText($$2)")
    _cuda_addLine("$$_cuda_targetName($$2): $(if $(findstring $($$text),$(file <$($${text}_FILE))),,FORCE) $$4")
    _cuda_addLine("$$escape_expand(\\t)@$(shell mkdir -p $(CUDA_OBJECTS_DIR))$(file >$@,$($$text))")
    QMAKE_DISTCLEAN += $$2
    export(QMAKE_DISTCLEAN)
    return(true)
}

# Stamps are named after the TARGET and objects are not, so those of an earlier TARGET say nothing true.
defineReplace(_cuda_ownerStamp) {
    return($(CUDA_OWNER).cuda-owner.stamp)
}

defineTest(_cuda_prepareStamps) {
    _cuda_setVariable(CUDA_OBJECTS_DIR, $$_cuda_quote($$1))
    _cuda_addLine("CUDA_OWNER = for-$(firstword $(subst ',,$(MAKEFILE)))")
    _cuda_addStampRule(owner, $$_cuda_ownerStamp(), $$_cuda_quote($$_cuda_file_prefix))
    return(true)
}

# Returns the stamp for the text $$2, which is called $$1.
defineReplace(_cuda_stamp) {
    stamp = $$_cuda_file_prefix-$${1}.stamp
    _cuda_addStampRule($$1, $$stamp, $$2, $$_cuda_ownerStamp())
    return($$stamp)
}

# Has qmake run again when a text that its decisions rest on changes. qmake empties a file, and the next make
# notes the text there.
defineTest(_cuda_watchConfiguration) {
    build_pass: return(true)
    note = $$basename(_cuda_file_prefix)-configuration.stamp
    exists($$OUT_PWD/$$note):!write_file($$OUT_PWD/$$note): error()
    _cuda_addLineToAll("CUDA_CONFIGURATION := [$$1]")
    _cuda_addLineToAll("$(if $(file <$$note),,$(file >$$note,$(CUDA_CONFIGURATION)))")
    _cuda_addLineToAll("$(MAKEFILE): $(if $(MAKE_RESTARTS)$(findstring $(CUDA_CONFIGURATION),$(file <$$note)),,FORCE)")
    QMAKE_DISTCLEAN += $$note
    export(QMAKE_DISTCLEAN)
    return(true)
}
