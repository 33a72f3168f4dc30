// The lanes of a warp that are at one place in the code run together. Two things can tell: the
// active mask, and volatile accesses, by which old kernels pass values within a warp. At both, and
// at the end of each round of a loop around them, a lane calls cuemu_lockstep with its position.
// Those with the lowest position go on first.
//
// Positions number these places as if all calls were inlined. A caller tells its callee the first
// position that is its.

#include "flow.h"
#include "lines.h"
#include "passes.h"
#include "reach.h"

// For a callee that is recursive or not known.
enum { GUESSED_PLACES = 1 << 20 };

struct lockstep
{
    struct reach reach;
    const struct map *polled;
    struct map threads; // the functions at which positions begin
    struct map place_counts; // by function
};

static bool asks_for_mask(Value it)
{
    return calls(it, "_Z12__activemask10cuemu_site");
}

bool needs_lockstep(Value it)
{
    if (!LLVMIsALoadInst(it) && !LLVMIsAStoreInst(it))
        return asks_for_mask(it);
    return LLVMGetVolatile(it) && LLVMGetOrdering(it) == LLVMAtomicOrderingNotAtomic
            && !LLVMIsAAllocaInst(base_of(address_of(it))) && !is_emulators(it);
}

struct numbering
{
    Value first; // the function's first position
    uint64_t count;
};

static Value next_position(struct numbering *numbering, uint64_t places)
{
    Value offset = long_constant((int64_t)numbering->count);
    numbering->count += places;
    return LLVMBuildAdd(builder, numbering->first, offset, "");
}

static Value meet_before(Value instruction, struct numbering *numbering)
{
    const struct site site = site_of(instruction);
    build_before(instruction);
    return call_helper("cuemu_lockstep", VALUES(next_position(numbering, 1), site.file, site.line));
}

static uint64_t lower_function(struct lockstep *lockstep, Value function);

static void lower_block(struct lockstep *lockstep, Block block, struct numbering *numbering)
{
    bool has_only_read = false; // since the lanes last met
    EACH_IN_BLOCK (it, block) {
        if (asks_for_mask(it)) {
            replace(it, meet_before(it, numbering));
        } else if (needs_lockstep(it) && !map_get(lockstep->polled, it)) {
            if (!has_only_read || !LLVMIsALoadInst(it))
                meet_before(it, numbering);
            has_only_read = LLVMIsALoadInst(it);
        } else if (call_reaches(&lockstep->reach, it)) {
            const uint64_t places = lower_function(lockstep, callee_of(it));
            build_before(it);
            call_helper("cuemu_set_first_position", VALUES(next_position(numbering, places)));
            has_only_read = false;
        }
    }
}

// Returns the number of its places.
static uint64_t lower_function(struct lockstep *lockstep, Value function)
{
    if (!function || LLVMIsDeclaration(function))
        return GUESSED_PLACES;
    uint64_t *count = map_get(&lockstep->place_counts, function);
    if (count)
        return *count;
    count = new_array(1, sizeof *count);
    *count = GUESSED_PLACES;
    map_set(&lockstep->place_counts, function, count);

    const struct flow flow = read_flow(function);
    uint64_t *counts_before = new_array(flow.count, sizeof *counts_before);
    struct numbering numbering = { long_constant(0), 0 };
    build_before(first_after_phis(flow.nodes[0]->block));
    if (!map_get(&lockstep->threads, function))
        numbering.first = call_helper("cuemu_first_position", NULL, 0);
    for (int i = 0; i < flow.count; ++i) {
        const struct node *node = flow.nodes[i];
        counts_before[i] = numbering.count;
        lower_block(lockstep, node->block, &numbering);
        if (node->loop && latch_of(node->loop) == node
            && numbering.count > counts_before[node->loop->position]
            && !map_get(lockstep->polled, node->loop->block))
            meet_before(terminator_of(node), &numbering);
    }
    return *count = numbering.count;
}

void lower_lockstep(const struct list *kernels, const struct map *polled)
{
    struct lockstep lockstep = { .reach = find_reach(needs_lockstep, false), .polled = polled };
    for (int i = 0; i < kernels->count; ++i)
        map_add(&lockstep.threads, ((struct kernel *)kernels->items[i])->thread);
    EACH_FUNCTION (function) {
        if (map_get(&lockstep.reach.functions, function) && !loops_over_threads(function))
            lower_function(&lockstep, function);
    }
}
