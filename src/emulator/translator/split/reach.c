// Follows names from function to function, down to the built-in ones.

#include "reach.h"

#include <string.h>

static const char waits[] =
        " __syncthreads __syncthreads_count __syncthreads_and __syncthreads_or __syncwarp "
        "__activemask __nanosleep cuemu_barrier cuemu_barrier_count cuemu_named_barrier cuemu_meet "
        "cuemu_converge cuemu_active_mask cuemu_yield cuemu_yield_to_grid ";
static const char polls[] = " __ldca __ldcg __ldcs __ldcv __ldlu __threadfence __threadfence_block "
                            "__threadfence_system clock clock64 ";

static bool contains(const struct source *source, struct span span, const char *text)
{
    const char *first = source->tokens[span.first].text;
    return memmem(first, (size_t)(source->tokens[span.end].text - first), text, strlen(text));
}

// The toolkit's headers read %laneid and the like all over. The user's own PTX is a hazard.
static unsigned reach_of_assembler(const struct source *source, int keyword)
{
    static const char *const signs[] = {
        "sync", "bar", "vote", "shfl", "mask.b32", "sleep", "exit"
    };
    const struct span statement = {
        keyword, syntax_find(source, (struct span){ keyword, source->end }, " ; ")
    };
    for (size_t i = 0; i < sizeof signs / sizeof *signs; ++i) {
        if (contains(source, statement, signs[i]))
            return REACHES_WAIT | REACHES_THREAD;
    }
    return REACHES_THREAD | (contains(source, statement, "ld.") ? REACHES_POLL : 0);
}

static bool is_whole_statement(const struct source *source, int name)
{
    return (token_in(source, name - 1, " ; { } else ")
            || spelled_as_end_of(source, name - 1, " if for while "))
            && token_is(source, syntax_next(source, name + 1), ";");
}

static bool ends_in_sync(const struct token *name)
{
    return name->length > 5 && memcmp(name->text + name->length - 5, "_sync", 5) == 0;
}

// Returns false for a name that says nothing by itself.
static bool is_built_in(const struct source *source, int token, unsigned *reach)
{
    if (token_in(source, token, " asm __asm __asm__ ")) {
        *reach = reach_of_assembler(source, token);
        return true;
    }
    if (spelled_as_volatile_access(source, token)) {
        *reach = REACHES_WAIT | REACHES_POLL;
        return true;
    }
    if (!spelled_as_call(source, token)) {
        *reach = token_is(source, token, "threadIdx") ? REACHES_THREAD : 0;
        return true;
    }
    const bool is_atomic = spelled(source, token, "atomic") || spelled(source, token, "__atomic_")
            || spelled(source, token, "__nv_atomic_");
    if (token_in(source, token, waits)
        || (spelled(source, token, "__") && ends_in_sync(&source->tokens[token])))
        *reach = REACHES_WAIT | REACHES_THREAD;
    else if (token_in(source, token, polls) || (is_atomic && !is_whole_statement(source, token)))
        *reach = REACHES_POLL | REACHES_REPORT;
    else if (is_atomic)
        *reach = REACHES_REPORT;
    else if (spelled(source, token, "cuemu_") || token_is(source, token, "__assert_fail")
             || (token_is(source, token, "tiled_partition") && token_is(source, token + 1, "<")))
        *reach = REACHES_THREAD;
    else // Its other form, with an argument, has a barrier.
        return token_is(source, token, "this_thread_block") && token_is(source, token + 2, ")");
    return true;
}

static unsigned walk_token(struct index *index, const struct entity *caller, int token,
                           unsigned walk);

static struct span text_of(const struct declaration *declaration)
{
    return (struct span){ declaration->head.first,
                          declaration->body.end ? declaration->body.end : declaration->head.end };
}

// hazards.c looks at the user's code alone. This is its blunter rule for other libraries.
static bool may_wait_unseen(const struct source *source, struct span body, unsigned reach)
{
    for (int i = body.first; i < body.end; ++i) {
        if (token_is(source, i, "volatile") && !token_in(source, i - 1, " asm __asm __asm__ ")
            && !token_in(source, i + 1, " void char "))
            return true;
    }
    return reach & REACHES_POLL && span_search(source, body, " for while ");
}

// The report of either names the thread.
static bool may_fault_or_loop(const struct source *source, struct span body)
{
    for (int i = body.first; i < body.end; ++i) {
        if (token_in(source, i, " [ -> for while ")
            || (token_is(source, i, "*") && spelled_as_unary(source, i)))
            return true;
    }
    return false;
}

// In a cycle only the walk's first function learns all that it reaches, so only that is final.
static unsigned walk_entity(struct index *index, struct entity *entity, unsigned outer_walk)
{
    if (entity->has_reach || (outer_walk && entity->reach_walk == outer_walk))
        return entity->reach;
    const unsigned walk = outer_walk ? outer_walk : ++index->walks;
    entity->reach_walk = walk;
    const struct span text = text_of(entity->declaration);
    unsigned reach = 0;
    for (int i = text.first; i < text.end; ++i)
        reach |= i == entity->name ? 0 : walk_token(index, entity, i, walk);
    if (entity->is_users && entity->is_function
        && may_fault_or_loop(index->source, entity->declaration->body))
        reach |= REACHES_REPORT;
    if (!entity->is_users && runs_on_device(entity->declaration)
        && may_wait_unseen(index->source, entity->declaration->body, reach))
        reach |= REACHES_WAIT;
    if (!entity->is_users && syntax_has(index->source, entity->declaration->head, " constexpr "))
        reach &= ~(unsigned)REACHES_WAIT;
    entity->reach = reach;
    entity->has_reach = !outer_walk;
    return reach;
}

static unsigned walk_token(struct index *index, const struct entity *caller, int token,
                           unsigned walk)
{
    if (!token_is_word(index->source, token))
        return 0;
    unsigned reach = 0;
    unsigned of_system = 0;
    const bool skips_system = is_built_in(index->source, token, &reach);
    if (!spelled_as_call(index->source, token))
        return reach;
    for (struct entity *it = index_find(index, token); it; it = it->next) {
        if ((it->is_users || !skips_system) && index_may_call(index, caller, token, it))
            *(it->is_users ? &reach : &of_system) |= walk_entity(index, it, walk);
    }
    // A block's sync() shares its name with a grid's, which polls. No wait stays inside a region.
    return reach | (of_system & REACHES_WAIT ? of_system & ~(unsigned)REACHES_POLL : of_system);
}

unsigned reach_of(struct index *index, int token)
{
    return walk_token(index, NULL, token, 0);
}

unsigned reach_of_span(struct index *index, struct span span)
{
    unsigned reach = 0;
    for (int i = span.first; i < span.end; ++i)
        reach |= reach_of(index, i);
    return reach;
}

// A constructor or destructor has no type before its name.
static bool lacks_result(const struct source *source, const struct entity *function)
{
    for (int i = function->declaration->head.first; i < function->name;
         i = syntax_next(source, i)) {
        const int after = syntax_after_name(source, i);
        if (token_is_word(source, i) && !syntax_is_specifier(source, i)
            && !token_in(source, i,
                         " template inline __inline__ __noinline__ explicit constexpr virtual "
                         "__attribute__ ")
            && !(token_in(source, after, " : :: ") && after + 3 > function->name))
            return false;
    }
    return true;
}

static bool is_passed_on(const struct source *source, int name)
{
    const int first = syntax_postfix_start(source, (struct span){ 1, name + 1 });
    const int after = syntax_after_name(source, name);
    return token_in(source, first - 1, " & = ( ) , { < ? : return ")
            && token_in(source, after, " , ) ; } > : ");
}

// Whether the text declares a variable with the name before it uses it.
static bool is_hidden(const struct source *source, struct span text, int name)
{
    const int first = span_mention(source, text, name);
    if (!first || first == name || first < 2)
        return false;
    const int type = first - 1 - token_in(source, first - 1, " * & ");
    return token_is_word(source, type) && !token_is(source, type, "return")
            && token_in(source, first + 1, " , ) ; = [ ");
}

static void mark_addresses(struct index *index, const struct declaration *user)
{
    const struct source *source = index->source;
    const struct span text = text_of(user);
    for (int i = text.first; i < text.end; ++i) {
        struct entity *first = index_find(index, i);
        if (!first || !is_passed_on(source, i))
            continue;
        for (struct entity *it = first; it; it = it->next) {
            const bool is_outside = it->declaration->is_nested && !user->is_nested
                    && !token_is(source, i - 1, "::");
            it->is_unnamed |= it->is_function && it->is_users && !is_outside
                    && it->declaration->spaces & SPACE_DEVICE && !is_hidden(source, text, i);
        }
    }
}

void reach_find_unnamed(struct index *index)
{
    const struct source *source = index->source;
    for (int i = 0; i < index->outline->count; ++i) {
        if (token_is_users(source, index->outline->declarations[i].head.end))
            mark_addresses(index, &index->outline->declarations[i]);
    }
    // One walk serves all, since a library such as Eigen has thousands.
    const unsigned walk = ++index->walks;
    for (struct entity *it = index->entities; it < index->entities + index->count; ++it) {
        const struct declaration *declaration = it->declaration;
        if (!it->is_users)
            continue;
        if (!it->is_function) {
            it->is_unnamed = declaration->is_nested; // for a member's default value
        } else if (declaration->spaces & SPACE_DEVICE) {
            it->is_unnamed |= !it->name || token_in(source, it->name, " operator begin end get ")
                    || lacks_result(source, it);
            index->has_destructors |= it->name && token_is(source, it->name - 1, "~")
                    && declaration->body.end != declaration->body.first + 2;
        }
        if (it->is_unnamed)
            index->unnamed_reach |= walk_entity(index, it, walk);
    }
}
