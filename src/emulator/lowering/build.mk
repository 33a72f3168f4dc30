# The passes over LLVM IR, which run on the machine that builds. A target is named for the
# llvm-config of the LLVM that it is built with, as in lowering.llvm-config-19. The project's compiler
# may have a sysroot in which that LLVM does not link.
lowering_sources := $(wildcard kit/lowering/*.c kit/lowering/*/*.c) kit/translator/allocate.c
lowering_headers := $(wildcard kit/lowering/*.h kit/lowering/*/*.h kit/include/frontend/cuemu/*.h)

lowering.%: $(lowering_sources) $(lowering_headers)
	echo building the CUDA emulator\'s lowering
	"$$($* --bindir)/clang" -std=c11 -w -pipe -D_GNU_SOURCE -Ikit/lowering -Ikit/translator \
	    -Ikit/include/frontend -isystem toolkit -isystem "$$($* --includedir)" \
	    $(addprefix -x c ,$(lowering_sources)) -x none \
	    $$($* --ldflags --libs) -Wl,-rpath,"$$($* --libdir)" -ldl -lm -o $@.part
	mv $@.part $@
