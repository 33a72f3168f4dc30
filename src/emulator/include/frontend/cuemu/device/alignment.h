// What the compiler calls for a misaligned access or an overrun, in place of
// UndefinedBehaviorSanitizer.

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
__ubsan_handle_type_mismatch_v1(void *check, void *address)
{
    const cuemu::failed_check &failed = *static_cast<cuemu::failed_check *>(check);
    const cuemu_site site = { failed.file, int(failed.line) };
    const uintptr_t offset = reinterpret_cast<uintptr_t>(address) % (1UL << failed.alignment_bits);
    if (offset % 16)
        cuemu_trap(cudaErrorMisalignedAddress, site, "misaligned access");
    // No access is wider than 16 bytes. CUB relies on that, and misplaces a type that asks for 32.
    if (offset)
        return;
#  ifdef CUEMU_SANITIZE
    if (address)
        return cuemu_checker_overruns(site, address);
#  endif
    cuemu_trap(cudaErrorIllegalAddress, site, "illegal memory access");
}
#endif
