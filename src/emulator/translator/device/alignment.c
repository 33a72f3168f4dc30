// A GPU faults on a misaligned access. The compiler can check each one, but that takes time, so it
// is asked to only where the text has a way to make a misaligned pointer.

#include "device.h"

#include "expressions.h"
#include "syntax.h"

// The operand of a cast to a pointer type that begins at a token, or an empty span.
static struct span cast_pointer(const struct source *source, int token)
{
    const bool is_named = token_in(source, token, " reinterpret_cast static_cast ");
    const int closer = source->tokens[token + is_named].partner;
    if (closer <= token || !(is_named || token_is(source, token, "(")))
        return (struct span){ 0, 0 };
    const int last = closer - 1 - token_in(source, closer - 1, " const __restrict__ ");
    if (!token_in(source, last, " * & ") || token_in(source, last - 1, " void char * & "))
        return (struct span){ 0, 0 };
    const struct span operand = expression_unary_at(source, closer + 1);
    return span_is_empty(operand) ? (struct span){ closer + 1, closer + 2 } : operand;
}

static bool moves_pointer(const struct source *source, struct span operand)
{
    const int first = operand.first + token_is(source, operand.first, "(");
    const struct span inside = { first,
                                 first > operand.first ? syntax_next(source, operand.first)
                                                       : operand.end };
    return token_is(source, first, "&")
            ? token_is(source, inside.end - 1 - (first > operand.first), "]")
            : syntax_has(source, inside, " + - ");
}

// Host code casts what it allocates as a matter of course.
bool may_misalign(const struct device_text *text)
{
    const struct source *source = text->source;
    int done = 0;
    for (int number = 0; number < text->outline->count; ++number) {
        const struct declaration *it = &text->outline->declarations[number];
        const bool is_device = runs_on_device(it);
        if (!it->body.end || !token_is_users(source, it->head.end)
            || (it->body.first < done && !is_device))
            continue;
        done = it->body.end;
        for (int i = is_device ? it->head.first : it->body.first; i < it->body.end; ++i) {
            const struct span operand = cast_pointer(source, i);
            const bool is_vector = token_is(source, i + 1, "*") && name_means(text, i, MEANS_CLASS)
                    && (source->tokens[i].text[source->tokens[i].length - 1] == '2'
                        || source->tokens[i].text[source->tokens[i].length - 1] == '4');
            if (is_device ? is_vector || !span_is_empty(operand)
                          : !span_is_empty(operand) && moves_pointer(source, operand))
                return true;
        }
    }
    return false;
}
