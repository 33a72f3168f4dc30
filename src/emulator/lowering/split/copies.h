// Copies of a thread's values, in the functions that a split kernel is made of.

#ifndef CUEMU_LOWERING_SPLIT_COPIES_H
#define CUEMU_LOWERING_SPLIT_COPIES_H

#include "plan.h"

struct frame
{
    const struct plan *plan;
    Value function;
    Value block, arguments; // the runtime's struct cuemu_steering, and the kernel's
    Value state[CUEMU_STATE_SIZE];
    struct map copies;
    // Values of other regions are made at the ends of these.
    Block for_group, for_thread;
    // In a loop over threads:
    Value scratch, index[3], thread;
};

#define BLOCK_FIELD(frame, field) \
  build_offset((frame)->block, long_constant((int64_t)offsetof(struct cuemu_steering, field)))

void load_state(struct frame *frame, const struct region *region);
void store_state(const struct frame *frame, int index, Value value);

Value copy_of(struct frame *frame, Value value);
// Inserts an instruction like the original, with the copies of its operands.
Value copy_instruction(struct frame *frame, Value original);
// The thread's element of an array.
Value element_in(const struct frame *frame, Value array, uint64_t element_size);
void store_slot(const struct frame *frame, Value original, Value value);

#endif
