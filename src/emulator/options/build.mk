# The program that reads nvcc's options, which runs on the machine that builds.

options_objects := $(patsubst kit/%,objects/%.o,$(wildcard kit/options/*.c) kit/translator/allocate.c)

libcuda_emulation.so: | options

options: $(options_objects) kit/options
	$(CUEMU_NATIVE_COMPILER) $(options_objects) -o $@.part
	mv $@.part $@

objects/options/%.o: kit/options/% $(wildcard kit/options/*.h)
	mkdir -p $(@D)
	$(CUEMU_NATIVE_COMPILER) -x c -std=c11 -w -pipe -D_GNU_SOURCE -Ikit/translator -c $< -o $@
