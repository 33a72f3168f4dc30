// Starts the blocks of a watched launch in order, and lets some run alone:
//
// - the focus's, so that no other block meets a breakpoint, and the user can still go to later
// ones;
// - the first, and the one after the focus's, so that a breakpoint always stops in the same block.

#include "debugger/debugger.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_changed = PTHREAD_COND_INITIALIZER;
static unsigned running;
static bool runs_one_alone;
static atomic_bool is_open;

static CUEMU_THREAD_LOCAL bool has_entered;
static CUEMU_THREAD_LOCAL uint64_t own_block;

void cuemu_gate_reset(void)
{
    cuemu_debugger.started_blocks = 0;
    runs_one_alone = cuemu_debugger.breakpoint_lines;
    is_open = false;
}

static bool must_wait(void)
{
    if (is_open || !running)
        return false;
    return cuemu_debugger.has_focus ? cuemu_debugger.started_blocks >= cuemu_debugger.focus_block
                                    : runs_one_alone;
}

uint64_t cuemu_gate_enter(void)
{
    pthread_mutex_lock(&lock);
    while (must_wait())
        pthread_cond_wait(&has_changed, &lock);
    ++running;
    own_block = cuemu_debugger.started_blocks++;
    has_entered = true;
    pthread_mutex_unlock(&lock);
    return own_block;
}

void cuemu_end_focus(void)
{
    if (atomic_exchange(&cuemu_debugger.has_focus, false))
        cuemu_on_focus_ends();
}

void cuemu_gate_leave(void)
{
    if (!has_entered)
        return;
    has_entered = false;
    const bool had_focus = cuemu_debugger.has_focus && cuemu_debugger.focus_block == own_block;
    pthread_mutex_lock(&lock);
    if (had_focus)
        cuemu_end_focus();
    runs_one_alone = had_focus && cuemu_debugger.breakpoint_lines;
    --running;
    pthread_cond_broadcast(&has_changed);
    pthread_mutex_unlock(&lock);
}

void cuemu_gate_open(void)
{
    if (is_open)
        return;
    pthread_mutex_lock(&lock);
    is_open = true;
    pthread_cond_broadcast(&has_changed);
    pthread_mutex_unlock(&lock);
}
