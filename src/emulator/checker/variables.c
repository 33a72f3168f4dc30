// The handlers of -fsanitize=bounds and object-size. They find overruns of variables whose size the
// compiler knows, which is the only check of local arrays. Those have no margins, so the kernel is
// stopped.

#include "checker.h"

#include <sys/param.h>

struct place
{
    const char *file;
    uint32_t line, column;
};

struct type
{
    uint16_t kind, is_signed : 1, log_of_bits : 15;
    char name[];
};

struct subscript
{
    struct place place;
    const struct type *array, *index;
};

// The toolkit's headers step over the ends of their own arrays on purpose.
static bool counts(struct cuemu_site site)
{
    return !suppressions_have_kind(FINDING_OUT_OF_BOUNDS) && !suppressions_have_line(site)
            && !cuemu_is_library_file(site.file);
}

static bool begin(struct cuemu_site site)
{
    races_settle_reads(false);
    return finding_begin(FINDING_OUT_OF_BOUNDS, site, CUEMU_NO_SITE);
}

// NOLINTBEGIN(bugprone-reserved-identifier)

void __ubsan_handle_out_of_bounds(const struct subscript *it, uintptr_t value)
{
    const struct cuemu_site site = { it->place.file, (int)it->place.line };
    const unsigned unused_bits = 64 - (1U << MIN(it->index->log_of_bits, 6));
    const int64_t index =
            it->index->is_signed ? (int64_t)(value << unused_bits) >> unused_bits : (int64_t)value;
    if (!counts(site))
        return;
    if (begin(site)) {
        cuemu_report(site, "error", "out-of-bounds index %lld of an array %s", (long long)index,
                     it->array->name);
        finding_end();
    }
    finding_stop_kernel();
}

// NOLINTEND(bugprone-reserved-identifier)

// An overrun of a region is left to access.c, whose report says more.
void cuemu_checker_overruns(struct cuemu_site site, const void *address)
{
    if (!cuemu_thread.on_device || regions_find(address).region || !counts(site))
        return;
    if (begin(site)) {
        cuemu_report(site, "error", "out-of-bounds access of a variable");
        finding_end();
    }
    finding_stop_kernel();
}
