// The loop over the threads of the running group, around a region's code.

#ifndef CUEMU_LOWERING_SPLIT_THREAD_LOOP_H
#define CUEMU_LOWERING_SPLIT_THREAD_LOOP_H

#include "copies.h"

struct thread_loop
{
    bool publishes_index; // in threadIdx, for each thread; it is then not vectorised
    bool publishes_run; // only where a run is a single thread
    bool is_parallel; // no thread may depend on an earlier one's accesses
    bool records_exits;
    Value bound; // a uniform value that threadIdx.x stays below, or NULL
    Value first; // one that it starts at, or NULL

    Block next_thread; // where the region's exits lead
    Value exit; // a phi there, for the bit of each

    Block run, next_run;
    Value current_run, x, end, exits_before_run, exits_before_thread;
};

// Leaves the frame's blocks for the group and the thread open.
void begin_thread_loop(struct frame *frame, struct thread_loop *loop);
void end_thread_loop(struct frame *frame, struct thread_loop *loop, Block body);

#endif
