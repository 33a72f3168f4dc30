// nvcc takes "using ::name;" in a template that is never instantiated, though there is no such
// name. Eigen has one. Device code loses such a statement, which could only have been an error.

#include "rewrite.h"

#include "edit.h"
#include "names.h"

// Whether the names in a scope can be reached as ::name.
static bool is_global(const struct outline *outline, int number)
{
    for (; number; number = outline->scopes[number].parent) {
        const struct scope *scope = &outline->scopes[number];
        const bool is_named = scope->name.first < scope->name.end;
        if (scope->is_class
            || (is_named && !token_is(&outline->source, scope->name.first - 2, "inline")))
            return false;
    }
    return true;
}

// Returns false if a using-directive may bring in any name.
static bool note_global_words(const struct outline *outline, const struct declaration *it,
                              struct names *words)
{
    const struct source *source = &outline->source;
    if (!is_global(outline, it->scope))
        return true;
    for (int i = it->head.first; i < it->head.end; ++i) {
        if (token_is_word(source, i))
            names_set(words, source, i, true);
        if (i == it->name)
            break;
    }
    return !token_is(source, it->head.first, "using")
            || !token_is(source, it->head.first + 1, "namespace");
}

void drop_undeclared_usings(struct outline *outline)
{
    struct source *source = &outline->source;
    struct names words = { 0 };
    const struct declaration *unread = outline->declarations;
    bool knows_all = true;
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
        for (int i = it->body.first; i + 3 < it->body.end; ++i) {
            if (!token_is(source, i, "using") || !token_is(source, i + 1, "::")
                || !token_is(source, i + 3, ";"))
                continue;
            for (; unread <= it; ++unread)
                knows_all &= note_global_words(outline, unread, &words);
            if (knows_all && !names_get(&words, source, i + 2))
                edit_remove(source, (struct span){ i, i + 3 });
        }
    }
    names_free(&words);
}
