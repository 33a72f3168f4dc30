// A float NaN that a GPU makes has all its bits set but the sign. One that x86 makes is negative,
// and prints as "-nan". Arithmetic hands a NaN's bits on, so they need setting only where one is
// made: after a division or a function with a domain, and for what is computed to be looked at.

#include "device.h"

#include "edit.h"
#include "expressions.h"
#include "syntax.h"

static const char with_domain[] =
        " sqrt sqrtf rsqrt rsqrtf log logf log2 log2f log10 log10f log1p log1pf pow powf asin "
        "asinf "
        "acos acosf acosh acoshf atanh atanhf sin sinf cos cosf tan tanf fmod fmodf remainder "
        "remainderf __logf __log2f __log10f __powf __sinf __cosf __tanf fdividef __fdividef ";

// Whether its outermost operators are arithmetic, and one is of the list.
static bool computes(const struct source *source, struct span value, const char *operators)
{
    bool has_operator = false;
    for (int i = value.first; i < value.end; i = syntax_next(source, i)) {
        if (token_in(source, i, " = ? : < > <= >= == != { ")
            || (token_is_word(source, i) && token_is_word(source, i + 1) && i + 1 < value.end))
            return false;
        has_operator |= token_in(source, i, operators) && expression_is_binary(source, i)
                && i + 1 < value.end && !token_is(source, i - 1, "float");
    }
    return has_operator;
}

static void mend(struct source *source, struct span value)
{
    if (!source->tokens[value.first].is_removed)
        edit_wrap(source, value, "::cuemu::computed(), ");
}

static void mend_arguments(struct source *source, int opener)
{
    for (int at = opener; token_in(source, at, " ( , ");) {
        const struct span value = expression_at(source, at + 1);
        if (computes(source, value, " + - * ") && !computes(source, value, " / "))
            mend(source, value);
        at = value.end;
    }
}

void rewrite_nans(const struct device_text *text, const struct declaration *function)
{
    struct source *source = text->source;
    int arguments_end = 0; // of a template, whose commas end no expression of this kind
    for (int i = function->body.first; i < function->body.end; ++i) {
        const int partner = source->tokens[i].partner;
        const bool is_call = token_is(source, i + 1, "(") && source->tokens[i + 1].partner;
        if (token_is(source, i, "<") && partner > arguments_end)
            arguments_end = partner;
        if (i < arguments_end)
            continue;
        if (is_call && token_in(source, i, with_domain) && !syntax_follows_type(source, i)) {
            const struct span callee =
                    expression_callee(source, (struct span){ function->body.first, i + 1 });
            if (!span_is_empty(callee))
                mend(source, (struct span){ callee.first, syntax_next(source, i + 1) });
        } else if (is_call && token_in(source, i, " printf __float_as_int __float_as_uint ")) {
            mend_arguments(source, i + 1);
        } else if (token_in(source, i, " ( , = return ") && !syntax_opens_attribute(source, i)) {
            const struct span value = expression_at(source, i + 1);
            if (computes(source, value, " / "))
                mend(source, value);
        }
    }
}
