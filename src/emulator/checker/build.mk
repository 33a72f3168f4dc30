# The checker of cuda_emulation_sanitize.

checker_objects := $(patsubst kit/checker/%,objects/checker-%.o,$(wildcard kit/checker/*.c kit/checker/*/*.c))

# Each binary gets its own copy of what instrumented code calls, as a near call is much the cheaper.
instrumentation := objects/checker-instrumentation.c.o
libcuda_emulation_instrumentation.a: $(instrumentation) | libcuda_emulation_checker.so
	ar rcs $@ $<

libcuda_emulation_checker.so: $(filter-out $(instrumentation),$(checker_objects)) kit/checker kit/checker/exports.map | libcuda_emulation.so
	echo building the CUDA emulator\'s checker
	$(CUEMU_COMPILER) -shared -Wl,-soname,$@,-Bsymbolic-functions,--version-script,kit/checker/exports.map,-z,nodelete,-rpath,'$$ORIGIN' \
	    $(filter %.o,$^) libcuda_emulation.so -pthread -ldl -o $@.part
	mv $@.part $@

objects/checker-%.o: kit/checker/% $(wildcard kit/checker/*.h) $(wildcard kit/runtime/*/*.h) kit/include/frontend/cuemu/abi.h | objects
	mkdir -p $(@D)
	$(CUEMU_COMPILER) -x c -std=c11 $(flags) -Ikit/checker -Ikit/runtime -O2 -c $< -o $@
