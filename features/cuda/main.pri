# Runs the steps in order.
# Reads: _cuda_platform, _cuda_problem.
# Sets: nothing. It unsets every private variable but the rules, which the Makefile generator has yet to read.

include(toolkit/find.pri)
include(project/recipe.pri)

have_target:!_cuda_hasOwnRecipe() {
    !contains(TEMPLATE, ".*lib"): CONFIG -= staticlib
    include(project/sources.pri)
    include(project/includes.pri)
    include(project/archives.pri)

    _cuda_hasDeviceCode()|cuda_live|!isEmpty(CUDA_LIBS)|contains(INSTALLS, cuda_libraries) \
            |if(cuda_emulation:contains(LIBS, "-l(cuda|cudart|cublas|cufft|curand)(_static)?")) {
        _cuda_findToolkit() {
            _cuda_steps = project/options toolkit/host toolkit/layout
        } else {
            # An error would empty Qt Creator's project tree.
            qtc_run: _cuda_warn($$_cuda_problem)
            else: _cuda_error($$_cuda_problem)
        }

        !qtc_run {
            _cuda_steps += summary project/checks generators/main compat/main
            cuda_live: _cuda_steps += live/main
            cuda_emulation: _cuda_steps += emulation/main
            else: _cuda_steps += nvcc/main
        }
    } else: !qtc_run {
        # Its C++ must agree with the CUDA objects of the library.
        _cuda_linksCudaLibrary():!msvc: _cuda_steps = project/options generators/main
        else: cuda_emulation:linux: _cuda_steps = generators/syntax
        cuda_emulation:linux: _cuda_steps += emulation/consumer
    }
    for(_cuda_step, _cuda_steps): include($${_cuda_step}.pri)
    include(ide/insight.pri)
    include(live/watch.pri)
    include(ide/qtcreator.pri)
    defined(_cuda_finishMakefile, test): _cuda_finishMakefile()
} else: equals(TEMPLATE, subdirs):!qtc_run {
    include(ide/subdirs.pri)
    include(ide/insight.pri)
    include(live/watch.pri)
}

# Qt Creator crashes if no feature is loaded after a change to QMAKE_PLATFORM.
!qtc_run: QMAKE_PLATFORM -= $$_cuda_platform
CONFIG -= $$_cuda_platform
_cuda_private = $$enumerate_vars()
for(name, $$list($$find(_cuda_private, "^_cuda_(?!rule_)"))): unset($$name)
unset(_cuda_private)
