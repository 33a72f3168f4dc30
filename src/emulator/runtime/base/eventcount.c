#include "base/eventcount.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

// The next launch often follows within microseconds, sooner than a sleeping thread would wake.
enum { POLLS_BETWEEN_YIELDS = 200, YIELDS_BEFORE_SLEEP = 100 };

void cuemu_notify(struct cuemu_eventcount *count)
{
    ++count->epoch;
    if (count->sleepers)
        syscall(SYS_futex, &count->epoch, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

void cuemu_await_notice(struct cuemu_eventcount *count, unsigned epoch)
{
    for (int yield = 0; yield < YIELDS_BEFORE_SLEEP; ++yield) {
        for (int poll = 0; poll < POLLS_BETWEEN_YIELDS; ++poll) {
            if (count->epoch != epoch)
                return;
        }
        sched_yield();
    }
    cuemu_sleep_until_notice(count, epoch);
}

void cuemu_sleep_until_notice(struct cuemu_eventcount *count, unsigned epoch)
{
    ++count->sleepers;
    syscall(SYS_futex, &count->epoch, FUTEX_WAIT_PRIVATE, epoch, NULL, NULL, 0);
    --count->sleepers;
}
