// nvcc takes object.member<T>() on an object of a dependent type, where C++ asks for the keyword
// "template". Device code gets it before the name of any member template, as it never does harm.

#include "rewrite.h"

#include "allocate.h"
#include "edit.h"
#include "syntax.h"

#include <stdlib.h>
#include <string.h>

static int compare(const void *a, const void *b)
{
    const struct token *first = a;
    const struct token *second = b;
    return first->length != second->length
            ? first->length - second->length
            : memcmp(first->text, second->text, (size_t)first->length);
}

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
    return token_is(source, name + 1, "<") && token_in(source, name - 1, " . -> ")
            && token_is(source, syntax_next(source, name + 1), "(")
            && source->tokens[name + 1].partner;
}

void rewrite_template_calls(struct outline *outline)
{
    struct source *source = &outline->source;
    struct token *names = allocated(calloc((size_t)outline->count + 1, sizeof *names));
    size_t count = 0;
    for (int i = 0; i < outline->count; ++i) {
        const int name = template_name(source, &outline->declarations[i]);
        if (name)
            names[count++] = source->tokens[name];
    }
    qsort(names, count, sizeof *names, compare);
    for (int i = 0; count && i < outline->count; ++i) {
        const struct declaration *function = &outline->declarations[i];
        if (!runs_on_device(function))
            continue;
        for (int name = function->body.first; name < function->body.end; ++name) {
            if (calls_with_arguments(source, name)
                && bsearch(&source->tokens[name], names, count, sizeof *names, compare))
                edit_before(source, name, "template ");
        }
    }
    free(names);
}
