// What the declarations say of each name, without regard to scopes or overloads.

#include "device.h"

#include "syntax.h"

static void add(struct device_text *text, int name, int meanings)
{
    names_set(&text->meanings, text->source, name,
              names_get(&text->meanings, text->source, name) | meanings);
}

bool is_integer_word(const struct device_text *text, int token)
{
    return token_in(text->source, token, " int unsigned signed long short char ")
            || name_means(text, token, MEANS_INTEGER);
}

static bool can_change_argument(const struct source *source, struct span parameters)
{
    while (parameters.first < parameters.end) {
        const struct span item = syntax_take_item(source, &parameters);
        if (syntax_has(source, item, " * & [ ") && !token_is(source, item.first, "const"))
            return true;
    }
    return false;
}

static bool has_effect(const struct source *source, const struct declaration *function)
{
    const int name = function->name;
    if (!token_is_users(source, name))
        return token_starts(source, name, "atomic") || token_starts(source, name, "curand");
    const int opener = syntax_after_name(source, name);
    const int closer = source->tokens[opener].partner;
    if (closer < opener)
        return true;
    if (function->is_nested ? !token_is(source, closer + 1, "const") : closer == opener + 1)
        return true;
    for (int i = function->body.first; i < function->body.end; ++i) {
        if (token_starts(source, i, "atomic") || token_in(source, i, " static printf "))
            return true;
    }
    return can_change_argument(source, (struct span){ opener + 1, closer });
}

static int effect_of(const struct outline *outline, const struct declaration *function)
{
    const struct span scope = outline->scopes[function->scope].name;
    if (has_effect(&outline->source, function))
        return MEANS_EFFECT;
    return scope.first == scope.end || token_is_users(&outline->source, function->name)
            ? MEANS_NO_EFFECT
            : 0;
}

// As in "typedef unsigned char byte" and "using index = std::int32_t".
static void note_alias(struct device_text *text, struct span head)
{
    const struct source *source = text->source;
    head.first += token_is(source, head.first, "__extension__");
    const bool is_using =
            token_is(source, head.first, "using") && token_is(source, head.first + 2, "=");
    if (!is_using && !token_is(source, head.first, "typedef"))
        return;
    const struct span type = { head.first + (is_using ? 3 : 1), head.end - !is_using };
    const int name = is_using ? head.first + 1 : head.end - 1;
    bool is_integer = type.first < type.end;
    for (int i = type.first; is_integer && i < type.end; ++i)
        is_integer = is_integer_word(text, i) || token_in(source, i, " std :: ");
    if (token_is_word(source, name))
        add(text, name, is_integer ? MEANS_INTEGER : MEANS_CLASS);
}

void find_meanings(struct device_text *text)
{
    const struct outline *outline = text->outline;
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (it->name)
            add(text, it->name, MEANS_FUNCTION | effect_of(outline, it));
        else if (!it->is_nested)
            note_alias(text, it->head);
    }
    for (int i = 0; i < outline->scope_count; ++i) {
        if (outline->scopes[i].is_class
            && outline->scopes[i].name.first < outline->scopes[i].name.end)
            add(text, outline->scopes[i].name.end - 1, MEANS_CLASS);
        text->orders_arguments |= token_is(text->source, outline->scopes[i].name.first, "in_order");
    }
}
