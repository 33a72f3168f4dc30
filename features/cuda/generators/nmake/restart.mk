# qmake copies these lines into each Makefile that builds something. With debug_and_release, the
# Makefile at the top runs qmake first, and these are never outdated.
!IF EXIST($(CUDA_STATE).outdated)
.NOTPARALLEL:
$(OBJECTS) $(CUDA_STATE).link: cuda_restart
cuda_restart: $(MAKEFILE)
	@set MAKEFLAGS=$(MAKEFLAGS)
	@set CUDA_RESTARTED=1
	@$(MAKE) /nologo -f $(MAKEFILE)
!ENDIF
