# The runtime: one shared library.

runtime_objects := $(patsubst kit/%,objects/%.o,$(wildcard kit/runtime/*/*.c kit/runtime/*/*.cpp)) objects/error_names.o
runtime_objects += $(interop_objects)
headers = $(wildcard kit/runtime/*/*.h kit/include/frontend/cuemu/*.h) kit/runtime/build.mk
api_headers := $(wildcard $(addprefix toolkit/,cuda_runtime_api.h cuda_*_interop.h))

per_thread := -DCUDA_API_PER_THREAD_DEFAULT_STREAM

# A user waits for this build, so only what kernels spend their time in is optimised.
optimisation := -O0
objects/runtime/exec/%.o objects/runtime/steering/%.o: optimisation := -O2
$(patsubst %,objects/runtime/%.c.o,base/eventcount base/hardware base/status queue/stream): optimisation := -O2
objects/runtime/base/builtins.c.o objects/runtime/api/debug_types.c.o: optimisation := -g

# As symbols have a version, a plugin gets these in a program that has NVIDIA's runtime too.
libcuda_emulation.so: $(runtime_objects) objects/builtins.c.o $(wildcard kit/runtime/*/.) $(wildcard kit/runtime/*.sed)
	echo building the CUDA emulator\'s runtime
	nm $(runtime_objects) | sed -n 's/.* T \(cuda.*\)/\1/p' >defined.txt
	echo '#include <cuda_runtime_api.h>' | $(CUEMU_COMPILER) -x c $(flags) $(per_thread) -E -P - | tr '\n;' ' \n' >prototypes.txt
	sed 's/$$/_pt/' defined.txt | grep -Ff - prototypes.txt | sed -f kit/runtime/per_thread.sed >per_thread.c
	$(CUEMU_COMPILER) -x c $(flags) $(per_thread) -Ikit/runtime -include queue/stream.h -c per_thread.c
	grep -hoE '\<cuda[A-Z][A-Za-z0-9_]*( *\(|_v[0-9])' $(api_headers) | tr -d ' (' | grep -v '_pt[sd][zs]$$' | sort -u >declared.txt
	grep -vxFf defined.txt declared.txt | sed -f kit/runtime/refusals.sed >refusals.s
	$(CUEMU_COMPILER) -shared -Wl,-soname,$@,--default-symver,-Bsymbolic-functions,-z,nodelete,-z,noexecstack,--as-needed \
	    $(runtime_objects) per_thread.o refusals.s -lboost_context -pthread -ldl -lm -o $@.part
	mv $@.part $@

# Programs link this one themselves.
objects/builtins.c.o: objects/runtime/base/builtins.c.o
	cp $< $@

objects/runtime/%.c.o: kit/runtime/%.c $(headers) | objects
	mkdir -p $(@D)
	$(CUEMU_COMPILER) -x c -std=c11 $(flags) -Ikit/runtime $(optimisation) -c $< -o $@

objects/runtime/%.cpp.o: kit/runtime/%.cpp $(headers) | objects
	mkdir -p $(@D)
	$(CUEMU_COMPILER) $(flags) -Ikit/runtime $(optimisation) -c $< -o $@

objects/error_names.o: toolkit/driver_types.h kit/emulator.mk | objects
	{ echo 'const char *cudaGetErrorName(cudaError_t error) {'; \
	  sed -n 's/^ *\(cudaSuccess\|cudaError[A-Za-z0-9]*\) *=.*/if (error == \1) return "\1";/p' $<; \
	  echo 'return "unrecognized error code"; }'; \
	} | $(CUEMU_COMPILER) -x c $(flags) -include cuda_runtime_api.h -c - -o $@
