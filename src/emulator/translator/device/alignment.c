// A GPU faults on a misaligned access. The compiler can check each one, but then vectorises
// nothing. So it is asked to only where the text has a way to make a misaligned pointer: in that
// function, in its callers, and in all that those call.

#include "device.h"

#include "edit.h"
#include "expressions.h"
#include "rewrite.h"
#include "syntax.h"

enum { WIDEST_ACCESS = 16 };

struct alignment
{
    struct device_text text;
    struct names dynamic_shared; // the least that the elements of each array are aligned to
};

// By the last word of a type. Returns 0 if that does not tell.
static int alignment_of(const struct source *source, int word)
{
    if (token_in(source, word, " double long size_t int64_t uint64_t "))
        return 8;
    const bool is_longer = token_in(source, word - 1, " long short ");
    return token_in(source, word, " float int unsigned int32_t uint32_t ") && !is_longer ? 4 : 0;
}

static void find_dynamic_shared(struct alignment *it)
{
    const struct source *source = it->text.source;
    for (int i = 2; i < source->end; ++i) {
        if (!token_is(source, i, "__shared__") || !token_is(source, i - 1, "extern"))
            continue;
        const int name = syntax_find(source, (struct span){ i, source->end }, " [ ; ") - 1;
        const int known = names_get(&it->dynamic_shared, source, name);
        const int found = alignment_of(source, name - 1) ? alignment_of(source, name - 1) : 1;
        names_set(&it->dynamic_shared, source, name, known && known < found ? known : found);
    }
}

struct cast
{
    struct span operand; // empty if there is no cast
    int type; // the last word of what the result points to
};

// The cast to a pointer type that begins at a token.
static struct cast cast_at(const struct source *source, int token)
{
    const bool is_named = token_in(source, token, " reinterpret_cast static_cast ");
    const int closer = source->tokens[token + is_named].partner;
    if (closer <= token || !(is_named || token_is(source, token, "(")))
        return (struct cast){ 0 };
    const int last = closer - 1 - token_in(source, closer - 1, " const __restrict__ ");
    if (!token_in(source, last, " * & ") || token_in(source, last - 1, " void char * & "))
        return (struct cast){ 0 };
    struct span operand = expression_unary_at(source, closer + 1);
    if (span_is_empty(operand))
        operand = (struct span){ closer + 1, closer + 2 };
    else if (token_is(source, operand.first, "(")
             && syntax_next(source, operand.first) == operand.end)
        operand = (struct span){ operand.first + 1, operand.end - 1 };
    return (struct cast){ operand, last - 1 };
}

static bool moves_pointer(const struct source *source, struct span operand)
{
    return token_is(source, operand.first, "&") ? token_is(source, operand.end - 1, "]")
                                                : syntax_has(source, operand, " + - ");
}

// Dynamic shared memory starts aligned for any type, and can hardly be used without a cast.
static bool keeps_aligned(const struct alignment *it, struct cast cast)
{
    const struct source *source = it->text.source;
    const int name = cast.operand.first + token_is(source, cast.operand.first, "&");
    const int element = names_get(&it->dynamic_shared, source, name);
    const int needed = alignment_of(source, cast.type);
    if (name + 1 == cast.operand.end)
        return element;
    return moves_pointer(source, cast.operand) && element >= (needed ? needed : WIDEST_ACCESS);
}

static bool points_to_vector(const struct device_text *text, int token)
{
    const struct token *word = &text->source->tokens[token];
    return token_is(text->source, token + 1, "*") && name_means(text, token, MEANS_CLASS)
            && (word->text[word->length - 1] == '2' || word->text[word->length - 1] == '4');
}

static bool may_misalign(const struct alignment *it, const struct declaration *function)
{
    for (int i = function->head.first; i < function->body.end; ++i) {
        const struct cast cast = cast_at(it->text.source, i);
        if (points_to_vector(&it->text, i)
            || (!span_is_empty(cast.operand) && !keeps_aligned(it, cast)))
            return true;
    }
    return false;
}

// Host code casts what it allocates as a matter of course.
static bool host_may_misalign(const struct outline *outline)
{
    const struct source *source = &outline->source;
    for (int number = 0; number < outline->count; ++number) {
        const struct declaration *it = &outline->declarations[number];
        if (runs_on_device(it) || !token_is_users(source, it->head.end))
            continue;
        for (int i = it->body.first; i < it->body.end; ++i) {
            const struct span operand = cast_at(source, i).operand;
            if (!span_is_empty(operand) && moves_pointer(source, operand))
                return true;
        }
    }
    return false;
}

static bool is_users_device_function(const struct source *source, const struct declaration *it)
{
    return it->body.end && runs_on_device(it) && token_is_users(source, it->head.end);
}

static bool mentions_any(const struct source *source, const struct declaration *function,
                         const struct names *names)
{
    for (int i = function->head.first; i < function->body.end; ++i) {
        if (token_is_word(source, i) && names_get(names, source, i))
            return true;
    }
    return false;
}

// An operator is known by its class.
static int name_of(const struct outline *outline, const struct declaration *function)
{
    const struct scope *scope = &outline->scopes[function->scope];
    if (function->name && !token_is(&outline->source, function->name, "operator"))
        return function->name;
    return function->name && scope->is_class && !span_is_empty(scope->name) ? scope->name.end - 1
                                                                            : 0;
}

static void check_callers(struct outline *outline)
{
    const struct source *source = &outline->source;
    struct names makers = { 0 };
    for (bool has_added = true; has_added;) {
        has_added = false;
        for (int i = 0; i < outline->count; ++i) {
            struct declaration *it = &outline->declarations[i];
            if (!is_users_device_function(source, it))
                continue;
            it->skips_alignment &= !mentions_any(source, it, &makers);
            const int name = name_of(outline, it);
            if (!it->skips_alignment && name && !names_get(&makers, source, name)) {
                names_set(&makers, source, name, true);
                has_added = true;
            }
        }
    }
    names_free(&makers);
}

// No call names an operator, a constructor or a lambda, so members are all checked.
static void check_callees(struct outline *outline)
{
    const struct source *source = &outline->source;
    struct names called = { 0 };
    for (bool has_added = true; has_added;) {
        has_added = false;
        for (int i = outline->count; i-- > 0;) {
            struct declaration *it = &outline->declarations[i];
            if (!is_users_device_function(source, it))
                continue;
            it->skips_alignment &=
                    !it->is_nested && name_of(outline, it) && !names_get(&called, source, it->name);
            for (int at = it->body.first; !it->skips_alignment && at < it->body.end; ++at) {
                if (token_is_word(source, at) && !names_get(&called, source, at)) {
                    names_set(&called, source, at, true);
                    has_added = true;
                }
            }
        }
    }
    names_free(&called);
}

bool choose_alignment_checks(struct outline *outline, bool spares_functions)
{
    struct source *source = &outline->source;
    struct alignment alignment = { .text = { .outline = outline, .source = source } };
    find_meanings(&alignment.text);
    find_dynamic_shared(&alignment);
    const bool host_misaligns = host_may_misalign(outline);
    bool is_needed = host_misaligns;
    for (int i = 0; i < outline->count; ++i) {
        struct declaration *it = &outline->declarations[i];
        if (is_users_device_function(source, it)) {
            it->skips_alignment = !may_misalign(&alignment, it);
            is_needed |= !it->skips_alignment;
        }
    }
    names_free(&alignment.text.meanings);
    names_free(&alignment.dynamic_shared);

    check_callers(outline);
    check_callees(outline);
    for (int i = 0; i < outline->count; ++i) {
        struct declaration *it = &outline->declarations[i];
        it->skips_alignment &= is_needed && spares_functions && !host_misaligns;
        const int specifier = syntax_find(source, it->head, " __device__ ");
        if (it->skips_alignment && specifier < it->head.end)
            edit_before(source, specifier, SKIPS_ALIGNMENT);
    }
    return is_needed;
}
