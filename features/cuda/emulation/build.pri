# Has make build the translator and the runtime in the folder _cuda_emulator, which all projects of a
# build tree share. _cuda_emulator_ready is the target that stands for them.

_cuda_emulator_source = $$clean_path($$_cuda_features/../src/emulator)
_cuda_compiler_command = $$_cuda_host $$_cuda_host_arguments

_cuda_probe = $$_cuda_output($$_cuda_compiler_command -E -P -fopenmp -x c++ $$_cuda_emulator_source/probe.h)
_cuda_boost = $$_cuda_output($$_cuda_compiler_command -print-file-name=libboost_context.so)
contains(_cuda_probe, "lacks boost_context")|!contains(_cuda_boost, "/.*"): \
    _cuda_error("cuda_emulation needs Boost.Context. Install libboost-context-dev (Debian, Ubuntu), \
        boost-devel (Fedora) or boost (Arch).")
contains(_cuda_probe, "lacks openmp"): \
    _cuda_error("cuda_emulation needs the OpenMP of $$_cuda_host, for Thrust. Install libomp-dev (Debian, \
        Ubuntu), libomp-devel (Fedora) or openmp (Arch).")

# The translator runs on this machine, whichever one the project is for.
_cuda_native_compiler = $$_cuda_compiler_command
!isEmpty(_cuda_cross): _cuda_native_compiler = c++
_cuda_settings = $$_cuda_emulator_source $$first(_cuda_incdirs) \
                 $$join(_cuda_compiler_command, " ") $$join(_cuda_native_compiler, " ")

# The kit's own tests name a folder, to build the emulator once for all of them.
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

_cuda_emulator_goal = libcuda_emulation.so
cuda_emulation_sanitize: _cuda_emulator_goal = libcuda_emulation_instrumentation.a
_cuda_emulator_ready = $$_cuda_file_prefix-emulator.stamp
_cuda_command = $$_cuda_script(emulation-build.sh) $$_cuda_quote($$_cuda_emulator_ready) $(CUDA_EMULATOR) \
                $$_cuda_quote($$_cuda_settings) $$_cuda_emulator_goal
# find also speaks up when the stamp or the emulator is gone.
_cuda_changes = find $(CUDA_EMULATOR)/kit/ $(CUDA_EMULATOR)/$$_cuda_emulator_goal -newer $$_cuda_quote($$_cuda_emulator_ready) 2>&1
_cuda_addLine("CUDA_EMULATOR_CHANGES := $(shell $$_cuda_variableText($$_cuda_changes))")
_cuda_addLine("$$_cuda_targetName($$_cuda_emulator_ready): $(if $(CUDA_EMULATOR_CHANGES),FORCE) \
    $$_cuda_targetName($$_cuda_stamp(emulation, $$_cuda_command))")
_cuda_addLine("$$escape_expand(\\t)+@$$_cuda_command")
QMAKE_DISTCLEAN += $$_cuda_emulator_ready
