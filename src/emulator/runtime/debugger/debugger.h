// What the runtime shares with scripts/emulation-gdb, which reads and writes it by name. The
// **focus** is the CUDA thread that the user follows. A launch is **watched** if it began under
// that script; no other launch pays for any of this.

#ifndef CUEMU_DEBUGGER_H
#define CUEMU_DEBUGGER_H

#include "base/hooks.h"

#include <stdatomic.h>

enum { CUEMU_MOST_BREAKPOINTS = 256, CUEMU_LAUNCH_DEPTH = 64 };

struct cuemu_debugger
{
    atomic_bool is_attached;
    bool reports_faults; // a kernel's crash is reported by a handler, and then happens again
    _Atomic uint64_t started_blocks; // of the running grid, in which they start in order

    // The user's breakpoints: their line numbers modulo 64, as a mask, and their addresses.
    _Atomic uint64_t breakpoint_lines;
    uintptr_t breakpoints[CUEMU_MOST_BREAKPOINTS + 1]; // ended by 0

    // The script sets the focus, and it lasts until its launch ends.
    atomic_bool has_focus;
    _Atomic uint64_t focus_block;
    atomic_uint focus_thread;
    atomic_bool focus_is_running;
    atomic_bool focus_has_moved; // its block is to switch to it, even if it is waiting
    atomic_bool awaits_focus; // the script wants cuemu_on_focus_runs
};

extern struct cuemu_debugger cuemu_debugger;

// Of the block that the calling thread runs.
struct cuemu_lines
{
    uint64_t watched; // first, for lowering/debug.c: as breakpoint_lines, those that call the hook
    bool have_hooks; // the kernel has called one
    // Set while the scheduler chooses a thread: what it reports then is about one that is waiting.
    void (*stop_in_reported_thread)(void);
};

extern CUEMU_THREAD_LOCAL struct cuemu_lines cuemu_lines;

// stops.c. The script has a breakpoint in each of these.
void cuemu_on_focus_runs(void);
void cuemu_on_focus_waits(void); // the focus has moved to a thread that is at a barrier or the like
void cuemu_on_focus_ends(void);
void cuemu_on_report(void); // see cuemu_stop_in_debugger

// origins.c. The return addresses of the calls under way, ended by a null; or NULL with no script.
void *const *cuemu_launch_origin(void);

// gate.c, for a watched launch.
void cuemu_gate_reset(void);
// Waits until the next block may start, and returns its number, which may be past the last.
uint64_t cuemu_gate_enter(void);
// Does nothing unless the calling thread has entered.
void cuemu_gate_leave(void);
// For the rest of the launch, as a block may be waiting for another.
void cuemu_gate_open(void);

#endif
