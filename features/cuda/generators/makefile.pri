# Puts lines and variables into a Makefile, in any generator's syntax.
# Reads: nothing.
# Sets: QMAKE_EXTRA_TARGETS, QMAKE_EXPORTED_VARIABLES.

# qmake has no variable for lines of one's own, so they follow an extra target.
#   1: that target's name   2: what it depends on
defineTest(_cuda_beginLines) {
    _cuda_rule_make.target = $$1
    _cuda_rule_make.depends = $$2
    QMAKE_EXTRA_TARGETS += _cuda_rule_make
    for(name, $$list(_cuda_rule_make.target _cuda_rule_make.depends QMAKE_EXTRA_TARGETS)): export($$name)
    return(true)
}

# Under debug_and_release, the Makefile at the top builds nothing.
defineTest(_cuda_makefileBuilds) {
    build_pass|isEmpty(BUILDS): return(true)
    return(false)
}

# A Makefile that builds nothing gets only the lines of _cuda_addLineToAll.
defineTest(_cuda_addLine) {
    _cuda_makefileBuilds(): _cuda_addLineToAll($$1)
    return(true)
}

defineTest(_cuda_addLineToAll) {
    _cuda_rule_make.commands = "$$_cuda_rule_make.commands$$escape_expand(\\n)$$1"
    export(_cuda_rule_make.commands)
    return(true)
}

# The value is in the generator's syntax already.
defineTest(_cuda_exportVariable) {
    variable = _cuda_rule_variable_$$1
    $${variable}.name = $$1
    $${variable}.value = $$2
    QMAKE_EXPORTED_VARIABLES += $$variable
    for(name, $$list($${variable}.name $${variable}.value QMAKE_EXPORTED_VARIABLES)): export($$name)
    return(true)
}
