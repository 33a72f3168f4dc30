#ifndef CUEMU_TOOLS_H
#define CUEMU_TOOLS_H

#include <stdbool.h>
#include <stddef.h>

// What AddressSanitizer and Valgrind must be told. Without them these do nothing.
bool cuemu_under_asan(void);
bool cuemu_under_valgrind(void);

void cuemu_tools_forbid(void *memory, size_t size);
void cuemu_tools_allow(void *memory, size_t size);
void cuemu_tools_add_stack(char *lowest, size_t size);

// Only under AddressSanitizer.
void cuemu_asan_leave_stack(void **fake_stack, const void *to_lowest, size_t to_size);
void cuemu_asan_enter_stack(void *fake_stack, const void **from_lowest, size_t *from_size);

#endif
