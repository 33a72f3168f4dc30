// In device code nvcc lets a case label follow an initialised variable, which C++ does not. Such a
// case gets braces. If a later case names one of its variables, they are assigned instead.

#include "rewrite.h"

#include "edit.h"
#include "syntax.h"

static int after_statement(const struct source *source, struct span span)
{
    const int end = syntax_find(source, span, " ; { case default ");
    if (token_is(source, end, "{") && end < span.end && !token_is(source, end - 1, "="))
        return syntax_next(source, end);
    const int semicolon = syntax_find(source, (struct span){ end, span.end }, " ; case ");
    return semicolon < span.end ? semicolon + 1 : span.end;
}

// The first name that a statement declares, or 0. A mistake here costs only a pair of braces.
static int declared_name(const struct source *source, struct span statement)
{
    if (!token_is_word(source, statement.first)
        || token_in(source, statement.first,
                    " return break continue goto if else for while do switch delete asm __asm__ "))
        return 0;
    const struct declarator variable = syntax_declarator(source, statement, false);
    for (int i = statement.first; i < variable.name; i = syntax_next(source, i)) {
        if (!token_is_word(source, i) && !token_in(source, i, " :: * & < "))
            return 0;
    }
    return variable.is_named && token_in(source, variable.name + 1, " = ; , [ ( { ") ? variable.name
                                                                                     : 0;
}

static bool is_named_in(const struct source *source, struct span span, int name)
{
    for (int i = span.first; i < span.end; ++i) {
        if (tokens_equal(&source->tokens[i], &source->tokens[name])
            && !token_in(source, i - 1, " . -> :: "))
            return true;
    }
    return false;
}

static bool is_needed_later(const struct source *source, struct span statement, struct span later)
{
    for (bool has_type = false; statement.first < statement.end; has_type = true) {
        const struct declarator variable =
                syntax_declarator(source, syntax_take_item(source, &statement), has_type);
        if (variable.is_named && is_named_in(source, later, variable.name))
            return true;
    }
    return false;
}

static bool is_local_variable(const struct source *source, struct span statement)
{
    return !syntax_has(source, statement, " static extern using typedef __shared__ ");
}

static void assign_instead(struct source *source, struct span statement, int name)
{
    // "a * b = c" may be an expression.
    if (token_is(source, name + 1, "=") && syntax_follows_type(source, name)
        && is_local_variable(source, statement)
        && !syntax_has(source, statement, " , const constexpr auto "))
        edit_after(source, name, "; %t", name);
}

// The statements are those from a label up to the next.
static void rewrite_case(struct source *source, struct span statements, struct span later)
{
    bool initialises = false;
    bool is_needed = false;
    for (int pass = 0; pass < 2; ++pass) {
        for (struct span it = { .end = statements.first }; it.end < statements.end;) {
            it = (struct span){ it.end,
                                after_statement(source, (struct span){ it.end, statements.end }) };
            const int name = declared_name(source, it);
            initialises |= name && is_local_variable(source, it)
                    && syntax_has(source, (struct span){ name, it.end }, " = ( { ");
            is_needed = is_needed || (name && is_needed_later(source, it, later));
            if (pass && name && is_needed)
                assign_instead(source, it, name);
        }
    }
    if (initialises && !is_needed) {
        edit_after(source, statements.first - 1, " {");
        edit_before(source, statements.end, "} ");
    }
}

static void rewrite_switch(struct source *source, struct span body)
{
    int label = syntax_find(source, body, " case default ");
    while (label < body.end) {
        const int first = syntax_find(source, (struct span){ label, body.end }, " : ") + 1;
        label = first < body.end
                ? syntax_find(source, (struct span){ first, body.end }, " case default ")
                : body.end;
        if (label < body.end && first < label)
            rewrite_case(source, (struct span){ first, label }, (struct span){ label, body.end });
    }
}

void rewrite_switches(struct outline *outline)
{
    struct source *source = &outline->source;
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
        for (int i = it->body.first; token_is_users(source, it->body.first) && i < it->body.end;
             ++i) {
            if (!token_is(source, i, "switch") || source->tokens[i].is_removed)
                continue;
            const int brace = syntax_next(source, i + 1);
            if (token_is(source, brace, "{") && source->tokens[brace].partner > brace)
                rewrite_switch(source, (struct span){ brace + 1, source->tokens[brace].partner });
        }
    }
}
