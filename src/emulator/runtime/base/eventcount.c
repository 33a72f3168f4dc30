#include "base/eventcount.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

// The next launch often follows within microseconds, sooner than a sleeping thread would wake.
enum { POLLS_BETWEEN_YIELDS = 200, YIELDS_BEFORE_SLEEP = 100 };

void cuemu_bell_ring(struct cuemu_bell *bell)
{
    ++bell->rings;
    if (bell->sleepers)
        syscall(SYS_futex, &bell->rings, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

void cuemu_bell_wait(struct cuemu_bell *bell, unsigned rings)
{
    for (int yield = 0; yield < YIELDS_BEFORE_SLEEP; ++yield) {
        for (int poll = 0; poll < POLLS_BETWEEN_YIELDS; ++poll) {
            if (bell->rings != rings)
                return;
        }
        sched_yield();
    }
    ++bell->sleepers;
    syscall(SYS_futex, &bell->rings, FUTEX_WAIT_PRIVATE, rings, NULL, NULL, 0);
    --bell->sleepers;
}
