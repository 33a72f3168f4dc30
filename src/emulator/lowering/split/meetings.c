// The functions of cuemu/device at which threads meet. Their bodies are for fibers.

#include "plan.h"

#include <string.h>

static const struct
{
    const char *prefix;
    enum cuemu_meeting meeting;
} known[] = { { "cuemu_lockstep", CUEMU_MEET_ACTIVE },
              { "_Z12__activemask10cuemu_site", CUEMU_MEET_ACTIVE },
              { "_Z13__syncthreads10cuemu_site", CUEMU_MEET_BLOCK },
              { "cuemu_barrier_count", CUEMU_MEET_COUNT },
              { "_Z10__syncwarpj10cuemu_site", CUEMU_MEET_WARP },
              { "_ZN5cuemu9take_fromI", CUEMU_MEET_SHUFFLE },
              { "_Z13__ballot_syncji10cuemu_site", CUEMU_MEET_BALLOT },
              { "_Z16__match_any_syncj", CUEMU_MEET_MATCH },
              { "_Z17__reduce_add_syncj", CUEMU_MEET_ADD },
              { "_Z17__reduce_min_syncji", CUEMU_MEET_MIN },
              { "_Z17__reduce_max_syncji", CUEMU_MEET_MAX },
              { "_Z17__reduce_min_syncjj", CUEMU_MEET_UNSIGNED_MIN },
              { "_Z17__reduce_max_syncjj", CUEMU_MEET_UNSIGNED_MAX },
              { "_Z17__reduce_and_syncj", CUEMU_MEET_AND },
              { "_Z16__reduce_or_syncj", CUEMU_MEET_OR },
              { "_Z17__reduce_xor_syncj", CUEMU_MEET_XOR } };

enum cuemu_meeting meeting_in(Value function)
{
    for (size_t i = 0; function && i < sizeof known / sizeof *known; ++i) {
        // A program may overload these names, but not with a cuemu_site.
        if (name_starts(function, known[i].prefix) && strstr(name_of(function), "cuemu_"))
            return known[i].meeting;
    }
    return CUEMU_MEET_NOBODY;
}

bool is_meeting(Value instruction)
{
    return meeting_in(callee_of(instruction));
}

enum cuemu_meeting meeting_of(Value call)
{
    const enum cuemu_meeting meeting = call ? meeting_in(callee_of(call)) : CUEMU_MEET_NOBODY;
    if (meeting == CUEMU_MEET_ACTIVE && !LLVMGetFirstUse(call))
        return CUEMU_MEET_NOBODY;
    return meeting == CUEMU_MEET_COUNT && !LLVMGetFirstUse(call) && LLVMIsNull(operand(call, 0))
            ? CUEMU_MEET_BLOCK
            : meeting;
}

struct offer offer_of(Value meeting)
{
    const enum cuemu_meeting kind = meeting_of(meeting);
    if (kind < CUEMU_MEET_WARP)
        return (struct offer){ .value = kind == CUEMU_MEET_COUNT ? operand(meeting, 0) : NULL };
    Value mask = operand(meeting, 0);
    return (struct offer){ mask == int_constant(-1) ? NULL : mask,
                           kind == CUEMU_MEET_WARP ? NULL : operand(meeting, 1),
                           kind == CUEMU_MEET_SHUFFLE ? operand(meeting, 2) : NULL };
}

int words_of(struct offer offer)
{
    return !offer.value ? 0 : size_of(LLVMTypeOf(offer.value)) > sizeof(uint32_t) ? 2 : 1;
}
