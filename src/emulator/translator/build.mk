# The translator, which runs on the machine that builds.

translator_sources := $(wildcard kit/translator/*.c kit/translator/*/*.c)
translator_objects := $(patsubst kit/%,objects/%.o,$(translator_sources))

translator: $(translator_objects) kit/translator
	echo building the CUDA emulator\'s translator
	$(CUEMU_NATIVE_COMPILER) $(translator_objects) -o $@.part
	mv $@.part $@

objects/translator/%.o: kit/translator/% $(wildcard kit/translator/*.h kit/translator/*/*.h)
	mkdir -p $(@D)
	$(CUEMU_NATIVE_COMPILER) -x c -std=c11 -w -pipe -D_GNU_SOURCE -Ikit/translator -O1 -c $< -o $@
