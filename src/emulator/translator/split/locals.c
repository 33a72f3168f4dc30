// Decides how each local comes through a wait. Most get an element for each thread. One that is
// worked out from threadIdx and constants alone is worked out again where it is used, so that the
// compiler still sees how it runs with the threads.

#include "plan.h"

static const char specifiers[] =
        " void auto const constexpr static extern register typedef using namespace static_assert "
        "typename struct class union enum alignas __attribute__ __shared__ __device__ decltype ";

static bool is_function(const struct plan *plan, int name)
{
    const struct entity *it = index_find(plan->index, name);
    while (it && (!it->is_function || it->declaration->is_nested))
        it = it->next;
    return it;
}

// Anything that starts with a type, or with a name and then another.
bool is_declaration(const struct plan *plan, struct span statement)
{
    const struct source *source = plan->source;
    int i = statement.first;
    if (span_is_empty(statement)
        || token_in(source, i, " delete new not sizeof static_cast reinterpret_cast const_cast "))
        return false;
    if (token_in(source, i, specifiers) || spelled_as_number_type(source, i)
        || spelled(source, i, "[["))
        return true;
    const struct local *local = plan_look_up(plan, plan->scope, i);
    if (local && local->kind != LOCAL_TEMPLATE_TYPE)
        return false;
    i += token_is(source, i, "::");
    int name = 0;
    for (; token_is_word(source, i); ++i) {
        name = i;
        i = syntax_after_name(source, i);
        if (!token_is(source, i, "::"))
            break;
    }
    if (!name)
        return false;
    if (token_is(source, i, "(")) {
        return token_in(source, i + 1, " * & ") && token_is_word(source, syntax_next(source, i) - 2)
                && !is_function(plan, name) && token_in(source, syntax_next(source, i), " [ ( ");
    }
    while (token_in(source, i, " * & "))
        ++i;
    return i < statement.end && token_is_word(source, i);
}

static bool is_const(const struct source *source, const struct variable *variable)
{
    const struct span type = variable->specifiers;
    if (!span_search(source, variable->declarator, " * "))
        return variable->shape != SHAPE_REFERENCE
                && syntax_find(source, type, " const ") < type.end;
    return token_is(source, variable->name - 1, "const");
}

static bool never_changes(const struct plan *plan, struct span text)
{
    for (int i = text.first; i < text.end; ++i) {
        const struct local *local = plan_look_up(plan, plan->scope, i);
        if (token_is(plan->source, i, "mutable")
            || (local && local->kind >= LOCAL_VARIABLE
                && !is_const(plan->source, &local->variable)))
            return false;
    }
    return true;
}

// One that copies nothing that can change can be made again for each call.
static bool is_repeatable_lambda(const struct plan *plan, const struct local *it, struct span uses)
{
    const struct source *source = plan->source;
    const int first = it->value.first;
    if (!spelled_as_lambda(source, first) || !token_is(source, it->value.end - 1, "}"))
        return false;
    for (struct span captures = span_inside(source, first); !span_is_empty(captures);) {
        const struct span capture = syntax_take_item(source, &captures);
        const bool is_copy = !token_is(source, capture.first, "&");
        if (capture.end > capture.first + 2 - is_copy
            || (is_copy && !never_changes(plan, it->value)))
            return false;
    }
    while ((uses.first = span_mention(source, uses, it->variable.name))) {
        if (!token_is(source, ++uses.first, "("))
            return false;
    }
    return true;
}

static void choose_kind(const struct plan *plan, struct local *it, struct span uses)
{
    const struct source *source = plan->source;
    const struct variable *variable = &it->variable;
    it->kind = LOCAL_VARIABLE;
    if (span_search(source, variable->specifiers, " __shared__ ")) {
        it->kind = LOCAL_SHARED;
    } else if (span_search(source, variable->specifiers, " constexpr static ")) {
        it->kind = LOCAL_CONSTANT;
        it->needs_static = !span_search(source, variable->specifiers, " static ");
    } else if (is_repeatable_lambda(plan, it, uses)) {
        it->kind = LOCAL_STEADY;
    } else if (!span_is_empty(it->value) && variable->shape != SHAPE_REFERENCE
               && variable->shape != SHAPE_ARRAY && (!it->has_brackets || variable->shape)) {
        const struct span value =
                it->has_brackets ? span_inside(source, it->value.first) : it->value;
        const enum steadiness steadiness = span_mention(source, value, variable->name)
                ? UNSTEADY
                : steadiness_of(plan, plan->scope, value);
        const bool is_plain =
                variable->shape || span_search(source, variable->specifiers, " auto ");
        if (steadiness == CONSTANT && is_const(source, variable)) {
            it->kind = LOCAL_CONSTANT;
            it->needs_static = !is_only_read(plan, variable, uses);
        } else if (steadiness != UNSTEADY && is_plain
                   && is_cheap_to_repeat(plan, plan->scope, value)
                   && is_only_read(plan, variable, uses)) {
            it->kind = LOCAL_STEADY;
            it->is_uniform = steadiness >= UNIFORM;
        }
    }
}

static const char *unstorable(const struct plan *plan, const struct local *it)
{
    const struct source *source = plan->source;
    if (spelled(source, it->variable.declarator.first, "&&")
        && !token_is(source, it->variable.declarator.first - 1, "auto"))
        return "a local that lives across a wait is an rvalue reference";
    for (int i = it->value.first; i < it->value.end; ++i) {
        if (spelled_as_lambda(source, i) && !it->variable.shape)
            return "a local that lives across a wait may hold a lambda";
    }
    if (plan->index->has_destructors && !it->group
        && !spelled_shape(source, it->variable.specifiers, 0, 0)
        && it->variable.shape != SHAPE_POINTER)
        return "a local that lives across a wait may have a destructor";
    return NULL;
}

// An '=' that is out of all brackets may start a variable that a '<' and a '>' have hidden.
static bool is_readable(const struct source *source, const struct local *it)
{
    for (int i = it->value.first; i < it->value.end; ++i) {
        if (token_in(source, i, " ( [ { "))
            i = syntax_next(source, i) - 1;
        else if (token_is(source, i, "=") && token_is(source, i - 2, ","))
            return false;
    }
    const struct span type = it->variable.specifiers;
    return it->variable.name && !span_search(source, type, " { ")
            && (!span_search(source, type, " extern ")
                || span_search(source, type, " __shared__ "));
}

static void plan_variable(struct plan *plan, struct variable variable, int scope_end)
{
    const struct source *source = plan->source;
    const bool has_equals = token_is(source, variable.initialiser.first, "=");
    struct local it = { .variable = variable,
                        .value = { variable.initialiser.first + has_equals,
                                   variable.initialiser.end },
                        .value_scope = plan->scope,
                        .has_brackets = !has_equals && !span_is_empty(variable.initialiser) };
    if (!is_readable(source, &it)) {
        plan_refuse(plan, variable.declarator.first,
                    "this declaration before a wait cannot be read");
        return;
    }
    plan_calls(plan, it.has_brackets ? span_inside(source, it.value.first) : it.value);
    it.group = group_of_local(plan, &it);
    choose_kind(plan, &it, (struct span){ variable.initialiser.end, scope_end });
    struct local *added = plan_declare(plan, it);
    added->value_scope = added;
    if (it.kind != LOCAL_VARIABLE)
        return;
    const char *reason = unstorable(plan, &it);
    if (reason)
        plan_refuse(plan, variable.name, reason);
    plan_add(plan, (struct piece){ .kind = PIECE_START, .text = it.value, .local = added });
}

void plan_declaration(struct plan *plan, struct span declaration, int scope_end)
{
    const struct source *source = plan->source;
    if (token_is(source, declaration.first, "static_assert"))
        return;
    if (token_in(source, declaration.first, " typedef using namespace ")
        || (token_is(source, declaration.first, "enum")
            && token_is(source, declaration.first + 1, "{")
            && token_is(source, declaration.end - 1, "}"))) {
        if (span_search(source, declaration, " struct class union ")
            && span_search(source, declaration, " { "))
            plan_refuse(plan, declaration.first, "this declaration before a wait cannot be read");
        plan_declare(plan, (struct local){ .kind = LOCAL_ALIAS, .value = declaration });
        return;
    }
    struct variable variable;
    for (const struct variable *previous = NULL;
         !span_is_empty(declaration) && !plan->refusal.reason; previous = &variable) {
        variable = variable_take(source, &declaration, previous);
        plan_variable(plan, variable, scope_end);
    }
}

void plan_arguments(struct plan *plan)
{
    const struct source *source = plan->source;
    const struct frame *kernel = plan->kernel;
    struct span list = index_parameters(source, kernel->name);
    if (span_search(source, list, " ... & "))
        plan_refuse(plan, kernel->name, "it has a parameter pack or a reference as a parameter");
    for (int position = 0; !span_is_empty(list); ++position) {
        struct variable variable = variable_take(source, &list, NULL);
        if (!variable.name)
            continue;
        if (tokens_equal(&source->tokens[variable.name], &source->tokens[kernel->name]))
            plan_refuse(plan, variable.name, "a parameter has the kernel's name");
        const bool is_fixed = variable.shape != SHAPE_ARRAY && is_const(source, &variable);
        variable.shape = variable.shape == SHAPE_ARRAY ? SHAPE_POINTER : variable.shape;
        const bool is_changed = !is_fixed && !is_only_read(plan, &variable, kernel->function->body);
        struct local *added = plan_declare(
                plan,
                (struct local){ .kind = is_changed ? LOCAL_CHANGED_ARGUMENT : LOCAL_ARGUMENT,
                                .variable = variable,
                                .position = position });
        if (is_changed)
            plan_add(plan, (struct piece){ .kind = PIECE_START, .local = added });
    }
}
