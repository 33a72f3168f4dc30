#ifndef CUEMU_EVENTCOUNT_H
#define CUEMU_EVENTCOUNT_H

#include <stdatomic.h>

// Wakes threads that wait for a condition. A waiter reads the epoch, tests its condition, and then
// waits for the next epoch: no wake-up is lost, and a notice with no sleeper costs no system call.
struct cuemu_eventcount
{
    atomic_uint epoch, sleepers;
};

void cuemu_notify(struct cuemu_eventcount *count);
void cuemu_await_notice(struct cuemu_eventcount *count, unsigned epoch);
// Like the wait above, but sleeps without spinning first, for threads that outnumber the cores.
void cuemu_sleep_until_notice(struct cuemu_eventcount *count, unsigned epoch);

#define CUEMU_WAIT_UNTIL(count, condition)                                    \
  for (unsigned epoch = (count)->epoch; !(condition); epoch = (count)->epoch) \
  cuemu_await_notice(count, epoch)

#endif
