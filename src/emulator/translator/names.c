#include "names.h"

#include "allocate.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct name
{
    const struct token *token;
    int value;
};

static int compare(const void *a, const void *b)
{
    const struct token *first = ((const struct name *)a)->token;
    const struct token *second = ((const struct name *)b)->token;
    return first->length != second->length
            ? first->length - second->length
            : memcmp(first->text, second->text, (size_t)first->length);
}

int names_get(const struct names *names, const struct source *source, int token)
{
    struct name **found = tfind(&(struct name){ &source->tokens[token], 0 }, &names->tree, compare);
    return found ? (*found)->value : 0;
}

void names_set(struct names *names, const struct source *source, int token, int value)
{
    struct name *added = allocated(malloc(sizeof *added));
    added->token = &source->tokens[token];
    struct name *entry = *(struct name **)allocated(tsearch(added, &names->tree, compare));
    entry->value = value;
    if (entry != added)
        free(added);
}

void names_free(struct names *names)
{
    tdestroy(names->tree, free);
    names->tree = NULL;
}
