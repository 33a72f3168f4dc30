// nvcc evaluates a call's arguments from left to right, and g++ from right to left. Where that can
// show, they go into braces, which fix the order:
//
//   f(next(), 0, next())   becomes
//   ::cuemu::in_order{ [&](auto &&a, auto &&b) { return f(a, 0, b); }, next(), next() }()

#include "device.h"

#include "edit.h"
#include "expressions.h"
#include "syntax.h"

enum { MOST_ARGUMENTS = 32, LONGEST_CALL = 1000 };

struct call
{
    struct span arguments[MOST_ARGUMENTS];
    int count;
};

static bool calls_for_effect(const struct device_text *text, int name)
{
    const struct source *source = text->source;
    if (!token_is_word(source, name) || !token_is(source, syntax_after_name(source, name), "(")
        || name_means(text, name, MEANS_CLASS) || is_integer_word(text, name))
        return false;
    // An unknown name is an object's.
    return name_means(text, name, MEANS_NO_EFFECT) || token_is(source, name - 1, "::")
            ? name_means(text, name, MEANS_EFFECT)
            : !token_in(source, name,
                        " float double bool sizeof alignof decltype static_cast reinterpret_cast "
                        "const_cast ")
                    && !token_starts(source, name, "__builtin");
}

static bool has_effect(const struct device_text *text, struct span argument)
{
    for (int i = argument.first; i < argument.end; ++i) {
        if (expression_is_step(text->source, i) || token_is(text->source, i, "=")
            || calls_for_effect(text, i))
            return true;
    }
    return false;
}

static bool shares_word(const struct source *source, const struct names *words, struct span span)
{
    for (int i = span.first; i < span.end; ++i) {
        if (token_is_word(source, i) && names_get(words, source, i))
            return true;
    }
    return false;
}

// Two arguments have effects, or one uses a name that an earlier one may change.
static bool order_can_show(const struct device_text *text, const struct call *call)
{
    struct names words = { 0 };
    bool can_show = false;
    for (const struct span *it = call->arguments; !can_show && it < call->arguments + call->count;
         ++it) {
        const bool is_effect = has_effect(text, *it);
        can_show = words.tree && (is_effect || shares_word(text->source, &words, *it));
        for (int i = it->first; is_effect && i < it->end; ++i)
            names_set(&words, text->source, i, true);
    }
    names_free(&words);
    return can_show;
}

static bool read_call(const struct source *source, int opener, struct call *call)
{
    const int closer = source->tokens[opener].partner;
    call->count = 0;
    if (closer < opener || closer - opener > LONGEST_CALL)
        return false;
    for (int at = opener; at < closer; at = call->arguments[call->count++].end) {
        const struct span argument = expression_at(source, at + 1);
        if (span_is_empty(argument) || call->count == MOST_ARGUMENTS
            || source->tokens[at].is_removed)
            return false;
        call->arguments[call->count] = argument;
    }
    return call->count > 1;
}

// Such an argument stays in the call, as a reference could not stand for a null pointer, a
// bit-field or overloads.
static bool is_simple(const struct source *source, struct span argument)
{
    for (int i = argument.first; i < argument.end; ++i) {
        if (source->tokens[i].edit
            || (source->tokens[i].kind == TOKEN_PUNCTUATOR
                && !token_in(source, i, " . -> :: [ ] & ")))
            return false;
    }
    return true;
}

static void put_in_order(struct source *source, struct span callee, const struct call *call)
{
    const int opener = callee.end;
    const int closer = source->tokens[opener].partner;
    int moved = 0;
    for (int i = 0; i < call->count; ++i) {
        edit_after(source, opener, i ? ", " : "");
        if (is_simple(source, call->arguments[i]))
            edit_after(source, opener, "%r", call->arguments[i]);
        else
            edit_after(source, opener, "::cuemu::argument_at<%d>(__cuemu_arguments)", moved++);
    }
    edit_wrap(source, (struct span){ callee.first, closer + 1 },
              "::cuemu::in_order{ [&](auto &__cuemu_arguments) -> decltype(auto) { return ");
    edit_after(source, opener, "); }, ");
    for (int i = 0; i < call->count; ++i) {
        const struct span it = call->arguments[i];
        if (is_simple(source, it))
            edit_remove(source, (struct span){ it.first, it.end + (it.end < closer) });
    }
    edit_before(source, closer, "}(");
}

void rewrite_argument_order(const struct device_text *text, const struct declaration *function)
{
    struct source *source = text->source;
    for (int i = function->body.first; text->orders_arguments && i < function->body.end; ++i) {
        struct call call;
        if (token_in(source, i, " sizeof decltype noexcept static_assert asm __asm__ ")) {
            i = syntax_next(source, i + 1 + token_is_word(source, i + 1)) - 1;
            continue;
        }
        if (!token_is(source, i, "(") || !read_call(source, i, &call)
            || !order_can_show(text, &call))
            continue;
        const struct span callee =
                expression_callee(source, (struct span){ function->body.first, i });
        const int closer = source->tokens[i].partner;
        if (span_is_empty(callee) || syntax_has(source, callee, " ( ")
            || token_is(source, closer + 1, "{") || token_is(source, callee.first, "[")
            || token_starts(source, callee.first, "__builtin"))
            continue;
        if (syntax_follows_type(source, callee.first)) {
            edit_replace(source, i, "{");
            edit_replace(source, closer, "}");
        } else if (!token_is(source, callee.first - 1, ",")
                   || !token_in(source, closer + 1, " ; ")) {
            put_in_order(source, callee, &call);
        }
    }
}
