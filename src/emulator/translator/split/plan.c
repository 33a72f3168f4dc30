#include "plan.h"

#include "../allocate.h"

#include <stdlib.h>

enum { MOST_REGIONS = 1000 };

struct allocation
{
    struct allocation *next;
    max_align_t bytes[];
};

void *plan_allocate(struct plan *plan, size_t size)
{
    struct allocation *added = allocated(calloc(1, sizeof *added + size));
    added->next = plan->allocations;
    plan->allocations = added;
    return added->bytes;
}

void plan_free(struct plan *plan)
{
    while (plan->allocations) {
        struct allocation *first = plan->allocations;
        plan->allocations = first->next;
        free(first);
    }
}

void plan_refuse(struct plan *plan, int token, const char *reason)
{
    if (!plan->refusal.reason)
        plan->refusal = (struct refusal){ reason, token };
}

struct local *plan_declare(struct plan *plan, struct local local)
{
    struct local *added = plan_allocate(plan, sizeof local);
    *added = local;
    added->number = plan->local_count++;
    if (local.kind != LOCAL_ROOT) {
        added->outer = plan->scope;
        added->frame = plan->scope->frame;
    }
    *(plan->last_local ? &plan->last_local->next : &plan->locals) = added;
    return plan->scope = plan->last_local = added;
}

const struct local *plan_look_up(const struct plan *plan, const struct local *scope, int token)
{
    const struct token *tokens = plan->source->tokens;
    if (!spelled_alone(plan->source, token))
        return NULL;
    while (scope && !tokens_equal(&tokens[scope->variable.name], &tokens[token]))
        scope = scope->outer;
    return scope;
}

const struct local *result_at(const struct local *scope, struct span text)
{
    while (scope
           && (scope->kind < LOCAL_RESULT || scope->value.first != text.first
               || scope->value.end > text.end))
        scope = scope->outer;
    return scope;
}

struct piece *plan_add(struct plan *plan, struct piece piece)
{
    struct piece *added = plan_allocate(plan, sizeof piece);
    *added = piece;
    added->scope = piece.scope ? piece.scope : plan->scope;
    struct region *region = plan->last_region;
    if (region->is_kept_quiet && piece_shows_thread(plan, added))
        region = plan_cut(plan);
    *(region->last_piece ? &region->last_piece->next : &region->pieces) = added;
    return region->last_piece = added;
}

void plan_continue(struct plan *plan, struct region *target, struct region *next)
{
    plan->last_region->target = target;
    plan->last_region->next = next;
    plan->last_region = next;
    next->number = plan->region_count++;
    if (plan->region_count > MOST_REGIONS)
        plan_refuse(plan, plan->kernel->name, "it has too many barriers and warp functions");
}

struct region *plan_cut(struct plan *plan)
{
    struct region *next = plan_allocate(plan, sizeof *next);
    plan_continue(plan, next, next);
    return next;
}
