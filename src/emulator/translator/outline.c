// Cuts the text into declarations. A '{' opens a function's body if a parameter list comes before
// it, a scope to walk into if "namespace" or a class key does, and an initialiser otherwise.

#include "outline.h"

#include "allocate.h"
#include "names.h"
#include "syntax.h"

#include <stdlib.h>

// What the declaration being read has shown so far.
struct head
{
    int first;
    unsigned spaces;
    bool is_namespace, is_class, is_enum;
    bool has_trailer; // a trailing return type or a requires clause
    bool has_member_initialisers;
};

static unsigned space_of(const struct source *source, int token)
{
    if (!syntax_is_specifier(source, token))
        return 0;
    if (token_is(source, token, "__host__"))
        return SPACE_HOST;
    if (token_is(source, token, "__global__"))
        return SPACE_KERNEL;
    return token_is(source, token, "__shared__") ? SPACE_SHARED : SPACE_DEVICE;
}

static void add(struct outline *outline, struct declaration declaration)
{
    outline->declarations =
            allocate_one_more(outline->declarations, (size_t)outline->count, sizeof declaration);
    outline->declarations[outline->count++] = declaration;
}

// Finds the lambdas and local functions in host code that are marked for the device.
static void add_local(struct outline *outline, struct span span, int scope)
{
    const struct source *source = &outline->source;
    struct head head = { 0 };
    for (int i = span.first; i < span.end; ++i) {
        if (!head.spaces)
            head.first = i;
        head.spaces |= space_of(source, i);
        if (!head.spaces)
            continue;
        const int next = syntax_next(source, i);
        if (token_is(source, i, "{") && next > i + 1) {
            add(outline,
                (struct declaration){ .head = { head.first, i },
                                      .body = { i, next },
                                      .spaces = head.spaces & (SPACE_HOST | SPACE_DEVICE),
                                      .scope = scope,
                                      .is_nested = true,
                                      .is_local = true });
        }
        if (token_in(source, i, " { ; ) } "))
            head.spaces = 0;
        i = next - 1;
    }
}

static void note(const struct source *source, struct head *head, int token)
{
    head->spaces |= space_of(source, token);
    if (token_is_word(source, token)) {
        head->is_namespace |= token_is(source, token, "namespace");
        head->is_class |= token_in(source, token, " class struct union ");
        head->is_enum |= token_is(source, token, "enum");
        head->has_trailer |=
                token_is(source, token, "requires") && token_is(source, token - 1, ")");
    } else if (token_in(source, token, " -> : ")
               && token_in(source, token - 1, " ) const noexcept mutable ")
               && !syntax_opens_attribute(source, source->tokens[token - 1].partner)) {
        head->has_trailer |= token_is(source, token, "->");
        head->has_member_initialisers |= token_is(source, token, ":");
    }
}

static bool opens_function(const struct source *source, const struct head *head, int brace)
{
    int last = brace - 1;
    if (head->has_member_initialisers)
        return token_in(source, last, " ) } ... ");
    while (last > head->first) {
        if (token_in(source, last, " const volatile noexcept override final mutable try & "))
            --last;
        else if (syntax_opens_attribute(source, source->tokens[last].partner))
            last = source->tokens[last].partner - 2;
        else
            break;
    }
    return head->has_trailer || token_is(source, last, ")");
}

// The braces of "requires requires (T t) { t + t; }" or "concept C = requires { ... }".
static bool opens_requirements(const struct source *source, const struct head *head, int brace)
{
    const int keyword =
            (token_is(source, brace - 1, ")") ? source->tokens[brace - 1].partner : brace) - 1;
    return keyword > head->first && token_is(source, keyword, "requires")
            && token_in(source, keyword - 1, " requires = & | ! ")
            && syntax_has(source, (struct span){ head->first, keyword }, " requires = ");
}

static bool opens_namespace(const struct source *source, const struct head *head, int brace)
{
    return head->is_namespace
            || (brace == head->first + 2 && token_is(source, brace - 2, "extern"));
}

static bool opens_class(const struct source *source, const struct head *head, int brace)
{
    return head->is_class && !head->is_enum && !head->spaces && !head->has_member_initialisers
            && !token_is(source, brace - 1, "=");
}

static int add_scope(struct outline *outline, struct scope scope)
{
    outline->scopes =
            allocate_one_more(outline->scopes, (size_t)outline->scope_count, sizeof scope);
    outline->scopes[outline->scope_count] = scope;
    return outline->scope_count++;
}

static int function_name(const struct source *source, struct span head)
{
    for (int i = head.first; i < head.end; i = syntax_next(source, i)) {
        if (token_is(source, i, "operator"))
            return i;
        if (token_in(source, i, " = typedef using static_assert "))
            return 0;
        if (!token_is(source, i, "(") || syntax_opens_attribute(source, i)
            || token_in(source, i - 1, " requires explicit "))
            continue;
        const int name = token_is(source, i - 1, ">") ? source->tokens[i - 1].partner - 1 : i - 1;
        const bool is_variable =
                source->tokens[i + 1].kind == TOKEN_LITERAL || token_in(source, i + 1, " * & ");
        return name >= head.first && token_is_word(source, name) && !is_variable ? name : 0;
    }
    return 0;
}

// A definition with no specifier may have had one where it was declared.
static void inherit_spaces(struct outline *outline)
{
    struct names declared = { 0 };
    for (int i = 0; i < outline->count; ++i) {
        struct declaration *it = &outline->declarations[i];
        if (it->name && !it->body.end && it->spaces & SPACE_DEVICE)
            names_set(&declared, &outline->source, it->name, true);
        else if (it->name && it->body.end && !it->spaces && !it->is_nested
                 && token_is_users(&outline->source, it->name)
                 && names_get(&declared, &outline->source, it->name))
            it->spaces = SPACE_HOST | SPACE_DEVICE;
    }
    names_free(&declared);
}

void outline_read(struct outline *outline)
{
    const struct source *source = &outline->source;
    // Never null, so that an empty outline has an end to compute.
    outline->declarations = allocate_one_more(NULL, 0, sizeof *outline->declarations);
    struct head head = { .first = 1 };
    int class_end = 0; // of the outermost class
    int namespace_end = 0;
    int scope = add_scope(outline, (struct scope){ .end = source->end });
    for (int i = 1, next; i < source->end; i = next) {
        next = token_in(source, i, " ( [ { ") ? syntax_next(source, i) : i + 1;
        note(source, &head, i);
        while (i >= outline->scopes[scope].end)
            scope = outline->scopes[scope].parent;
        struct declaration found = { .head = { head.first, i },
                                     .spaces = head.spaces,
                                     .scope = scope,
                                     .outer_namespace = i < namespace_end ? namespace_end : 0,
                                     .is_nested = i < class_end };
        if (token_is(source, i, "{") && next > i + 1) {
            if (opens_requirements(source, &head, i))
                continue;
            if (opens_namespace(source, &head, i)) {
                namespace_end = head.is_namespace && next > namespace_end ? next : namespace_end;
                scope = add_scope(outline,
                                  (struct scope){ syntax_scope_name(source, found.head), scope,
                                                  next, false });
                next = i + 1;
            } else if (opens_function(source, &head, i)) {
                found.body = (struct span){ i, next };
            } else if (opens_class(source, &head, i)) {
                class_end = next > class_end ? next : class_end;
                scope = add_scope(
                        outline,
                        (struct scope){ syntax_scope_name(source, found.head), scope, next, true });
                next = i + 1;
            } else {
                continue;
            }
        } else if (!token_in(source, i, " ; } ")) {
            continue;
        }
        found.name = function_name(source, found.head);
        if (head.first < i)
            add(outline, found);
        if (head.first < i && runs_on_host(&found))
            add_local(outline, found.body, scope);
        head = (struct head){ .first = next };
    }
    inherit_spaces(outline);
}

void outline_free(struct outline *outline)
{
    free(outline->declarations);
    free(outline->scopes);
}

const struct declaration *next_device_function(const struct outline *outline,
                                               const struct declaration *last)
{
    for (const struct declaration *it = last ? last + 1 : outline->declarations;
         it < outline->declarations + outline->count; ++it) {
        if (it->body.end && runs_on_device(it) && (!last || it->body.first >= last->body.end))
            return it;
    }
    return NULL;
}
