// How one kernel is split. docs/design.md defines the terms, and split.c lists the steps.

#ifndef CUEMU_LOWERING_SPLIT_PLAN_H
#define CUEMU_LOWERING_SPLIT_PLAN_H

#include "flow.h"
#include "passes.h"

#include <cuemu/steering.h>

enum variance {
    UNIFORM, // the same in all threads of a group, and computed once for them
    DERIVED, // computed again from threadIdx and uniform values wherever it is needed
    VARYING
};

// What is known of an instruction's value.
struct fact
{
    enum variance variance;
    int cost; // of computing it again
    bool may_trap; // it takes a division, and so may not be computed ahead of its place
    int state_index; // of a uniform phi
    bool has_slot;
    uint64_t slot; // where in the scratch memory its array begins, with an element for each thread
};

struct exit
{
    const struct node *from;
    struct region *to; // NULL for the end of the kernel
};

struct region
{
    int number;
    struct list nodes; // the first is its head, and the only one that other regions jump to
    struct list exits;
    struct list state; // the uniform phis of the loops around it, outermost first
    Value meeting; // the call that it begins with, or NULL
    const struct fork *fork; // how all its threads choose one exit, or NULL if they may part
    Value function; // NULL if the threads have nothing to do in it
    bool is_repeatable; // see struct cuemu_steering
    Block in_driver;
};

// A choice among a region's exits, or with no node one of those.
struct fork
{
    const struct node *node;
    const struct fork **ways; // by successor of its terminator; NULL for one that leads to no exit
    int exit;
};

struct plan
{
    const struct kernel *kernel;
    struct flow flow;
    struct map stepped; // the header blocks of the loops that the threads run in step
    struct map facts;
    struct list regions;
    struct region **region_at; // by a node's position
    uint64_t scratch_size;
};

static inline struct node *head_of(const struct region *region)
{
    return region->nodes.items[0];
}

static inline bool is_stepped(const struct plan *plan, const struct node *header)
{
    return header && map_get(&plan->stepped, header->block);
}

// meetings.c
enum cuemu_meeting meeting_in(Value function);
enum cuemu_meeting meeting_of(Value call);
bool is_meeting(Value instruction);
// What a thread brings to a meeting. NULL for what it needs not.
struct offer
{
    Value mask, value, source;
};
struct offer offer_of(Value meeting);
int words_of(struct offer offer);

// uniformity.c
void separate_axes(Value thread);
void find_variances(struct plan *plan);
struct fact *fact_of(const struct plan *plan, Value instruction);
enum variance variance_of(const struct plan *plan, Value value);
// 0, 1 or 2 for a load of threadIdx.x, y or z, and else -1.
int thread_axis_of(Value value);
// Whether it is a load from the kernel's arguments.
bool is_argument(Value value);
// Whether an instruction may fault or be reported, so that threadIdx must be right.
bool needs_thread_index(const struct plan *plan, Value instruction);

// loops.c
void choose_stepped_loops(struct plan *plan);

// regions.c: returns false if a region has more exits than a word has bits.
bool form_regions(struct plan *plan);

bool is_exit(const struct plan *plan, const struct node *from, const struct node *to);
// With to as NULL, for a return.
int exit_number(const struct plan *plan, const struct node *from, const struct node *to);

// slots.c
void assign_slots(struct plan *plan);
// Whether it is a phi at the head of a region, which those that jump there set.
bool is_set_on_entry(const struct plan *plan, Value value);
// The bytes that each thread needs for its local variables.
uint64_t size_of_locals(Value thread);
uint64_t size_of_local(Value variable);

// body.c
void write_region(const struct plan *plan, struct region *region);
// Whether the driver makes this check, once for the block.
bool is_checked_ahead(const struct plan *plan, Value instruction);

// driver.c
void write_driver(const struct plan *plan);

#endif
