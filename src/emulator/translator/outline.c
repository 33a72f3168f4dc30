// Cuts the text into declarations. A '{' opens a function's body if a parameter list comes before
// it, a scope to walk into if "namespace" or a class key does, and an initialiser otherwise.

#include "outline.h"

#include "allocate.h"
#include "syntax.h"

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
static void add_nested(struct outline *outline, struct span span)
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
                                      .is_nested = true });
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

void outline_read(struct outline *outline)
{
    const struct source *source = &outline->source;
    // Never null, so that an empty outline has an end to compute.
    outline->declarations = allocate_one_more(NULL, 0, sizeof *outline->declarations);
    struct head head = { .first = 1 };
    int class_end = 0; // of the outermost class
    int namespace_end = 0;
    for (int i = 1, next; i < source->end; i = next) {
        next = token_in(source, i, " ( [ { ") ? syntax_next(source, i) : i + 1;
        note(source, &head, i);
        struct declaration found = { .head = { head.first, i },
                                     .spaces = head.spaces,
                                     .outer_namespace = i < namespace_end ? namespace_end : 0,
                                     .is_nested = i < class_end };
        if (token_is(source, i, "{") && next > i + 1) {
            if (opens_namespace(source, &head, i)) {
                namespace_end = head.is_namespace && next > namespace_end ? next : namespace_end;
                next = i + 1;
            } else if (opens_function(source, &head, i)) {
                found.body = (struct span){ i, next };
            } else if (opens_class(source, &head, i)) {
                class_end = next > class_end ? next : class_end;
                next = i + 1;
            } else {
                continue;
            }
        } else if (!token_in(source, i, " ; } ")) {
            continue;
        }
        if (head.first < i)
            add(outline, found);
        if (head.first < i && !(head.spaces & ~(unsigned)SPACE_HOST))
            add_nested(outline, found.body);
        head = (struct head){ .first = next };
    }
}
