#ifndef CUEMU_BELL_H
#define CUEMU_BELL_H

#include <stdatomic.h>

// Wakes threads that wait for a condition. A waiter reads rings, tests its condition, and then
// waits for the next ring: no wake-up is lost, and a ring with no sleeper costs no system call.
struct cuemu_bell
{
    atomic_uint rings, sleepers;
};

void cuemu_bell_ring(struct cuemu_bell *bell);
void cuemu_bell_wait(struct cuemu_bell *bell, unsigned rings);

#define CUEMU_WAIT_UNTIL(bell, condition)                                   \
  for (unsigned rings = (bell)->rings; !(condition); rings = (bell)->rings) \
  cuemu_bell_wait(bell, rings)

#endif
