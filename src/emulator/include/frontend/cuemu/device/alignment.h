// What the compiler calls for a misaligned access, in place of UndefinedBehaviorSanitizer.

#pragma once

#include <cuemu/builtin.h>

#ifdef CUEMU_DEVICE_SIDE
namespace cuemu {

struct failed_check
{
    const char *file;
    uint32_t line, column;
    const void *type;
    unsigned char alignment_bits;
};

} // namespace cuemu

extern "C" __attribute__((used, cold, no_sanitize("alignment", "thread"))) inline void
__ubsan_handle_type_mismatch_v1_abort(void *check, void *address)
{
    const cuemu::failed_check &failed = *static_cast<cuemu::failed_check *>(check);
    const cuemu_site site = { failed.file, int(failed.line) };
    if (reinterpret_cast<uintptr_t>(address) % (uintptr_t(1) << failed.alignment_bits))
        cuemu_trap(cudaErrorMisalignedAddress, site, "misaligned access");
    cuemu_trap(cudaErrorIllegalAddress, site, "illegal memory access");
}
#endif
