#ifndef CUEMU_WARP_H
#define CUEMU_WARP_H

#include "exec/worker.h"

// In place of a mask: any lanes that come to the same place.
enum { CUEMU_CONVERGED = 0 };

// For a warp with no ready lane: makes ready those whose collectives have all their members.
void cuemu_complete_collectives(struct cuemu_warp *warp);
// For a warp with a collective or a named barrier that can never be complete.
_Noreturn void cuemu_report_deadlock(const struct cuemu_warp *warp);

struct cuemu_waiter
{
    struct cuemu_site site;
    uint3 index;
    unsigned lane;
    unsigned mask; // 0 at a barrier
};

_Noreturn void cuemu_report_absent_lane(struct cuemu_waiter waiter, struct cuemu_waiter absent);

#endif
