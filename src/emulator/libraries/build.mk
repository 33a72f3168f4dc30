# The emulated libraries. Each is built only for a project that names it:
#   libcuda_emulation_NAME.so   the folder NAME
#   refused-NAME.o              has the linker name each call of NAME that is not emulated
#   lacking-NAME.o              has it say, of every call, that a package is missing
# The loader, which answers to dlopen("libcuda.so.1"), and the driver are built for all but plugins.
# OpenGL interop is part of CUDA's runtime, and so of the emulator's.

library_objects = $(patsubst kit/%,objects/%.o,$(wildcard kit/libraries/$1/*.c))
interop_objects := $(call library_objects,opengl)
emulated_libraries := cublas cufft curand driver
toolkit_folders := $(wildcard toolkit*)
library_flags = -x c -std=c11 $(flags) $(addprefix -isystem ,$(toolkit_folders)) -Ikit/libraries

objects/libraries/%.o: kit/libraries/% $(wildcard kit/libraries/*.h kit/libraries/*/*.h) kit/include/frontend/cuemu/library.h
	mkdir -p $(@D)
	$(CUEMU_COMPILER) $(library_flags) $(optimisation) -c $< -o $@

objects/libraries/cublas/reductions.c.o: optimisation := -O2

$(foreach it,$(emulated_libraries),$(eval libcuda_emulation_$(it).so: $(call library_objects,$(it))))
$(foreach it,$(emulated_libraries),$(eval refused-$(it).o: libcuda_emulation_$(it).so))

libcuda_emulation_cublas.so: private also = -lopenblas
libcuda_emulation_cufft.so: private also = -lfftw3_threads -lfftw3f_threads -lfftw3 -lfftw3f
libcuda_emulation_curand.so: objects/curand_file.o
libcuda_emulation_driver.so: objects/driver_errors.o driver.options
libcuda_emulation_driver.so: private also = driver_names.ld

# As symbols have a version, a plugin gets these in a program that has NVIDIA's libraries too.
$(emulated_libraries:%=libcuda_emulation_%.so): kit/libraries/build.mk kit/libraries/exports.map | libcuda_emulation.so
	echo building the CUDA emulator\'s $(@:libcuda_emulation_%.so=%)
	$(CUEMU_COMPILER) -shared -Wl,-soname,$@,--version-script,kit/libraries/exports.map \
	    -Wl,-Bsymbolic-functions,-z,nodelete,-z,defs,-rpath,'$$ORIGIN',--as-needed \
	    $(filter %.o,$^) libcuda_emulation.so $(also) -pthread -ldl -o $@.part
	mv $@.part $@

# A program is linked with an empty library of this file's name, and so loads one of another soname.
# The name has no ".so", or ldconfig would give an installed copy a link called libcuda.so.1.
libcuda_emulation_loader.dso: $(call library_objects,loader) kit/libraries/build.mk | libcuda_emulation_driver.so
	$(CUEMU_COMPILER) -shared -nostdlib -Wl,-soname,$@ -x c /dev/null -o loader_stub.so
	$(CUEMU_COMPILER) -shared -Wl,-soname,libcuda.so.1,--version-script,kit/libraries/exports.map \
	    -Wl,-Bsymbolic-functions,-z,nodelete,-rpath,'$$ORIGIN' $(filter %.o,$^) \
	    -Wl,--push-state,--no-as-needed libcuda_emulation_driver.so -Wl,--pop-state -ldl -o $@.part
	mv $@.part $@

# NVIDIA's driver has no versions, and would be taken for any. So the linker is given options that
# lead each call to another name, those for a per-thread default stream included.
driver.options: $(call library_objects,driver)
	nm $^ | sed -n 's/.* T \(cu[A-Z].*\)/\1 \1\n\1_ptsz \1\n\1_ptds \1/p' >driver_names.txt
	sed 's/\(.*\) \(.*\)/__wrap_\1 = \2;/' driver_names.txt >driver_names.ld
	sed 's/\(.*\) .*/--wrap=\1/' driver_names.txt >$@

objects/driver_errors.o: toolkit/cuda.h kit/libraries/build.mk | objects
	{ echo 'const char *error_name(CUresult error) {'; \
	  sed -n 's/^ *\(CUDA_SUCCESS\|CUDA_ERROR_[A-Z0-9_]*\) *=.*/if (error == \1) return "\1";/p' $<; \
	  echo 'return 0; }'; \
	} | $(CUEMU_COMPILER) $(library_flags) -include cuda.h -c - -o $@

curand_files = $(wildcard $(foreach it,lib64 lib lib/*-linux-gnu,$(toolkit_folders:%=%/../$(it)/libcurand.so.*)))
objects/curand_file.o: kit/libraries/build.mk | objects
	realpath $(firstword $(curand_files)) | sed 's/["\\]/\\&/g; s/.*/const char toolkit_library[] = "&";/' | \
	    $(CUEMU_COMPILER) $(library_flags) -c - -o $@

# The GNU linker prints the text of a section .gnu.warning.CALL wherever CALL is used.
headers_of = $(wildcard $(toolkit_folders:%=%/$(or $(headers_$1),$1*.h)))
calls_of = grep -hoE '\<$(or $(prefix_$1),$1)[A-Za-z0-9_]*( *\(|_v[0-9]+\>)' $(call headers_of,$1) /dev/null | tr -d ' (' | sort -u
warn = sed 's/.*/.section .gnu.warning.&; .string "cuda_emulation $1 (&)"/' | \
    $(CUEMU_COMPILER) -x assembler -Wa,--noexecstack -c - -o $@
headers_driver := cuda.h
prefix_driver := cu[A-Z]
prefix_cufile := cuFile
headers_nvjitlink := nvJitLink.h
prefix_nvjitlink := nvJitLink

refused-%.o: kit/libraries/build.mk
	$(if $(filter %.so,$^),nm -D --defined-only $(filter %.so,$^),true) | sed 's/.* //; s/@.*//' >$*.txt
	$(call calls_of,$*) | grep -vxFf $*.txt | \
	    $(call warn,does not emulate $(if $(filter %.so,$^),this part of )$(subst driver,the driver API,$*))

lacking-%.o: kit/libraries/build.mk
	$(call calls_of,$*) | $(call warn,cannot emulate $* without the package that qmake named)
