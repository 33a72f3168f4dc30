// What -fsanitize=object-size calls for an overrun, in place of UndefinedBehaviorSanitizer.

#pragma once

#include <cuemu/builtin.h>

#if defined(CUEMU_DEVICE_PASS) && defined(CUEMU_SANITIZE)
extern "C" __attribute__((used, cold)) CUEMU_UNCHECKED inline void
__ubsan_handle_type_mismatch_v1(void *check, void *address)
{
    // Thrust binds references to null, and a real access there faults by itself.
    if (address)
        cuemu_checker_overruns(*static_cast<cuemu_site *>(check), address);
}
#endif
