# The target cuda-watch, in a project with cuda_live and at the top of any subdirs project.
# Reads: nothing.
# Sets: QMAKE_EXTRA_TARGETS.

!linux|qtc_run|build_pass|if(!cuda_live:!equals(TEMPLATE, subdirs)): return()
include(programs.pri)

_cuda_watcher = $$_cuda_livePublisher()
_cuda_watcher_compiler = cc
defined(_cuda_toolCompiler, replace): _cuda_watcher_compiler = $$_cuda_toolCompiler()
# With $(MAKE) in it, "make -n" would run the command.
_cuda_addPhonyTarget(cuda-watch, \
    @$$_cuda_liveBuildCommand(publisher, $$_cuda_watcher, $$_cuda_watcher_compiler) && \
    exec $$_cuda_watcher watch $$_cuda_quote($$_PRO_FILE_PWD_) $(MAKE_COMMAND) -f $(MAKEFILE))
