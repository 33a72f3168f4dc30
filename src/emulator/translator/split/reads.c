// Tells by spelling whether a variable is only read, and says no when in doubt. What is only read
// is also declared const in the output, so that a mistake does not compile.

#include "plan.h"

static bool takes_only_values(const struct plan *plan, int name)
{
    const struct source *source = plan->source;
    if (token_in(source, name, " if while switch sizeof static_cast reinterpret_cast ")
        || spelled_as_number_type(source, name) || spelled(source, name, "__builtin_"))
        return !token_is(source, name, "__builtin_addressof");
    bool is_known = false;
    for (const struct entity *it = index_find(plan->index, name); it; it = it->next) {
        if (!it->is_function || !index_may_mean(plan->index, name, it))
            continue;
        is_known = true;
        for (struct span list = index_parameters(source, it->name); !span_is_empty(list);) {
            const struct span parameter = syntax_take_item(source, &list);
            if (span_search(source, parameter, " & ")
                && (it->is_users || !span_search(source, parameter, " const ")))
                return false;
        }
    }
    return is_known;
}

static bool may_bind_reference(const struct source *source, int token)
{
    for (int i = token - 1; i > 1 && !token_in(source, i, " ; } "); --i) {
        if (token_is(source, i - 1, "&") && token_is_word(source, i)
            && token_in(source, i + 1, " = ( { : "))
            return true;
    }
    return false;
}

static bool all_members_are(const struct plan *plan, int name, enum shape shape, bool is_so)
{
    bool is_known = false;
    for (const struct entity *it = index_find(plan->index, name); it; it = it->next) {
        if (it->is_function || !it->declaration->is_nested)
            continue;
        is_known = true;
        if ((it->shape == shape) != is_so)
            return false;
    }
    return is_known || token_in(plan->source, name, " x y z w ");
}

static bool is_operator(const struct source *source, int token)
{
    return token_in(source, token, " + - * / % < > <= >= == != & | ^ ! ~ ");
}

static bool is_cast_to_reference(const struct source *source, int operand)
{
    const int closer = operand - 1 - token_is(source, operand - 1, "(");
    return closer > 0 && token_in(source, closer, " ) > ") && token_is(source, closer - 1, "&");
}

bool is_operand_read(const struct plan *plan, struct span operand)
{
    const struct source *source = plan->source;
    while (token_is(source, operand.first - 1, "(") && token_is(source, operand.end, ")")
           && !token_is_word(source, operand.first - 2)
           && !token_in(source, operand.first - 2, " > ] ) "))
        operand = (struct span){ operand.first - 1, operand.end + 1 };
    const int before = operand.first - 1;
    if (spelled_as_change(source, operand.end) || token_in(source, operand.end, " . [ ( -> ")
        || (before > 1 && (spelled(source, before - 1, "++") || spelled(source, before - 1, "--")))
        || (token_is(source, before, "&") && spelled_as_unary(source, before))
        || is_cast_to_reference(source, operand.first))
        return false;
    if (is_operator(source, before) || is_operator(source, operand.end)
        || token_is(source, operand.end, "?"))
        return true;
    const int bracket = spelled_enclosing_bracket(source, operand.first);
    if (token_is(source, bracket, "["))
        return !spelled_as_lambda(source, bracket);
    if (may_bind_reference(source, operand.first))
        return false;
    if (token_in(source, before, " = ) ") || !bracket)
        return true;
    if (token_is(source, bracket, "{"))
        return token_in(source, before, " ? : ")
                && token_in(source, bracket - 1, " ) ; { } else do ");
    const int callee = token_is(source, bracket - 1, ">") ? source->tokens[bracket - 1].partner - 1
                                                          : bracket - 1;
    return callee > 0 && takes_only_values(plan, callee);
}

static bool is_read(const struct plan *plan, const struct variable *variable, int mention)
{
    const struct source *source = plan->source;
    struct span operand = { mention, mention + 1 };
    bool is_pointer = variable->shape == SHAPE_POINTER;
    while (token_is(source, operand.end, ".")) {
        if (!all_members_are(plan, operand.end + 1, SHAPE_ARRAY, false))
            return false;
        is_pointer = all_members_are(plan, operand.end + 1, SHAPE_POINTER, true)
                && !token_in(source, operand.end + 1, " x y z w ");
        operand.end += 2;
    }
    if (is_pointer && token_in(source, operand.end, " [ -> "))
        return true;
    if (is_pointer && token_is(source, mention - 1, "*") && !spelled(source, operand.end, "++")
        && !spelled(source, operand.end, "--") && !token_is_word(source, mention - 2))
        return true;
    return is_operand_read(plan, operand);
}

bool is_only_read(const struct plan *plan, const struct variable *variable, struct span span)
{
    for (; (span.first = span_mention(plan->source, span, variable->name)); ++span.first) {
        if (!is_read(plan, variable, span.first))
            return false;
    }
    return true;
}
