// Starts the blocks of a watched launch in order, and lets some run alone:
//
// - the focus's, so that no other block meets a breakpoint, and the user can still go to later
// ones;
// - the first, so that a breakpoint that all blocks meet always stops in that one.

#include "debugger/debugger.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_changed = PTHREAD_COND_INITIALIZER;
static unsigned running;
static bool first_runs_alone;
static uint64_t ended_block; // the focus's, until the script moves it
static atomic_bool is_open;

static CUEMU_THREAD_LOCAL bool has_entered;
static CUEMU_THREAD_LOCAL uint64_t own_block;

void cuemu_gate_reset(void)
{
    cuemu_debugger.started_blocks = 0;
    first_runs_alone = cuemu_debugger.breakpoint_lines;
    ended_block = UINT64_MAX;
    is_open = false;
}

static bool must_wait(void)
{
    if (is_open || !running)
        return false;
    if (cuemu_debugger.has_focus && cuemu_debugger.focus_block != ended_block)
        return cuemu_debugger.started_blocks >= cuemu_debugger.focus_block;
    return first_runs_alone;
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

void cuemu_gate_leave(void)
{
    if (!has_entered)
        return;
    has_entered = false;
    pthread_mutex_lock(&lock);
    if (cuemu_debugger.has_focus && cuemu_debugger.focus_block == own_block) {
        ended_block = own_block;
        cuemu_debugger.focus_is_running = false;
    }
    first_runs_alone = false;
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
