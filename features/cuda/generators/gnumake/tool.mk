# qmake copies these lines into each Makefile, after the manifest and without the comments.

define CUDA_NEWLINE
$(CUDA_NOTHING)
$(CUDA_NOTHING)
endef

# "sudo make install" has an empty environment, so it takes the variables that the build had.
ifneq ($(filter %install install_%,$(MAKECMDGOALS)),)
$(eval $(file <$(CUDA_STATE).environment))
endif
ifndef CUDA_SEARCH_PATH
CUDA_SEARCH_PATH := $(value PATH)
endif
cuda_variable = $1=$(subst $(CUDA_NEWLINE), ,$(value $1))

CUDA_MANIFEST := $(CUDA_MANIFEST_LINES)$(CUDA_NEWLINE)$(foreach name,$(CUDA_VARIABLES),variable $(call cuda_variable,$(name))$(CUDA_NEWLINE))end
ifeq ($(findstring $(CUDA_MANIFEST),$(file <$(CUDA_MANIFEST_FILE))),)
$(shell mkdir -p $(dir $(CUDA_STATE)))
$(file >$(CUDA_MANIFEST_FILE),$(CUDA_MANIFEST))
endif

# The tool marks what is stale. Until it is built, everything is.
ifneq ($(wildcard $(CUDA_PROGRAM)),)
$(eval $(subst |,$(CUDA_NEWLINE),$(shell $(CUDA_TOOL) check)))
endif
CUDA_UNCHECKED = $(if $(CUDA_CHECKED),,FORCE)
$(CUDA_PROGRAM): $(CUDA_UNCHECKED) ; @$(CUDA_BUILD_TOOL)

# Only a command marked with + gets make's job slots, but such a command also runs under -n, -q and -t.
CUDA_JOB_SLOTS = $(if $(strip $(foreach flag,n q t,$(findstring $(flag),$(firstword -$(MAKEFLAGS))))),,+)
