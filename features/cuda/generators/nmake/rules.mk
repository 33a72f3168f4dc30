# qmake copies these lines into each Makefile, after the manifest.
!INCLUDE $(CUDA_STATE).rules
!IF EXIST($(CUDA_STATE).outdated)
$(MAKEFILE): FORCE
!ENDIF
