// The declarations of the outline, sorted by name.

#include "index.h"

#include "../allocate.h"

#include <stdlib.h>
#include <string.h>

static int compare(const void *a, const void *b)
{
    const struct token *first = ((const struct entity *)a)->spelling;
    const struct token *second = ((const struct entity *)b)->spelling;
    return first->length != second->length
            ? first->length - second->length
            : memcmp(first->text, second->text, (size_t)first->length);
}

struct span index_parameters(const struct source *source, int name)
{
    const int opener = syntax_after_name(source, name);
    struct span list = span_inside(source, opener);
    if (list.end == list.first + 1 && token_is(source, list.first, "void"))
        list.end = list.first;
    return list;
}

static int outermost_name(const struct outline *outline, int scope)
{
    while (scope && outline->scopes[scope].parent)
        scope = outline->scopes[scope].parent;
    const struct scope *it = &outline->scopes[scope];
    return it->is_class || span_is_empty(it->name) ? 0 : it->name.first;
}

static void add(struct index *index, const struct declaration *declaration, struct entity entity)
{
    entity.spelling = &index->source->tokens[entity.name];
    entity.declaration = declaration;
    entity.library = outermost_name(index->outline, declaration->scope);
    entity.is_users = token_is_users(index->source, declaration->head.end);
    index->entities = allocate_one_more(index->entities, (size_t)index->count, sizeof entity);
    index->entities[index->count++] = entity;
}

static void add_variables(struct index *index, const struct declaration *declaration)
{
    const struct source *source = index->source;
    struct span list = declaration->head;
    while (token_is(source, list.first + 1, ":"))
        list.first += 2;
    if (token_is(source, list.first, "template"))
        list.first = syntax_next(source, list.first + 1);
    struct variable variable;
    for (const struct variable *previous = NULL; !span_is_empty(list); previous = &variable) {
        variable = variable_take(source, &list, previous);
        add(index, declaration, (struct entity){ .name = variable.name, .shape = variable.shape });
    }
}

static void add_enumerators(struct index *index, const struct declaration *declaration)
{
    const struct source *source = index->source;
    const int brace = syntax_find(source, declaration->head, " { ");
    if (brace == declaration->head.end || !syntax_has(source, declaration->head, " enum "))
        return;
    for (struct span list = span_inside(source, brace); !span_is_empty(list);)
        add(index, declaration, (struct entity){ .name = syntax_take_item(source, &list).first });
}

static bool user_names(const struct source *source, const char *start)
{
    for (int i = 1; i < source->end; ++i) {
        if (token_is_users(source, i) && spelled(source, i, start))
            return true;
    }
    return false;
}

void index_build(struct index *index)
{
    const struct outline *outline = index->outline;
    index->entities = allocate_one_more(NULL, 0, sizeof *index->entities);
    // This one of cuRAND's generators has barriers, in overloads of the functions that all share.
    const bool uses_mtgp = user_names(index->source, "curandStateMtgp32");
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (!uses_mtgp && span_search(index->source, it->head, " curandStateMtgp32_t "))
            continue;
        if (it->name || it->body.end) {
            add(index, it, (struct entity){ .name = it->name, .is_function = true });
        } else if (it->spaces || token_is_users(index->source, it->head.end)) {
            add_variables(index, it);
            add_enumerators(index, it);
        }
    }
    qsort(index->entities, (size_t)index->count, sizeof *index->entities, compare);
    for (struct entity *it = index->entities; it < index->entities + index->count; ++it) {
        const bool follows = it > index->entities && compare(it - 1, it) == 0;
        it->first = follows ? it[-1].first : it;
        if (follows)
            it[-1].next = it;
    }
}

struct entity *index_find(const struct index *index, int token)
{
    if (!token_is_word(index->source, token))
        return NULL;
    const struct entity wanted = { .spelling = &index->source->tokens[token] };
    const struct entity *found =
            bsearch(&wanted, index->entities, (size_t)index->count, sizeof wanted, compare);
    return found ? found->first : NULL;
}
