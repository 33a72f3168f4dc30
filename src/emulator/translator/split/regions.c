// Cuts a body into regions. A statement with no wait in it stays whole. An if or a loop that has
// one is taken apart: its condition ends a region, and sends each thread to one of two others.
// Regions are numbered in the order of the text, so that threads which are behind go first.

#include "plan.h"

#include "reach.h"

static void plan_list(struct plan *plan, struct span list);

static struct region *new_region(struct plan *plan)
{
    return plan_allocate(plan, sizeof(struct region));
}

// The last token that a region cannot hold as it is, or 0.
static int last_cut(struct plan *plan, struct span span)
{
    for (int i = span.end - 1; i >= span.first; --i) {
        if (token_is(plan->source, i, "__shared__") || reach_of(plan->index, i) & REACHES_WAIT)
            return i;
    }
    return 0;
}

// Returns the link for the next jump. A loop inside the piece has no regions to jump to.
static struct jump **find_jumps(struct plan *plan, struct span list, struct loop loop,
                                struct jump **link)
{
    const struct source *source = plan->source;
    while (!span_is_empty(list)) {
        const struct statement it = statement_take(source, &list);
        if (it.kind == STATEMENT_UNREADABLE) {
            plan_refuse(plan, it.whole.first, "it has a goto, or a statement that cannot be read");
        } else if (it.kind == STATEMENT_JUMP) {
            struct region *target = token_is(source, it.whole.first, "return")
                    ? plan->scope->frame->after
                    : token_is(source, it.whole.first, "break") ? loop.after
                                                                : loop.again;
            if (!target)
                continue;
            target->is_jumped_to = true;
            *link = plan_allocate(plan, sizeof **link);
            **link = (struct jump){ it, target, NULL };
            link = &(*link)->next;
        } else if (it.kind == STATEMENT_BLOCK || it.kind == STATEMENT_IF) {
            link = find_jumps(plan, it.otherwise, loop, find_jumps(plan, it.body, loop, link));
        } else {
            const struct loop inner = { .again = it.kind == STATEMENT_SWITCH ? loop.again : NULL };
            link = find_jumps(plan, it.body, inner, link);
        }
    }
    return link;
}

static void add_statements(struct plan *plan, struct span list)
{
    struct piece *piece = plan_add(plan, (struct piece){ .kind = PIECE_STATEMENTS, .text = list });
    find_jumps(plan, list, plan->loop, &piece->jumps);
}

// Such a loop can be vectorised over the threads, unless its region holds what cannot.
static bool is_quiet_loop(const struct plan *plan, const struct statement *it)
{
    return plan->parts_at_loops && it->kind == STATEMENT_LOOP && !span_is_empty(it->step)
            && !span_search(plan->source, it->body, " return break ")
            && !text_shows_thread(plan, plan->scope, it->whole);
}

// An if is taken apart for one only where threads that part need not meet again.
static bool has_quiet_loop(struct plan *plan, struct span list)
{
    const struct span rest = { list.first, plan->kernel->function->body.end };
    while (plan->parts_at_loops && !span_is_empty(list)) {
        const struct statement it = statement_take(plan->source, &list);
        const bool may_enter = it.kind == STATEMENT_BLOCK
                || (it.kind == STATEMENT_IF && plan->scope->frame == plan->kernel
                    && !plan->loop.after && !last_cut(plan, rest)
                    && !token_is(plan->source, it.whole.first + 1, "constexpr"));
        if (is_quiet_loop(plan, &it) || (may_enter && has_quiet_loop(plan, it.body)))
            return true;
    }
    return false;
}

static void add_quiet_loop(struct plan *plan, struct span loop)
{
    if (region_shows_thread(plan, plan->last_region))
        plan_cut(plan);
    add_statements(plan, loop);
    plan->last_region->is_kept_quiet = true;
}

static void plan_expression(struct plan *plan, struct span expression)
{
    struct local *outer = plan->scope;
    plan_calls(plan, expression);
    const struct span call = plan->scope == outer ? (struct span){ 0 } : plan->scope->value;
    if (expression.end - expression.first > call.end - call.first)
        plan_add(plan, (struct piece){ .kind = PIECE_EXPRESSION, .text = expression });
    plan->scope = outer;
}

// Ends the last region, and goes on with one of the two that it leads to.
static void plan_branch(struct plan *plan, struct span condition, struct region *target,
                        struct region *otherwise, struct region *next)
{
    struct local *outer = plan->scope;
    if (is_declaration(plan, condition)
        && syntax_find(plan->source, condition, " = { ") < condition.end)
        plan_refuse(plan, condition.first, "a condition around a wait declares a variable");
    if (!span_is_empty(condition)) {
        plan_calls(plan, condition);
        plan_add(plan, (struct piece){ .kind = PIECE_CONDITION, .text = condition });
        plan->last_region->otherwise = otherwise;
    }
    plan_continue(plan, target, next);
    plan->scope = outer;
}

static void plan_if(struct plan *plan, const struct statement *it)
{
    struct region *then = new_region(plan);
    struct region *after = new_region(plan);
    struct region *otherwise = span_is_empty(it->otherwise) ? after : new_region(plan);
    plan_branch(plan, it->expression, then, otherwise, then);
    plan_list(plan, it->body);
    if (otherwise != after) {
        plan_continue(plan, after, otherwise);
        plan_list(plan, it->otherwise);
    }
    plan_continue(plan, after, after);
}

// The condition stands before the loop and again at its end, which saves a region in each turn.
static void plan_loop(struct plan *plan, const struct statement *it)
{
    const struct loop outer = plan->loop;
    const struct loop loop = { new_region(plan), new_region(plan) };
    struct region *body = new_region(plan);
    plan_branch(plan, it->kind == STATEMENT_DO ? (struct span){ 0 } : it->expression, body,
                loop.after, body);
    plan->loop = loop;
    plan_list(plan, it->body);
    plan->loop = outer;
    if (loop.again->is_jumped_to)
        plan_continue(plan, loop.again, loop.again);
    plan_expression(plan, it->step);
    plan_branch(plan, it->expression, body, loop.after, loop.after);
}

static void plan_simple(struct plan *plan, struct span statement, int scope_end)
{
    const struct span text = { statement.first, statement.end - 1 };
    if (is_declaration(plan, text))
        plan_declaration(plan, text, scope_end);
    else if (!span_is_empty(text))
        plan_expression(plan, text);
}

static void plan_compound(struct plan *plan, const struct statement *it)
{
    struct local *outer = plan->scope;
    plan_simple(plan, it->start, it->whole.end);
    if (it->kind == STATEMENT_BLOCK) {
        plan_list(plan, it->body);
    } else if (it->kind == STATEMENT_IF) {
        plan_if(plan, it);
    } else if (it->kind == STATEMENT_LOOP || it->kind == STATEMENT_DO) {
        plan_loop(plan, it);
    } else if (it->kind == STATEMENT_JUMP) {
        plan_calls(plan, it->expression);
        add_statements(plan, it->whole);
    } else {
        plan_refuse(plan, it->whole.first,
                    it->kind == STATEMENT_UNREADABLE
                            ? "it has a goto, or a statement that cannot be read"
                            : "it waits inside a switch or a range-based for");
    }
    plan->scope = outer;
}

// From the first declaration after the last wait and quiet loop on, a list stays whole.
static void plan_list(struct plan *plan, struct span list)
{
    struct local *outer = plan->scope;
    for (const int last = last_cut(plan, list); !span_is_empty(list) && !plan->refusal.reason;) {
        if (list.first > last && is_declaration(plan, list) && !has_quiet_loop(plan, list))
            break;
        const struct statement it = statement_take(plan->source, &list);
        if (it.kind == STATEMENT_SIMPLE)
            plan_simple(plan, it.whole, list.end);
        else if (!last_cut(plan, it.whole) && is_quiet_loop(plan, &it))
            add_quiet_loop(plan, it.whole);
        else if (last_cut(plan, it.whole) || has_quiet_loop(plan, it.whole))
            plan_compound(plan, &it);
        else
            add_statements(plan, it.whole);
    }
    if (!span_is_empty(list))
        add_statements(plan, list);
    plan->scope = outer;
}

// The text of a body may be written twice, and its locals become references.
static const char *unsplittable_at(const struct source *source, int token)
{
    if (token_in(source, token, " static thread_local ")) {
        const int end = syntax_find(source, (struct span){ token, source->end }, " ; = { ");
        const struct span head = { token - 1, end };
        const bool is_constant = span_search(source, head, " constexpr ")
                || (span_search(source, head, " const ") && !span_search(source, head, " * "));
        if (!is_constant && !span_search(source, head, " __shared__ "))
            return "it has a static variable";
    }
    if (token_in(source, token, " decltype __decltype typeof __typeof __typeof__ ")
        && token_is(source, token + 3, ")"))
        return "it asks for the declared type of a variable";
    if (token_is(source, token, "(") && token_is(source, token + 1, "{")
        && span_search(source, span_inside(source, token + 1), " return break continue goto "))
        return "it jumps out of an expression";
    return NULL;
}

void plan_body(struct plan *plan, const struct frame *frame)
{
    const struct source *source = plan->source;
    const struct span body = span_inside(source, frame->function->body.first);
    for (int i = body.first; i < body.end; ++i) {
        const char *reason = unsplittable_at(source, i);
        if (reason)
            plan_refuse(plan, i, reason);
        plan->has_closures |= spelled_as_lambda(source, i) || token_in(source, i, " struct class ");
    }
    const struct loop outer = plan->loop;
    plan->loop = (struct loop){ 0 };
    plan_list(plan, body);
    plan->loop = outer;
}

void plan_kernel(struct plan *plan, const struct declaration *kernel)
{
    plan->regions = plan->last_region = new_region(plan);
    plan->region_count = 1;
    plan->end.number = -1;
    struct frame *frame = plan_enter(plan, kernel);
    frame->after = &plan->end;
    plan->kernel = frame;
    plan_arguments(plan);
    plan_body(plan, frame);
    plan->last_region->target = &plan->end;
    if (!plan->refusal.reason)
        plan_lockstep(plan);
}
