// Schedules a block of a watched launch, so that a debugger sees it as it would on a GPU:
//
// - The warp of the focus runs before the others, and the focus before the other lanes.
// - That warp, and any that has come to a breakpoint, is **in step**: its lanes pause at the start
//   of each line, and those that are least far on go next. So at a stop, all the lanes that took
//   the same way are at the same line, with their variables.
// - When the focus moves within the block, its new thread is resumed at once. If that one is
// waiting
//   for others, it only shows itself to the debugger, and waits again.
//
// In a debug build, lowering/debug.c calls cuemu_line_begins before the lines that are watched.

#include "exec/scheduler.h"

#include "base/context.h"
#include "base/tools.h"
#include "debugger/debugger.h"
#include "exec/fault.h"
#include "exec/warp.h"
#include "memory/isolation.h"

#include <signal.h>

// The script sends it to pause a thread that has stopped in the middle of the user's code.
#define PAUSE_SIGNAL 63

enum { HOOK_SIZE = 64 }; // at most, from the return of the hook to the line's first instruction

static struct cuemu_fiber *current(void)
{
    return (struct cuemu_fiber *)cuemu_thread.fiber;
}

static struct cuemu_pause *pause_of(const struct cuemu_fiber *fiber)
{
    return &cuemu_worker->pauses[fiber - cuemu_worker->fibers];
}

// NULL if it is in another block.
static struct cuemu_fiber *focus(void)
{
    struct cuemu_worker *worker = cuemu_worker;
    return cuemu_debugger.has_focus && cuemu_debugger.focus_block == worker->block
            ? &worker->fibers[cuemu_debugger.focus_thread]
            : NULL;
}

// A lane in a call is less far on than one that has returned from it.
static bool is_before(const struct cuemu_pause *a, const struct cuemu_pause *b)
{
    return a->depth != b->depth ? a->depth > b->depth : a->line < b->line;
}

static void release_earliest(struct cuemu_warp *warp)
{
    const struct cuemu_pause *earliest = pause_of(cuemu_lowest_lane(warp, warp->paused));
    for (unsigned rest = warp->paused; rest; rest &= rest - 1) {
        const struct cuemu_fiber *lane = cuemu_lowest_lane(warp, rest);
        if (is_before(pause_of(lane), earliest)) {
            earliest = pause_of(lane);
            warp->ready = 0;
        }
        warp->ready |= is_before(earliest, pause_of(lane)) ? 0 : lane->bit;
    }
    warp->paused &= ~warp->ready;
}

static bool can_run(struct cuemu_warp *warp)
{
    if (!warp->ready && warp->paused)
        release_earliest(warp);
    if (!warp->ready && warp->syncing)
        cuemu_complete_collectives(warp);
    return warp->ready;
}

// Returns NULL when the block has ended.
static struct cuemu_warp *choose_warp(struct cuemu_warp *last)
{
    struct cuemu_worker *worker = cuemu_worker;
    do {
        if (focus() && can_run(focus()->warp))
            return focus()->warp;
        if (last && can_run(last))
            return last;
        for (struct cuemu_warp *warp = worker->warps; warp < worker->warps_end; ++warp) {
            if (can_run(warp))
                return warp;
        }
        last = NULL;
    } while (cuemu_start_round(worker));
    return NULL;
}

static struct cuemu_fiber *choose_fiber(struct cuemu_warp *last)
{
    struct cuemu_fiber *followed = focus();
    if (followed) {
        followed->warp->is_in_step = true;
        if (cuemu_debugger.focus_has_moved && pause_of(followed)->pc)
            return followed;
        cuemu_debugger.focus_has_moved = false;
    }
    struct cuemu_warp *warp = choose_warp(last);
    if (!warp)
        return NULL;
    if (!warp->is_started)
        cuemu_start_warp(cuemu_worker, warp);
    return followed && followed->warp == warp && warp->ready & followed->bit
            ? followed
            : cuemu_lowest_lane(warp, warp->ready);
}

// The script sets awaits_focus and then reads focus_is_running, so one side sees the other's.
static void announce(const struct cuemu_fiber *next)
{
    cuemu_lines.watched =
            next && next->warp->is_in_step ? UINT64_MAX : cuemu_debugger.breakpoint_lines;
    if (!focus() || cuemu_debugger.focus_is_running == (next == focus()))
        return;
    cuemu_debugger.focus_is_running = next == focus();
    if (next == focus() && cuemu_debugger.awaits_focus)
        cuemu_on_focus_runs();
}

// Returns false if the thread must wait on.
static bool accept_turn(struct cuemu_fiber *self)
{
    if (self != focus() || !atomic_exchange(&cuemu_debugger.focus_has_moved, false))
        return true;
    if (!pause_of(self)->line) {
        cuemu_on_focus_waits();
        return false;
    }
    self->warp->paused &= ~self->bit;
    self->warp->ready |= self->bit;
    return true;
}

static struct cuemu_transfer wait_for_turn(struct cuemu_fiber *self);

static struct cuemu_transfer take_over(struct cuemu_transfer transfer)
{
    cuemu_resume(transfer);
    pause_of(current())->is_bare = false;
    return wait_for_turn(current());
}

// Whatever way the next thread has paused, it goes on in wait_for_turn.
static void switch_to(struct cuemu_fiber *self, struct cuemu_fiber *next)
{
    if (!next || !pause_of(next)->is_bare) {
        cuemu_resume(cuemu_switch_fiber(self, next));
        return;
    }
    cuemu_thread.fiber = &next->exchange;
    threadIdx = next->index;
    cuemu_resume(cuemu_context_call(next->context, &self->context, take_over));
}

static void stop_in_reported_thread(void)
{
    struct cuemu_fiber *self = current();
    const uint3 index = threadIdx;
    threadIdx = cuemu_reported_index;
    struct cuemu_fiber *reported = &cuemu_worker->fibers[cuemu_thread_number()];
    if (reported != self && pause_of(reported)->pc) {
        cuemu_worker->reporter = self;
        switch_to(self, reported);
    } else {
        threadIdx = self->index;
        cuemu_on_report();
    }
    threadIdx = index;
}

static void switch_to_next(struct cuemu_fiber *self)
{
    cuemu_lines.stop_in_reported_thread = stop_in_reported_thread;
    struct cuemu_fiber *next = choose_fiber(self->warp);
    cuemu_lines.stop_in_reported_thread = NULL;
    announce(next);
    switch_to(self, next);
}

// For a thread that has just been resumed, which may be only for the debugger to see it.
static struct cuemu_transfer wait_for_turn(struct cuemu_fiber *self)
{
    for (;;) {
        struct cuemu_fiber *reporter = cuemu_worker->reporter;
        cuemu_worker->reporter = NULL;
        if (reporter) {
            cuemu_on_report();
            switch_to(self, reporter);
        } else if (current() && !accept_turn(self)) {
            switch_to_next(self);
        } else {
            *pause_of(self) = (struct cuemu_pause){ 0 };
            return (struct cuemu_transfer){ NULL, &self->context };
        }
    }
}

// Of the function that it is inlined in. From these the script unwinds the thread's stack.
__attribute__((always_inline)) static inline void note_registers(const struct cuemu_fiber *self,
                                                                 bool is_bare)
{
    struct cuemu_pause *pause = pause_of(self);
    const bool is_live = self->warp->live & self->bit;
    pause->pc = is_live ? __builtin_return_address(0) : NULL;
    pause->sp = __builtin_dwarf_cfa();
    pause->fp = *(void **)__builtin_frame_address(0);
    pause->is_bare = is_live && is_bare;
}

__attribute__((noinline)) static struct cuemu_transfer give_way(struct cuemu_fiber *self)
{
    note_registers(self, false);
    switch_to_next(self);
    return wait_for_turn(self);
}

// Away from the focus, it ends in the switch itself, as scheduler.c does for speed.
struct cuemu_transfer cuemu_suspend_watched(struct cuemu_fiber *self)
{
    struct cuemu_warp *warp = self->warp;
    warp->ready &= ~self->bit;
    if (!warp->ready || warp->is_in_step || focus() || cuemu_under_asan())
        return give_way(self);
    note_registers(self, true);
    struct cuemu_fiber *next = cuemu_lowest_lane(warp, warp->ready);
    __builtin_prefetch(next[1].context);
    return cuemu_switch_fiber(self, next);
}

static bool has_breakpoint(uintptr_t line)
{
    const uintptr_t *it = cuemu_debugger.breakpoints;
    while (*it && *it - line > HOOK_SIZE)
        ++it;
    return *it;
}

__attribute__((noinline)) static void watch_line(uintptr_t line, const char *frame)
{
    const bool joins_step = has_breakpoint(line);
    const bool concerns_focus = focus()
            && (!current() || current()->warp == focus()->warp || cuemu_debugger.focus_has_moved);
    if (!joins_step && !concerns_focus && !(current() && current()->warp->is_in_step))
        return;
    struct cuemu_fiber *self = cuemu_as_fiber();
    self->warp->is_in_step |= joins_step;
    self->warp->paused |= self->bit;
    self->warp->ready &= ~self->bit;
    pause_of(self)->line = line;
    pause_of(self)->depth = (size_t)(cuemu_worker->stack_bases[cuemu_stack_of(self)] - frame);
    give_way(self);
}

void cuemu_line_begins(void)
{
    cuemu_lines.have_hooks = true;
    if (cuemu_lines.watched)
        watch_line((uintptr_t)__builtin_return_address(0), __builtin_dwarf_cfa());
}

// The signal's frame keeps all the thread's registers. The thread stays ready.
static void pause_anywhere(int signal, siginfo_t *info, void *context)
{
    (void)signal;
    (void)info;
    struct cuemu_fiber *self = cuemu_as_fiber();
    pause_of(self)->line = (uintptr_t)cuemu_faulting_instruction(context);
    pause_of(self)->is_interrupted = true;
    // A handler starts without the key to device memory, and the other threads run inside it.
    cuemu_isolation_enter_device();
    give_way(self);
    cuemu_isolation_leave_device();
}

static void accept_pauses(void)
{
    static CUEMU_THREAD_LOCAL bool accepts;
    if (accepts)
        return;
    accepts = true;
    const struct sigaction action = { .sa_sigaction = pause_anywhere,
                                      .sa_flags = SA_SIGINFO | SA_NODEFER };
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, PAUSE_SIGNAL);
    sigaction(PAUSE_SIGNAL, &action, NULL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void cuemu_watch_block(void)
{
    accept_pauses();
    // So that it can be read before the kernel has used it.
    if (cuemu_worker->launch->configuration.shared)
        cuemu_dynamic_shared();
    cuemu_worker->thread = &cuemu_thread;
    cuemu_worker->thread_index = &threadIdx;
    cuemu_lines = (struct cuemu_lines){ .watched = focus() ? UINT64_MAX
                                                           : cuemu_debugger.breakpoint_lines };
}
