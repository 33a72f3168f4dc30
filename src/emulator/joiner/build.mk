# The joiner, which runs on the machine that builds.

joiner_objects := $(patsubst kit/%,objects/%.o,$(wildcard kit/joiner/*.c) kit/translator/allocate.c)

libcuda_emulation.so: | joiner

joiner: $(joiner_objects) kit/joiner
	$(CUEMU_NATIVE_COMPILER) $(joiner_objects) -o $@.part
	mv $@.part $@

objects/joiner/%.o: kit/joiner/% $(wildcard kit/joiner/*.h)
	mkdir -p $(@D)
	$(CUEMU_NATIVE_COMPILER) -x c -std=c11 -w -pipe -D_GNU_SOURCE -Ikit/translator -c $< -o $@
