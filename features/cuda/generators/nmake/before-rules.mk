# qmake copies these lines to the top of each Makefile, after "!IF [prepare-tool.cmd ...]".
!ERROR cuda-tool, which runs each step of a CUDA build, could not be built or run; the cause is above.
!ENDIF

# make goes on with the rules that it has read, even after it has run qmake. So while they are
# outdated, their steps do nothing, and restart.mk has the new rules do the work.
!IF EXIST($(CUDA_STATE).outdated)
CUDA_SKIP = @rem
CUDA_TOOL = @rem
!ENDIF
