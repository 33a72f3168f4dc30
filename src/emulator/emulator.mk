# Builds the translator, the runtime and the generated headers. emulation-build.sh runs this in a
# folder where "kit" is a link to the emulator's sources, and "toolkit" one to CUDA's headers.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:

translator_objects := $(patsubst kit/translator/%,objects/translator-%.o,$(wildcard kit/translator/*.c))
runtime_objects := $(patsubst kit/runtime/%,objects/%.o,$(wildcard kit/runtime/*.c kit/runtime/*.cpp)) objects/error_names.o
checker_objects := $(patsubst kit/checker/%,objects/checker-%.o,$(wildcard kit/checker/*.c))
headers := $(wildcard kit/runtime/*.h kit/include/frontend/cuemu/*.h) kit/emulator.mk
api_headers := $(wildcard $(addprefix toolkit/,cuda.h cuda_runtime_api.h cuda_*_interop.h))
flags := -w -pipe -D_GNU_SOURCE -fPIC -fno-plt -fno-semantic-interposition -Ikit/include/frontend -isystem toolkit

# A user waits for this build, so only what kernels spend their time in is optimised.
optimisation := -O0
$(addprefix objects/,$(addsuffix .o,bell.c context.cpp grid.c meeting.c sampler.c scheduler.c worker.c)): optimisation := -O2
objects/builtins.c.o: optimisation := -g

# A project asks for this, or for the instrumentation below.
libcuda_emulation.so: | translator include/cuemu_device.h include/thrust

translator: $(translator_objects) kit/translator
	echo building the CUDA emulator\'s translator
	$(CUEMU_NATIVE_COMPILER) $(translator_objects) -o $@.part
	mv $@.part $@

# Calls built for a per-thread default stream have names of their own, and get the legacy one here.
libcuda_emulation.so: $(runtime_objects) kit/runtime kit/refusals.sed
	echo building the CUDA emulator\'s runtime
	nm $(runtime_objects) | sed -n 's/.* T \(cuda.*\)/\1_ptsz = \1; \1_ptds = \1;/p' >aliases.ld
	grep -hoE '\<cu(da)?[A-Z][A-Za-z0-9_]*( *\(|_v[0-9])' $(api_headers) | tr -d ' (' | sort -u >declared.txt
	sed 's/_ptsz.*//' aliases.ld | grep -vxFf - declared.txt | sed -f kit/refusals.sed >refusals.s
	$(CUEMU_COMPILER) -shared -Wl,-soname,$@,-Bsymbolic-functions,-z,nodelete,-z,noexecstack,--as-needed \
	    $(runtime_objects) aliases.ld refusals.s -lboost_context -pthread -ldl -lm -o $@.part
	mv $@.part $@

# Each binary gets its own copy of what instrumented code calls, as a near call is much the cheaper.
instrumentation := objects/checker-instrumentation.c.o
libcuda_emulation_instrumentation.a: $(instrumentation) | libcuda_emulation_checker.so
	ar rcs $@ $<

libcuda_emulation_checker.so: $(filter-out $(instrumentation),$(checker_objects)) kit/checker | libcuda_emulation.so
	echo building the CUDA emulator\'s checker
	$(CUEMU_COMPILER) -shared -Wl,-soname,$@,-Bsymbolic-functions,-z,nodelete,-rpath,'$$ORIGIN' \
	    $(filter %.o,$^) libcuda_emulation.so -pthread -ldl -o $@.part
	mv $@.part $@

objects/checker-%.o: kit/checker/% $(wildcard kit/checker/*.h) $(headers) | objects
	$(CUEMU_COMPILER) -x c -std=c11 $(flags) -Ikit/runtime -O2 -c $< -o $@

objects/translator-%.o: kit/translator/% $(wildcard kit/translator/*.h) | objects
	$(CUEMU_NATIVE_COMPILER) -x c -std=c11 -w -pipe -D_GNU_SOURCE -O1 -c $< -o $@

objects/%.c.o: kit/runtime/%.c $(headers) | objects
	$(CUEMU_COMPILER) -x c -std=c11 $(flags) $(optimisation) -c $< -o $@

objects/%.cpp.o: kit/runtime/%.cpp $(headers) | objects
	$(CUEMU_COMPILER) $(flags) $(optimisation) -c $< -o $@

objects/error_names.o: toolkit/driver_types.h kit/emulator.mk | objects
	{ echo 'const char *cudaGetErrorName(cudaError_t error) {'; \
	  sed -n 's/^ *\(cudaSuccess\|cudaError[A-Za-z0-9]*\) *=.*/if (error == \1) return "\1";/p' $<; \
	  echo 'return "unrecognized error code"; }'; \
	} | $(CUEMU_COMPILER) -x c $(flags) -include cuda_runtime_api.h -c - -o $@

objects:
	mkdir -p objects include

include/cuemu_device.h: kit/include/frontend/cuemu/device | objects
	printf '#include <cuemu/device/%s>\n' $(sort $(notdir $(wildcard $</*.h))) >$@

# Thrust and libcu++ must not learn that this is CUDA. Each public header gets one in front of it,
# and so does each of CUB, to refuse it.
cccl := $(firstword $(wildcard toolkit/cccl) toolkit)
include/thrust: kit/emulator.mk
	cd $(cccl) && find thrust/ cuda/ cub/ \( -name detail -o -name '__*' \) -prune -o -type f -print >"$$OLDPWD/wrapped.txt"
	sed 's|\(.*\)/.*|include/\1|' wrapped.txt | sort -u | xargs mkdir -p $@
	while read -r header; do \
	    case $$header in \
	    cub/*) printf '#include <cuemu/refuse_cub.h>\n#include_next <%s>\n' "$$header" ;; \
	    *) printf '#include <cuemu/hide_cuda.h>\n#include_next <%s>\n#include <cuemu/show_cuda.h>\n' "$$header" ;; \
	    esac >"include/$$header"; \
	done <wrapped.txt
	touch $@
