// A GPU converts a real number that is out of range to the nearest integer there is, and a NaN to
// 0. So an expression that may be converted to an integer type T becomes (::cuemu::to<T>(),
// expression): in casts, assignments, initialisers and returns.

#include "device.h"

#include "edit.h"
#include "expressions.h"
#include "syntax.h"

struct function
{
    const struct device_text *text;
    struct span body;
    struct names type_parameters;
};

// The comma would make 0 no null pointer, and leave no way to choose among overloads.
static bool may_be_real(const struct device_text *text, struct span value)
{
    const struct source *source = text->source;
    if (span_is_empty(value) || source->tokens[value.first].is_removed)
        return false;
    int last = value.end - 1;
    while (last > value.first && token_is(source, last, ")")
           && source->tokens[last].partner == value.first) {
        ++value.first;
        --last;
    }
    if (token_is(source, last, ">") || name_means(text, last, MEANS_FUNCTION))
        return false;
    for (int i = value.first; i <= last; ++i) {
        if (token_is_word(source, i))
            return !token_in(source, i, " __null nullptr ") || i < last;
    }
    return false;
}

static void convert(const struct function *function, struct span value, struct span type)
{
    if (may_be_real(function->text, value))
        edit_wrap(function->text->source, value, "::cuemu::to<%r>(), ", type);
}

static bool is_type_word(const struct function *function, int token)
{
    return is_integer_word(function->text, token)
            || (token_is_word(function->text->source, token)
                && names_get(&function->type_parameters, function->text->source, token));
}

// The longest run of words from a token on that may spell an integer type.
static struct span type_at(const struct function *function, int first)
{
    const struct source *source = function->text->source;
    int end = first + (token_is(source, first, "std") && token_is(source, first + 1, "::") ? 2 : 0);
    if (!is_type_word(function, end))
        return (struct span){ first, first };
    const char *keywords = " int unsigned signed long short char ";
    while (token_in(source, end, keywords) && token_in(source, end + 1, keywords)
           && end < first + 4)
        ++end;
    return (struct span){ first, end + 1 };
}

// "int(x)" may also be a function's type, or declare a pointer.
static void convert_call(const struct function *function, struct span type)
{
    const struct source *source = function->text->source;
    const struct span value = expression_at(source, type.end + 1);
    const int after = value.end + 1;
    const bool is_type = token_in(source, value.first, " const void float double bool ")
            || is_type_word(function, value.first)
            || name_means(function->text, value.first, MEANS_CLASS);
    if (span_is_empty(value) || !token_is(source, value.end, ")")
        || token_in(source, after, " ( [ = ")
        || token_in(source, type.first - 1, " operator . -> :: using ")
        || (token_in(source, type.first - 1, " ; { } ") && token_is(source, after, ";"))
        || (is_type && !token_in(source, value.first + 1, " ( :: "))
        || (token_is(source, after, ">") && source->tokens[after].partner))
        return;
    convert(function, value, type);
}

static void convert_initialisers(const struct function *function, struct span type)
{
    const struct source *source = function->text->source;
    int name = type.end + token_is(source, type.end, "const");
    while (token_is_word(source, name) && token_in(source, name + 1, " = , ")) {
        struct span value = { name + 1, name + 1 };
        if (token_is(source, name + 1, "="))
            value = expression_at(source, name + 2);
        convert(function, value, type);
        if (!token_is(source, value.end, ",") || !token_in(source, value.end + 2, " = "))
            return;
        name = value.end + 1;
    }
}

static void convert_after_type(const struct function *function, struct span type)
{
    const struct source *source = function->text->source;
    const int before = type.first - 1;
    if (token_is(source, before, "(") && token_is(source, type.end, ")")) {
        if (!expression_is_binary(source, before) || token_is(source, before - 1, ")"))
            convert(function, expression_unary_at(source, type.end + 1), type);
    } else if (token_is(source, type.end, "(")) {
        convert_call(function, type);
    } else if (!token_in(source, before, " :: , < . -> ")) {
        convert_initialisers(function, type);
    }
}

static void convert_assignment(const struct function *function, int sign)
{
    struct source *source = function->text->source;
    const struct span target =
            expression_target_before(source, (struct span){ function->body.first, sign });
    const struct span value = span_is_empty(target) ? target : expression_at(source, sign + 1);
    if (token_is(source, value.end, ";") && !source->tokens[sign].is_removed
        && may_be_real(function->text, value))
        edit_wrap(source, value, "::cuemu::to<decltype(%r)>(), ", target);
}

// A lambda's or a local class's "return" is not the function's.
static struct span result_type(const struct function *function, const struct declaration *it)
{
    const struct source *source = function->text->source;
    for (int i = it->body.first; i < it->body.end; ++i) {
        if (token_in(source, i, " struct class ")
            || (token_is(source, i, "[") && !expression_is_binary(source, i)))
            return (struct span){ 0, 0 };
    }
    for (int i = it->head.first; i < it->name; i = syntax_next(source, i)) {
        const struct span type = type_at(function, i);
        if (!span_is_empty(type) && !token_is(source, i - 1, "::"))
            return token_is_word(source, type.end)
                            && !syntax_has(source, (struct span){ i, it->name }, " * & ")
                    ? type
                    : (struct span){ 0, 0 };
    }
    return (struct span){ 0, 0 };
}

void rewrite_conversions(const struct device_text *text, const struct declaration *declaration)
{
    const struct source *source = text->source;
    struct function function = { .text = text, .body = declaration->body };
    for (int i = declaration->head.first; i < declaration->name; ++i) {
        if (token_in(source, i, " typename class ") && token_in(source, i + 2, " , > = ")
            && token_in(source, i - 1, " < , ") && token_is_word(source, i + 1))
            names_set(&function.type_parameters, source, i + 1, true);
    }
    const struct span result = result_type(&function, declaration);
    for (int i = function.body.first; i < function.body.end; ++i) {
        const struct span type = type_at(&function, i);
        const int angle = token_is(source, i, "static_cast") ? source->tokens[i + 1].partner : 0;
        if (source->tokens[i].is_removed)
            continue;
        if (!span_is_empty(type)) {
            convert_after_type(&function, type);
            i = type.end - 1;
        } else if (angle > i && !token_in(source, angle - 1, " * & ) void float double ")) {
            const struct span value = expression_at(source, angle + 2);
            if (token_is(source, value.end, ")"))
                convert(&function, value, (struct span){ i + 2, angle });
        } else if (token_is(source, i, "=") && !token_is(source, i - 1, "operator")) {
            convert_assignment(&function, i);
        } else if (token_is(source, i, "return") && !span_is_empty(result)) {
            const struct span value = expression_at(source, i + 1);
            if (token_is(source, value.end, ";"))
                convert(&function, value, result);
        }
    }
    names_free(&function.type_parameters);
}
