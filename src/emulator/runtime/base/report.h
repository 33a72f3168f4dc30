#ifndef CUEMU_REPORT_H
#define CUEMU_REPORT_H

#include <cuemu/abi.h>

#define CUEMU_NO_SITE ((struct cuemu_site){ NULL, 0 })

// The kernel that the calling thread runs, if any.
extern CUEMU_THREAD_LOCAL const struct cuemu_kernel *cuemu_reported_kernel;
// The threadIdx that its last error named.
extern CUEMU_THREAD_LOCAL uint3 cuemu_reported_index;

// Prints "file:line: kind: text" on stderr, and in a kernel adds its name, block and thread.
// In Qt Creator, a link to the line follows.
void cuemu_report(struct cuemu_site site, const char *kind, const char *format, ...)
        __attribute__((format(printf, 3, 4)));

// The text of the last error, with its notes, and its line.
const char *cuemu_last_report(struct cuemu_site *site);

// Whether a source is the emulator's, the toolkit's or the standard library's.
bool cuemu_is_library_file(const char *file);
// The line of the user's code at an instruction, or no site. The file's name is never freed.
struct cuemu_site cuemu_site_of(const void *instruction);
bool cuemu_is_in_cub(const void *instruction);

// Returns its argument, or ends the program if the runtime's own allocation gave NULL.
void *cuemu_allocated(void *allocation);

// Ends the program with "cannot WHAT" and the text of an errno.
_Noreturn void cuemu_give_up(const char *what, int error);

#endif
