# Runs the steps in order. Each is a file of this folder, and leaves its results in _cuda_ variables.

include(toolkit/find.pri)
include(project/recipe.pri)

have_target:!_cuda_hasOwnRecipe() {
    !contains(TEMPLATE, ".*lib"): CONFIG -= staticlib
    include(project/sources.pri)
    include(project/archives.pri)
    !isEmpty(_cuda_compiles)|cuda_rdc: _cuda_runs_nvcc = true

    !isEmpty(_cuda_runs_nvcc)|!isEmpty(CUDA_LIBS) {
        _cuda_findToolkit() {
            _cuda_steps = toolkit/host toolkit/layout project/options
        } else {
            # An error would empty Qt Creator's project tree.
            qtc_run: _cuda_warn($$_cuda_problem)
            else: _cuda_error($$_cuda_problem)
        }

        !qtc_run {
            msvc: _cuda_steps += generators/nmake/nmake
            else: _cuda_steps += generators/gnumake/gnumake
            _cuda_steps += project/checks generators/rules

            cuda_emulation {
                _cuda_steps += emulation/compile
            } else {
                !isEmpty(_cuda_runs_nvcc): _cuda_steps += toolkit/architectures nvcc/flags nvcc/launcher nvcc/compile nvcc/resources
                _cuda_steps += nvcc/libraries nvcc/devicelink
            }
            _cuda_steps += summary
        }
    }
    for(_cuda_step, _cuda_steps): include($${_cuda_step}.pri)
    include(ide/qtcreator.pri)
}

# Only what the Makefile generator has yet to read stays behind.
# Qt Creator crashes if no feature is loaded after a change to QMAKE_PLATFORM.
!qtc_run: QMAKE_PLATFORM -= $$_cuda_platform
CONFIG -= $$_cuda_platform
_cuda_private = $$enumerate_vars()
for(name, $$list($$find(_cuda_private, "^_cuda_(?!rule_)"))): unset($$name)
unset(_cuda_private)
