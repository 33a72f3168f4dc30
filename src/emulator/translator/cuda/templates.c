// nvcc takes object.member<T>() and Type::member<T>() on a dependent type, where C++ asks for the
// keyword "template". Device code gets it before the name of any member template, as it never does
// harm.

#include "rewrite.h"

#include "edit.h"
#include "names.h"
#include "syntax.h"

enum { IS_TEMPLATE = 1, IS_AMBIGUOUS };

// The name of a member function template of the user's, or 0.
static int template_name(const struct source *source, const struct declaration *declaration)
{
    const struct span head = declaration->head;
    if (!declaration->is_nested || !token_is_users(source, head.first))
        return 0;
    int opener = syntax_find(source, head, " template ");
    do
        opener = syntax_find(source, (struct span){ syntax_next(source, opener), head.end }, " ( ");
    while (opener < head.end && syntax_opens_attribute(source, opener));
    return opener < head.end ? opener - 1 : 0;
}

static bool calls_with_arguments(const struct source *source, int name)
{
    return token_is(source, name + 1, "<") && token_in(source, name - 1, " . -> :: ")
            && token_is(source, syntax_next(source, name + 1), "(")
            && source->tokens[name + 1].partner && !source->tokens[name].is_removed;
}

// As in "a.size < b && c > (d)".
static bool may_compare(const struct source *source, int name)
{
    const struct span arguments = { name + 2, source->tokens[name + 1].partner };
    return syntax_has(source, arguments, " & | ? , == != ^ ");
}

void rewrite_template_calls(struct outline *outline)
{
    struct source *source = &outline->source;
    struct names names = { 0 };
    for (int i = 0; i < outline->count; ++i) {
        const int name = template_name(source, &outline->declarations[i]);
        if (name)
            names_set(&names, source, name, IS_TEMPLATE);
    }
    // A name that is a data member's too may be compared.
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (!it->is_nested || it->name || it->body.end || !token_is_users(source, it->head.end))
            continue;
        for (int name = it->head.first; name < it->head.end; name = syntax_next(source, name)) {
            if (token_in(source, name + 1, " ; , = { : ") && names_get(&names, source, name))
                names_set(&names, source, name, IS_AMBIGUOUS);
        }
    }
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
        for (int name = it->body.first; names.tree && name < it->body.end; ++name) {
            const int meaning =
                    calls_with_arguments(source, name) ? names_get(&names, source, name) : 0;
            if (meaning == IS_TEMPLATE || (meaning == IS_AMBIGUOUS && !may_compare(source, name)))
                edit_before(source, name, "template ");
        }
    }
    names_free(&names);
}
