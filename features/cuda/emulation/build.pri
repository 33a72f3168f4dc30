# Has make build the parts of the emulator that the project needs.
# Reads: _cuda_host, _cuda_host_arguments, _cuda_incdirs, _cuda_version.
# Sets: _cuda_emulator, the folder for them, which all projects of a build tree share; PRE_TARGETDEPS.

_cuda_emulator_source = $$_cuda_kitPath(src/emulator)
_cuda_compiler_command = $$_cuda_host $$_cuda_host_arguments

_cuda_probe = $$_cuda_output($$_cuda_compiler_command -E -P -x c++ $$_cuda_emulator_source/probe.h.in)
# The linker looks in more places than the compiler knows of, such as /usr/local/lib.
_cuda_probe += $$_cuda_output($$_cuda_compiler_command -shared -nostdlib -lboost_context -o /dev/null)
contains(_cuda_probe, "lacks boost_context|.*-lboost_context.*"): \
    _cuda_error("cuda_emulation needs Boost.Context. Install libboost-context-dev (Debian, Ubuntu), \
        boost-devel (Fedora) or boost (Arch).")

# The translator runs on this machine, whichever one the project is for.
_cuda_native_compiler = $$_cuda_compiler_command
_cuda_isCross(): _cuda_native_compiler = c++
_cuda_settings = $$_cuda_emulator_source $$join(_cuda_compiler_command, " ") $$join(_cuda_native_compiler, " ") \
                 $$_cuda_incdirs

# qmake-cuda's own tests name a folder, to build the emulator once for all of them.
_cuda_emulator = $$getenv(_CUDA_EMULATOR_ROOT)
isEmpty(_cuda_emulator) {
    _cuda_emulator = $$dirname(_QMAKE_STASH_)
    isEmpty(_cuda_emulator): _cuda_emulator = $$OUT_PWD
    _cuda_emulator = $$_cuda_emulator/.cuda_emulation
}
_cuda_key = $$_cuda_settings $$_cuda_version
_cuda_key = $$system("printf %s $$system_quote($$join(_cuda_key, " ")) | cksum")
_cuda_emulator = $$_cuda_emulator/$$first(_cuda_key)
_cuda_setVariable(CUDA_EMULATOR, $$_cuda_quote($$_cuda_emulator))

# Asks for a target of emulator.mk, and returns its path.
defineReplace(_cuda_emulatorPart) {
    _cuda_emulator_goals *= $$1
    export(_cuda_emulator_goals)
    return($$_cuda_emulator/$$1)
}

# Once all parts have been asked for: a stamp stands for them, and objects and the link wait for it.
defineTest(_cuda_addEmulatorRule) {
    arguments = $(CUDA_EMULATOR) $$_cuda_quote($$_cuda_settings) -- $$_cuda_emulator_goals
    ready = $$_cuda_trackedStamp(emulator, $$arguments)
    _cuda_addLine("$$ready:$$escape_expand(\\n\\t)$(CUDA_JOB_SLOTS) @$(CUDA_TOOL) emulator $@ $$arguments")

    _cuda_rule_object.depends = $$ready $$_cuda_rule_object.depends
    PRE_TARGETDEPS += $$ready
    for(name, $$list(_cuda_rule_object.depends PRE_TARGETDEPS)): export($$name)
    return(true)
}
