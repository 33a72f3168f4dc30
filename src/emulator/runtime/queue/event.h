#ifndef CUEMU_EVENT_H
#define CUEMU_EVENT_H

#include "queue/stream.h"

#include <time.h>

// Events are reused and never freed, as a stream may still be on its way to one.
struct CUevent_st
{
    struct cuemu_mark mark;
    uint64_t recordings;
    struct timespec time;
    unsigned flags;
    unsigned reset_count; // of the device, when the event was created
    bool is_alive;
    struct CUevent_st *next_unused;
};

// Checks a user's handle, and copies the event's state. As on a GPU, a host function may do that.
cudaError_t cuemu_event_read(cudaEvent_t event, struct CUevent_st *state);
// For a resolved stream that is not being captured.
void cuemu_event_record(cudaEvent_t event, cudaStream_t stream);
void cuemu_event_destroy(cudaEvent_t event);

#endif
