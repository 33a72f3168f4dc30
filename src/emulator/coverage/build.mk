# What lets GCC's gcov read clang's counts. gcov_version.gcno begins as that compiler's notes do.

libcuda_emulation.so: | gcov_notes gcov_counters.o

gcov_notes: kit/coverage/notes.c
	$(CUEMU_NATIVE_COMPILER) -x c -std=c11 -w -pipe -D_GNU_SOURCE $< -o $@.part
	mv $@.part $@

gcov_counters.o: kit/coverage/counters.c
	echo 'void f(void) { }' | $(CUEMU_COMPILER) -x c --coverage -c - -o gcov_version.o
	$(CUEMU_COMPILER) -x c -std=c11 $(flags) -DGCOV_VERSION=0x$$(od -An -tx4 -j4 -N4 gcov_version.gcno | tr -d ' ') -c $< -o $@
