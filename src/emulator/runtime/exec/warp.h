#ifndef CUEMU_MEETING_H
#define CUEMU_MEETING_H

#include "exec/worker.h"

// In place of a mask: any lanes that come to the same place.
enum { CUEMU_CONVERGED = 0 };

// For a warp with no ready lane: makes ready those whose meetings have all their members.
void cuemu_complete_meetings(struct cuemu_warp *warp);
// For a warp with a meeting that can never be complete.
_Noreturn void cuemu_report_deadlock(const struct cuemu_warp *warp);

#endif
