// The body of a device function that waits takes the place of each call. Its parameters become
// locals that start with the arguments, and a return leads to the region after the call. As the
// text moves into the kernel, each name in it must mean the same there.

#include "plan.h"

static void add_namespaces(struct plan *plan, struct frame *frame, int number)
{
    const struct scope *scope = &plan->index->outline->scopes[number];
    if (number)
        add_namespaces(plan, frame, scope->parent);
    if (scope->is_class || frame->namespace_count == DEEPEST_NAMESPACE)
        plan_refuse(plan, frame->name, "it is in a class, or in too many namespaces");
    else if (!span_is_empty(scope->name))
        frame->namespaces[frame->namespace_count++] = scope->name;
}

struct frame *plan_enter(struct plan *plan, const struct declaration *function)
{
    struct frame *frame = plan_allocate(plan, sizeof *frame);
    *frame = (struct frame){ .function = function,
                             .caller = plan->scope ? plan->scope->frame : NULL,
                             .name = function->name,
                             .number = plan->frame_count++ };
    const int keyword = syntax_find(plan->source, function->head, " template ");
    if (keyword < function->name)
        frame->template_parameters = span_inside(plan->source, keyword + 1);
    add_namespaces(plan, frame, function->scope);
    plan_declare(plan, (struct local){ .kind = LOCAL_ROOT, .frame = frame });
    return frame;
}

// Overloads and specialisations are for the C++ compiler to choose from.
static const struct entity *only_definition(const struct plan *plan, int name)
{
    const struct entity *found = NULL;
    for (const struct entity *it = index_find(plan->index, name); it; it = it->next) {
        if (!it->is_function || !index_may_mean(plan->index, name, it))
            continue;
        if (!it->is_users || it->declaration->is_nested
            || token_is(plan->source, it->name - 1, "::")
            || (it->declaration->body.end ? found != NULL : plan->index->is_separable))
            return NULL;
        found = it->declaration->body.end ? it : found;
    }
    return found;
}

static bool is_elsewhere(const struct plan *plan, const struct frame *frame)
{
    const struct frame *kernel = plan->kernel;
    bool differs = frame->namespace_count != kernel->namespace_count;
    for (int i = 0; !differs && i < frame->namespace_count; ++i)
        differs = span_difference(plan->source, frame->namespaces[i], plan->source,
                                  kernel->namespaces[i]);
    return differs;
}

static int count_classes(const struct plan *plan, int token)
{
    const struct outline *outline = plan->index->outline;
    const struct token *tokens = plan->source->tokens;
    int count = 0;
    for (const struct scope *it = outline->scopes; it < outline->scopes + outline->scope_count;
         ++it)
        count += it->is_class && token_is_users(plan->source, it->name.first)
                && tokens_equal(&tokens[it->name.first], &tokens[token]);
    return count;
}

// A name that is defined only once cannot come to mean something else, if the kernel can see it.
static bool changes_meaning(const struct plan *plan, const struct frame *frame, int token)
{
    const int kernel = plan->kernel->name;
    const bool is_moved = is_elsewhere(plan, frame);
    int count = is_moved ? count_classes(plan, token) : 0;
    bool has_rival = count > 0;
    bool is_seen = false;
    bool is_missed = false;
    for (const struct entity *it = index_find(plan->index, token); it; it = it->next) {
        if (it->declaration->is_nested)
            continue;
        const bool is_between = (it->name < frame->name) != (it->name < kernel);
        is_seen |= it->name < kernel;
        is_missed |= is_between && it->name > kernel;
        count += !it->is_function || !it->is_users || it->declaration->body.end;
        has_rival |= is_between || (is_moved && it->is_users);
    }
    return (count > 1 && has_rival) || (is_missed && !is_seen);
}

static void check_move(struct plan *plan, const struct frame *frame, int call)
{
    for (const struct frame *it = frame->caller; it; it = it->caller) {
        if (it->function == frame->function)
            plan_refuse(plan, call, "this function waits, and is recursive");
    }
    for (int i = frame->name + 1; i < frame->function->body.end; ++i) {
        if (token_is_word(plan->source, i) && !token_in(plan->source, i - 1, " . -> :: ")
            && changes_meaning(plan, frame, i))
            plan_refuse(plan, i, "this name may mean something else in the kernel");
    }
}

// Finds the first parameter of the form T, T &, T * or T [], and gives its argument to the local.
static void deduce(const struct plan *plan, struct local *type, struct span parameters,
                   struct span arguments)
{
    const struct source *source = plan->source;
    while (!span_is_empty(parameters) && !span_is_empty(arguments) && !type->deduction) {
        const struct variable it = variable_take(source, &parameters, NULL);
        type->value = syntax_take_item(source, &arguments);
        const bool is_const = span_search(source, it.specifiers, " const ");
        const int first_star = span_search(source, it.declarator, " * [ & ( ");
        const struct span rest = { first_star ? first_star + 1 : it.declarator.end,
                                   it.declarator.end };
        if (it.specifiers.end - it.specifiers.first != 1 + is_const
            || !span_mention(source, it.specifiers, type->variable.name)
            || span_search(source, rest, " * [ & ( "))
            continue;
        if (it.shape == SHAPE_POINTER || it.shape == SHAPE_ARRAY)
            type->deduction = is_const ? "deduce_from_const_pointer" : "deduce_from_pointer";
        else if (it.shape == SHAPE_REFERENCE)
            type->deduction = is_const ? "deduce_from_const_reference" : "deduce_from_reference";
        else
            type->deduction = "deduce_from_value";
    }
}

static bool is_deducible(const struct source *source, struct span parameters, int name)
{
    while (!span_is_empty(parameters)) {
        const struct variable it = variable_take(source, &parameters, NULL);
        if (span_mention(source, (struct span){ it.specifiers.first, it.declarator.end }, name))
            return true;
    }
    return false;
}

static struct variable take_template_parameter(const struct source *source, struct span *list)
{
    const bool is_type = token_in(source, list->first, " class typename ")
            && !token_in(source, list->first + 2, " :: < ");
    list->first += is_type;
    return variable_take(source, list, is_type ? &(struct variable){ 0 } : NULL);
}

static struct span without_equals(struct span initialiser)
{
    return (struct span){ initialiser.first + 1, initialiser.end };
}

static void plan_template_parameters(struct plan *plan, int call, struct local *callers_scope)
{
    const struct source *source = plan->source;
    const struct frame *frame = plan->scope->frame;
    const struct span parameters = index_parameters(source, frame->name);
    struct span given =
            token_is(source, call + 1, "<") ? span_inside(source, call + 1) : (struct span){ 0 };
    for (struct span list = frame->template_parameters; !span_is_empty(list);) {
        struct local it = { .variable = take_template_parameter(source, &list),
                            .value_scope = callers_scope };
        it.kind =
                span_is_empty(it.variable.specifiers) ? LOCAL_TEMPLATE_TYPE : LOCAL_TEMPLATE_VALUE;
        if (!span_is_empty(given)) {
            it.value = syntax_take_item(source, &given);
        } else if (!is_deducible(source, parameters, it.variable.name)) {
            it.value = without_equals(it.variable.initialiser);
            it.value_scope = plan->scope;
        } else {
            deduce(plan, &it, parameters, index_parameters(source, call));
            it.value = it.deduction ? it.value : (struct span){ 0 };
        }
        if (!it.variable.name || span_is_empty(it.value)
            || token_is(source, it.variable.specifiers.first, "template"))
            plan_refuse(plan, call,
                        "this function waits, and its template arguments are not plain");
        plan_declare(plan, it);
    }
}

// The kernel's template parameters cannot be hidden. The writer renames those of the callee.
static void check_template_names(struct plan *plan, const struct frame *frame)
{
    const struct span text = { frame->name + 1, frame->function->body.end };
    for (struct span list = plan->kernel->template_parameters; !span_is_empty(list);) {
        const int name = take_template_parameter(plan->source, &list).name;
        const int mention = name ? span_mention(plan->source, text, name) : 0;
        if (mention && !plan_look_up(plan, plan->scope, name))
            plan_refuse(plan, mention, "this name may mean something else in the kernel");
    }
}

static void plan_parameters(struct plan *plan, int call, struct local *callers_scope)
{
    const struct source *source = plan->source;
    struct local *templates_scope = plan->scope;
    struct span arguments = index_parameters(source, call);
    struct span list = index_parameters(source, plan->scope->frame->name);
    while (!span_is_empty(list)) {
        struct local it = { .kind = LOCAL_PARAMETER,
                            .variable = variable_take(source, &list, NULL) };
        const bool is_given = !span_is_empty(arguments);
        it.value = is_given ? syntax_take_item(source, &arguments)
                            : without_equals(it.variable.initialiser);
        it.value_scope = is_given ? callers_scope : templates_scope;
        it.group = group_of_local(plan, &it);
        const struct span declaration = { it.variable.specifiers.first,
                                          it.variable.declarator.end };
        if (span_is_empty(it.value) || span_search(source, declaration, " ... auto ")
            || spelled_as_lambda(source, it.value.first)
            || spelled(source, it.variable.declarator.first, "&&"))
            plan_refuse(plan, call, "this function waits, and its parameters are not plain");
        if (plan->index->has_destructors && !it.group && it.variable.shape == SHAPE_UNKNOWN)
            plan_refuse(plan, it.variable.name,
                        "a local that lives across a wait may have a destructor");
        plan_add(plan,
                 (struct piece){ .kind = PIECE_START,
                                 .text = it.value,
                                 .scope = it.value_scope,
                                 .local = plan_declare(plan, it) });
    }
    if (!span_is_empty(arguments))
        plan_refuse(plan, call, "this function waits, and its parameters are not plain");
}

static bool returns_nothing(const struct source *source, const struct frame *frame)
{
    const struct span head = { frame->function->head.first, frame->name };
    return syntax_find(source, head, " void ") < head.end
            && syntax_find(source, head, " * ") == head.end;
}

void plan_callee(struct plan *plan, int name, struct local *result)
{
    const struct entity *callee = only_definition(plan, name);
    if (!callee) {
        plan_refuse(plan, name, "this function may wait, and is overloaded or a member");
        return;
    }
    struct frame *frame = plan_enter(plan, callee->declaration);
    frame->result = result;
    frame->after = plan_allocate(plan, sizeof *frame->after);
    result->kind = returns_nothing(plan->source, frame) ? LOCAL_NO_RESULT : LOCAL_RESULT;
    check_move(plan, frame, name);
    plan_template_parameters(plan, name, result->outer);
    check_template_names(plan, frame);
    plan_parameters(plan, name, result->outer);
    if (!plan->refusal.reason)
        plan_body(plan, frame);
    plan_continue(plan, frame->after, frame->after);
    plan->scope = result;
}
