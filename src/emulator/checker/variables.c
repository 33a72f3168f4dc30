// Overruns of variables whose size the compiler knows, which is the only way to see those of local
// ones. -fsanitize=bounds and object-size call these.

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
static bool begin(struct cuemu_site site)
{
    if (suppressions_have_kind(FINDING_OUT_OF_BOUNDS) || suppressions_have_line(site)
        || cuemu_is_library_file(site.file))
        return false;
    races_settle_reads(false);
    return finding_begin(FINDING_OUT_OF_BOUNDS, site, CUEMU_NO_SITE);
}

// NOLINTBEGIN(bugprone-reserved-identifier)

void __ubsan_handle_out_of_bounds(const struct subscript *it, uintptr_t value)
{
    const struct cuemu_site site = { it->place.file, (int)it->place.line };
    if (!begin(site))
        return;
    const unsigned unused_bits = 64 - (1U << MIN(it->index->log_of_bits, 6));
    const int64_t index =
            it->index->is_signed ? (int64_t)(value << unused_bits) >> unused_bits : (int64_t)value;
    cuemu_report(site, "error", "out-of-bounds index %lld of an array %s", (long long)index,
                 it->array->name);
    finding_end();
}

// NOLINTEND(bugprone-reserved-identifier)

// The check of the access itself says more of a region.
void cuemu_checker_overruns(struct cuemu_site site, const void *address)
{
    if (!cuemu_thread.on_device || regions_find(address).region || !begin(site))
        return;
    cuemu_report(site, "error", "out-of-bounds access of a variable");
    finding_end();
}
