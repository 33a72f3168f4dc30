// The lanes of a warp that are at one place in the code run together. Two things can tell: the
// active mask, and volatile accesses, by which old kernels pass values within a warp. At both, a
// lane waits for the others, and those that are least far on go first. How far a lane is, is its
// path: the number of each call on the way from the kernel. Each function on such a way notes the
// path it was called by, and extends it for its own calls:
//
//   const ::cuemu::path __cuemu_path;  ...  (__cuemu_path.call(3), count(&total))

#include "device.h"

#include "edit.h"
#include "expressions.h"
#include "syntax.h"

enum { MOST_ROUNDS = 4 }; // a function is mostly declared before its callers
enum shape { SHAPE_SCALAR = 1, SHAPE_ARRAY };

struct lanes
{
    struct source *source;
    struct names functions; // that need a path
    struct names variables; // volatile, and declared outside functions
};

// Notes the pointers, and the shared variables, that a "volatile" declares.
static int note_volatile(const struct source *source, int keyword, struct names *variables)
{
    bool is_shared = false;
    for (int i = keyword - 1; i > 0 && i > keyword - 5 && token_is_word(source, i); --i)
        is_shared |= token_is(source, i, "__shared__");
    bool is_pointer = false;
    int end = keyword + 1;
    for (; end < keyword + 16 && (token_is_word(source, end) || token_in(source, end, " * :: "));
         ++end) {
        is_shared |= token_is(source, end, "__shared__");
        is_pointer |= token_is(source, end, "*");
    }
    const bool is_array = token_is(source, end, "[");
    if (!token_is_word(source, end - 1) || !token_in(source, end, " ; , ) = [ ")
        || end == keyword + 1)
        return keyword;
    if (is_pointer || is_shared || (is_array && token_is(source, end + 1, "]")))
        names_set(variables, source, end - 1, is_pointer || is_array ? SHAPE_ARRAY : SHAPE_SCALAR);
    return end - 1;
}

// The name or the cast before a volatile access, or an empty span.
static struct span access_at(const struct lanes *lanes, const struct names *locals, int token)
{
    const struct source *source = lanes->source;
    const int closer = source->tokens[token].partner;
    if (token_is(source, token, "(") && token_is(source, token + 1, "(")
        && token_is(source, token + 2, "volatile"))
        return (struct span){ token,
                              closer && token_is(source, closer + 1, "[")
                                              && !expression_is_binary(source, token)
                                      ? closer + 1
                                      : token };
    if (!token_is_word(source, token) || syntax_follows_type(source, token)
        || token_in(source, token - 1, " . :: -> "))
        return (struct span){ token, token };
    int shape = names_get(locals, source, token);
    shape = shape ? shape : names_get(&lanes->variables, source, token);
    const bool is_access =
            shape == SHAPE_SCALAR || (shape == SHAPE_ARRAY && token_is(source, token + 1, "["));
    return (struct span){ token, token + is_access };
}

static bool takes_path(const struct lanes *lanes, int name)
{
    const struct source *source = lanes->source;
    return token_is_word(source, name) && token_is(source, syntax_after_name(source, name), "(")
            && !syntax_follows_type(source, name)
            && (token_in(source, name, " __activemask coalesced_threads ")
                || names_get(&lanes->functions, source, name));
}

// A loop's condition is a wait, and is left to go its own way.
static int after_unevaluated(const struct source *source, int token)
{
    if (token_is(source, token + 1, "(") && token_in(source, token, " while sizeof decltype "))
        return syntax_next(source, token + 1) - 1;
    return token;
}

// Returns the number of places, and rewrites them if asked to. A lambda gets a path of its own.
static int visit(const struct lanes *lanes, const struct declaration *function, bool rewrites)
{
    struct source *source = lanes->source;
    struct names locals = { 0 };
    int count = 0;
    int lambda_end = 0;
    for (int i = function->head.first; i < function->body.end;
         i = after_unevaluated(source, i) + 1) {
        if (token_is(source, i, "volatile"))
            i = note_volatile(source, i, &locals);
        else if (token_is(source, i, "{") && i > function->body.first && i > lambda_end
                 && syntax_opens_lambda(source, i))
            lambda_end = source->tokens[i].partner;
        else if (i > function->body.first && !source->tokens[i].is_removed) {
            const char *path = i < lambda_end ? "::cuemu::path()" : "__cuemu_path";
            const struct span access = access_at(lanes, &locals, i);
            struct span call = { 0, 0 };
            if (takes_path(lanes, i)) {
                call = expression_callee(source, (struct span){ function->body.first, i + 1 });
                call.end =
                        span_is_empty(call) ? 0 : syntax_next(source, syntax_after_name(source, i));
            }
            count += !span_is_empty(access) || !span_is_empty(call);
            if (rewrites && !span_is_empty(access))
                edit_wrap(source, access, "%s.converge(%d), ", path, count)->is_for_fibers = true;
            else if (rewrites && !span_is_empty(call))
                edit_wrap(source, call, "%s.call(%d), ", path, count)->is_for_fibers = true;
        }
    }
    names_free(&locals);
    return count;
}

static bool is_candidate(const struct source *source, const struct declaration *function)
{
    return token_is_users(source, function->head.end)
            && !syntax_has(source, function->head, " constexpr consteval ");
}

void rewrite_lanes(struct outline *outline)
{
    struct source *source = &outline->source;
    struct lanes lanes = { .source = source };
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        const int keyword = syntax_find(source, it->head, " volatile ");
        if (!it->name && keyword < it->head.end && token_is_users(source, keyword))
            note_volatile(source, keyword, &lanes.variables);
    }
    bool has_added = true;
    for (int round = 0; has_added && round < MOST_ROUNDS; ++round) {
        has_added = false;
        for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
            if (!it->name || it->spaces & SPACE_KERNEL || token_is(source, it->name, "operator")
                || !is_candidate(source, it) || names_get(&lanes.functions, source, it->name)
                || !visit(&lanes, it, false))
                continue;
            names_set(&lanes.functions, source, it->name, true);
            has_added = true;
        }
    }
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
        if (is_candidate(source, it) && visit(&lanes, it, true))
            edit_after(source, it->body.first,
                       " const ::cuemu::path __cuemu_path __attribute__((unused)); ");
    }
    names_free(&lanes.functions);
    names_free(&lanes.variables);
}
