# Builds the emulator: each folder's build.mk has the rules for its part. cuda-tool runs this
# in a folder where "kit" is a link to the emulator's sources, and "toolkit" one to CUDA's headers.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:

flags := -w -pipe -D_GNU_SOURCE -fPIC -fno-plt -fno-semantic-interposition -Ikit/include/frontend -isystem toolkit

include $(sort $(wildcard kit/*/build.mk kit/include/*/build.mk))

# Every project asks for the runtime, and cannot compile without the translator.
libcuda_emulation.so: | translator

objects:
	mkdir -p objects include
