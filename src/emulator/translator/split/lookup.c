// Rules out some of the entities that share a name. The toolkit's headers use every common name,
// and without this a call of min() would seem to lead to a barrier in CUB.

#include "index.h"

enum { FURTHEST_DECLARATION = 1024 }; // in tokens

// The last word of the type that the nearest declaration of a name gives it, or 0.
static int declared_type(const struct source *source, int name)
{
    for (int i = name - 1; i > 1 && i > name - FURTHEST_DECLARATION; --i) {
        if (!tokens_equal(&source->tokens[i], &source->tokens[name]))
            continue;
        int type = i - 1 - token_in(source, i - 1, " & * ");
        if (token_is(source, type, ">") && source->tokens[type].partner)
            type = source->tokens[type].partner - 1;
        if (token_is_word(source, type) && !token_in(source, type, " return else do "))
            return type;
    }
    return 0;
}

static bool calls_users_member(const struct index *index, int token)
{
    const struct source *source = index->source;
    if (!token_in(source, token - 1, " . -> ") || !spelled_alone(source, token - 2))
        return false;
    const struct entity *it = index_find(index, token);
    while (it && !it->is_users)
        it = it->next;
    for (const int type = it ? declared_type(source, token - 2) : 0; type && it; it = it->next) {
        const struct scope *scope = &index->outline->scopes[it->declaration->scope];
        if (it->is_users && it->is_function && scope->is_class && !span_is_empty(scope->name)
            && tokens_equal(&source->tokens[scope->name.first], &source->tokens[type]))
            return true;
    }
    return false;
}

// A plain call of the user's own reduce() is not one of cooperative_groups::reduce().
static bool calls_users_own(const struct index *index, int token)
{
    const struct source *source = index->source;
    if (!token_is_users(source, token))
        return false;
    if (!spelled_alone(source, token))
        return calls_users_member(index, token);
    for (const struct entity *it = index_find(index, token); it; it = it->next) {
        if (it->is_users && it->is_function && !it->declaration->is_nested
            && it->declaration->spaces & SPACE_DEVICE)
            return true;
    }
    return false;
}

bool index_may_mean(const struct index *index, int token, const struct entity *entity)
{
    const struct source *source = index->source;
    const struct declaration *declaration = entity->declaration;
    if (token_in(source, token - 1, " . -> ") && !declaration->is_nested
        && !token_is(source, entity->name - 1, "::"))
        return false;
    if (!entity->is_function)
        return token_is_users(source, token);
    if (!spelled_as_call(source, token) || declaration->spaces & SPACE_KERNEL)
        return false;
    if (entity->is_users) {
        return runs_on_device(declaration) || span_search(source, declaration->head, " constexpr ");
    }
    return !calls_users_own(index, token)
            && (!declaration->is_nested || !token_is_users(source, token)
                || token_in(source, token - 1, " . -> :: "));
}

static bool is_qualified_by(const struct source *source, int token, int name)
{
    while (token > 2 && token_is(source, token - 1, "::")) {
        token -= 2;
        if (token_is(source, token, ">") && source->tokens[token].partner)
            token = source->tokens[token].partner - 1;
        if (tokens_equal(&source->tokens[token], &source->tokens[name]))
            return true;
    }
    return false;
}

// Rather than a class, or an alias such as cg.
static bool names_library(const struct index *index, int token)
{
    const struct outline *outline = index->outline;
    for (const struct scope *it = outline->scopes; it < outline->scopes + outline->scope_count;
         ++it) {
        if (!it->parent && !it->is_class && !span_is_empty(it->name)
            && !token_is_users(index->source, it->name.first)
            && is_qualified_by(index->source, token, it->name.first))
            return true;
    }
    return false;
}

bool index_may_call(const struct index *index, const struct entity *caller, int token,
                    const struct entity *callee)
{
    const struct source *source = index->source;
    if (!callee->is_function || !index_may_mean(index, token, callee))
        return false;
    if (callee->is_users)
        return true;
    if (!caller || caller->is_users)
        return !callee->library || !token_is(source, token - 1, "::")
                || is_qualified_by(source, token, callee->library) || !names_library(index, token);
    if (callee->declaration->is_nested && !token_in(source, token - 1, " . -> :: ")
        && !caller->declaration->is_nested && !token_is(source, caller->name - 1, "::"))
        return false;
    return !callee->library
            || tokens_equal(&source->tokens[caller->library], &source->tokens[callee->library])
            || is_qualified_by(source, token, callee->library);
}
