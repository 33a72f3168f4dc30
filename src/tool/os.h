// All that the tool asks of the operating system. A file named *-posix.c or *-windows.c is built
// for that system alone.
#ifndef TOOL_OS_H
#define TOOL_OS_H

#include "base/words.h"

#include <stdint.h>

// Files. What cannot be done ends the program, unless the function returns a result for it.

typedef struct
{
    bool is_file, is_folder;
    uint64_t size;
    // In nanoseconds. The second is when the file was last written, renamed or replaced, which no
    // program can set back.
    int64_t modified, changed;
} FileStatus;

// Follows links. All is zero if there is no such file.
FileStatus os_status(const char *path);
// The names in a folder, sorted, without "." and "..".
Words os_list(const char *folder);
// The absolute path without links, or the path itself if there is no such file.
const char *os_real_path(const char *path);
const char *os_current_folder(void);
void os_make_folders(const char *folder);
// Removes a file, a link or a whole folder, if it is there.
void os_remove(const char *path);
// Replaces the destination in one step.
void os_rename(const char *from, const char *to);
// The copy is executable.
void os_copy(const char *from, const char *to);
// Waits until no other process holds the lock on this file, and holds it to the program's end.
void os_lock(const char *path);
// Null removes the variable.
void os_set_variable(const char *name, const char *value);
bool os_errors_go_to_terminal(void);
// Prints to the standard error, without mixing with another job's text.
void os_print_in_one_piece(Text text);
#ifdef _WIN32
// As die(), with Windows' reason.
NO_RETURN void os_fail(const char *action, const char *object);
// To and from the system's code page.
const char *os_to_utf8(const char *string);
const char *os_from_utf8(const char *string);
// A file's name as a compiler printed it, which may be in UTF-8 or in the console's code page.
const char *os_printed_path(const char *path);
#else
#  define os_to_utf8(string) (string)
#  define os_printed_path(path) (path)
void os_make_link(const char *target, const char *link);
#endif

// Child processes, and the scratch folder that they work in. Neither outlives this program.

typedef intptr_t Process;

// Files for a child's standard streams. It inherits those that are null.
typedef struct
{
    const char *input, *output, *errors;
} Streams;

// Both of a child's outputs go to one file.
#define LOG_TO(file) ((Streams){ NULL, (file), (file) })
#define INHERITED_STREAMS LOG_TO(NULL)

// From here on, a signal to stop is noticed only while waiting, and then ends the program through
// exit(). Starting a process implies this.
void process_defer_signals(void);
// Makes the folder at the first call. Null if it cannot be made.
const char *process_scratch(void);
// Adds NAME=VALUE words to the child's environment.
Process process_start(Words command, Words environment, Streams streams);
// Returns twice, unless another process holds the lock on this file: true in a process of the
// lowest priority, which has that lock, outlives this program and make, and must end by _Exit().
bool process_detach(const char *lock);
#ifndef _WIN32
// Returns twice, and 0 in the child, which must end by _Exit().
Process process_fork(void);
#endif
// If the child has ended, gives its status as a shell would: 128 and more is a signal.
bool process_ended(Process child, int *status);
void process_kill(Process child);
// Returns when a child may have ended, the descriptor is readable or the time is up. -1 is none.
void process_await(int descriptor, int milliseconds);
// Runs a command to its end, and returns its status. Words of the form NAME=VALUE may come first.
int process_run(Words command, Streams streams);

// How many processes this job may run: one, and one more for each job slot that make lends.

// Comes before any file is opened, which could take the number of make's closed pipe.
void slots_setup(void);
void slots_limit(size_t most);
// Returns how many of the wanted processes may run now, and gives back any slots beyond those.
// If that is too few, it goes on asking.
size_t slots_claim(size_t wanted);
// Becomes readable when another slot has come. -1 if none is awaited.
int slots_descriptor(void);
// As slots_claim(), but takes the slots that are free at once, and asks for no more.
size_t slots_claim_free(size_t wanted);

#endif
