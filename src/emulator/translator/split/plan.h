// What the steps of splitting one kernel hand to each other.

#ifndef CUEMU_TRANSLATOR_SPLIT_PLAN_H
#define CUEMU_TRANSLATOR_SPLIT_PLAN_H

#include "index.h"

enum { DEEPEST_NAMESPACE = 8 };

// Why a kernel stays on fibers, and where. With no reason, it need not.
struct refusal
{
    const char *reason;
    int token;
};

// The kernel's body, or a device function's in the place of one call.
struct frame
{
    const struct declaration *function;
    const struct frame *caller;
    int name;
    int number;
    struct span template_parameters;
    struct span namespaces[DEEPEST_NAMESPACE]; // their names, the outermost first
    int namespace_count;
    struct local *result;
    struct region *after;
};

enum local_kind {
    LOCAL_ROOT, // none: the end of a frame's chain
    // The block has one of each of these.
    LOCAL_ARGUMENT, // a parameter of the kernel that is only read
    LOCAL_SHARED,
    LOCAL_TEMPLATE_TYPE,
    LOCAL_TEMPLATE_VALUE,
    // The declarations of these are repeated where they are needed.
    LOCAL_ALIAS, // typedef, using and the like
    LOCAL_CONSTANT,
    LOCAL_STEADY, // has the same value whenever a thread works it out
    // Each thread has one of each of these, unless it is uniform.
    LOCAL_VARIABLE,
    LOCAL_CHANGED_ARGUMENT,
    LOCAL_PARAMETER, // of a device function
    LOCAL_RESULT, // of a call that waits, which it replaces
    LOCAL_NO_RESULT // replaces a call too, but holds nothing
};

enum group { GROUP_NONE, GROUP_BLOCK, GROUP_TILE }; // of cooperative_groups

// Something that is declared before a wait and may be used after it. A scope is its last local.
struct local
{
    enum local_kind kind;
    struct variable variable;
    const struct frame *frame;
    struct local *outer;
    struct local *next; // in the plan
    int number;

    struct span value; // the first one, without any '='; for a result, the call
    struct local *value_scope;
    bool has_brackets; // around its value, in place of an '='
    int position; // of an argument
    bool needs_static; // a constant whose address may be kept
    const char *deduction; // the function of cuemu::split that gives a template's type
    bool is_volatile_read; // and no call
    enum group group;
    bool is_uniform; // all threads have the same value
};

// A barrier or a warp function.
struct wait
{
    const char *name; // in cuemu::split
    int token;
    struct span arguments;
    int tile; // the variable that it is called on, or 0
    struct local *result;
};

// A return, break or continue that leaves its region.
struct jump
{
    struct statement statement;
    struct region *target;
    struct jump *next;
};

enum piece_kind {
    PIECE_STATEMENTS,
    PIECE_EXPRESSION,
    PIECE_CONDITION, // the last of its region
    PIECE_START, // gives a local its first value
    PIECE_OFFER, // what a thread brings to a wait
    PIECE_ANSWER // and what it takes away
};

struct piece
{
    enum piece_kind kind;
    struct span text;
    struct local *scope;
    struct local *local;
    const struct wait *wait;
    struct jump *jumps;
    bool is_uniform; // it does the same in all threads, and touches no memory
    struct piece *next;
};

// What each thread runs through without a wait.
struct region
{
    int number;
    const struct wait *wait; // that comes before it
    struct piece *pieces, *last_piece;
    struct region *target, *otherwise; // the second is for a false condition
    struct span limit; // a uniform value: threads with a higher threadIdx.x have nothing to do
    bool is_jumped_to;
    bool is_kept_quiet; // what must show its thread goes to the next region
    bool may_be_parted; // the threads of the block may run it at different times
    struct region *next; // in the plan
};

// Where break and continue lead.
struct loop
{
    struct region *after, *again;
};

struct plan
{
    struct index *index;
    const struct source *source;
    struct refusal refusal;
    struct allocation *allocations;

    const struct frame *kernel;
    struct local *locals, *last_local;
    struct region *regions, *last_region, end;
    int local_count, region_count, frame_count;
    bool has_closures; // lambdas or local classes, which cannot see a local threadIdx
    bool parts_at_loops; // a quiet one gets a region of its own

    struct local *scope;
    struct loop loop;
};

// plan.c
void *plan_allocate(struct plan *plan, size_t size);
void plan_free(struct plan *plan);
// The first refusal is the one that counts.
void plan_refuse(struct plan *plan, int token, const char *reason);
// Adds a local to the scope.
struct local *plan_declare(struct plan *plan, struct local local);
// The local that a word names in a scope, or NULL.
const struct local *plan_look_up(const struct plan *plan, const struct local *scope, int token);
// The result that stands for a call at the start of a text, or NULL.
const struct local *result_at(const struct local *scope, struct span text);
// Adds a piece to the last region, in the plan's scope unless it has its own.
struct piece *plan_add(struct plan *plan, struct piece piece);
// Leads the last region to a target, and goes on with another.
void plan_continue(struct plan *plan, struct region *target, struct region *next);
// Goes on with a new region, which the last leads to. Returns it.
struct region *plan_cut(struct plan *plan);

// hazards.c: looks through a kernel and all the user's code that it may run.
struct refusal hazard_in_kernel(struct index *index, const struct declaration *kernel);

// volatiles.c: whether a "volatile" declares one array or pointer, which up to an end is only
// subscripted or handed on.
bool declares_plain_volatile(const struct index *index, int keyword, int end);

// regions.c
void plan_kernel(struct plan *plan, const struct declaration *kernel);
void plan_body(struct plan *plan, const struct frame *frame);

// calls.c: plans the calls that wait in an expression. Their results join the scope.
void plan_calls(struct plan *plan, struct span expression);

// callees.c: starts a scope of its own for a function.
struct frame *plan_enter(struct plan *plan, const struct declaration *function);
// The call, in the caller's scope, of the device function that is named at a token.
void plan_callee(struct plan *plan, int name, struct local *result);

// locals.c
bool is_declaration(const struct plan *plan, struct span statement);
// The declaration has no ';', and its names are seen up to a token.
void plan_declaration(struct plan *plan, struct span declaration, int scope_end);
void plan_arguments(struct plan *plan);

// groups.c
enum group group_of(const struct plan *plan, const struct local *scope, struct span expression);
enum group group_of_local(const struct plan *plan, const struct local *local);
// A call such as block.thread_rank(), whose answer needs no global threadIdx.
enum query { QUERY_NONE, QUERY_SIZE, QUERY_BLOCK_RANK, QUERY_TILE_RANK };
enum { QUERY_TOKENS = 5 };
enum query query_at(const struct plan *plan, const struct local *scope, int token);

// lockstep.c: when the regions are complete, marks what is uniform.
void plan_lockstep(struct plan *plan);

// steadiness.c
enum steadiness {
    UNSTEADY,
    STEADY, // for each thread
    UNIFORM, // the same in all threads
    CONSTANT
};
enum steadiness steadiness_of(const struct plan *plan, const struct local *scope,
                              struct span expression);
bool is_cheap_to_repeat(const struct plan *plan, const struct local *scope, struct span expression);

// reads.c: whether nothing in a span can change a variable, or keep its address.
bool is_only_read(const struct plan *plan, const struct variable *variable, struct span span);
// The same for one use of a variable, an element or a member.
bool is_operand_read(const struct plan *plan, struct span operand);

// publishing.c: whether the global threadIdx must be right while this runs.
bool text_shows_thread(const struct plan *plan, const struct local *scope, struct span text);
bool piece_shows_thread(const struct plan *plan, const struct piece *piece);
bool region_shows_thread(const struct plan *plan, const struct region *region);

// write/loops.c
void write_plan(const struct plan *plan, FILE *output);

#endif
