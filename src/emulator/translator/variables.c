// A block runs on one worker thread, so a __shared__ variable becomes a thread's reference to
// memory from the runtime. Its declaration is kept, inside a struct, to tell the type:
//
//   struct __cuemu_shared_tile { float tile[16]; };
//   static thread_local auto &tile = ::cuemu::shared<...>("tile");
//
// A __device__, __constant__ or __managed__ variable stays a global one, and is registered.

#include "rewrite.h"

#include "edit.h"
#include "syntax.h"

enum { RECENT_COUNT = 16 };

static bool has(const struct source *source, struct span span, const char *list)
{
    return syntax_find(source, span, list) < span.end;
}

// Walks back from __shared__ over the rest of the specifiers.
static int declaration_start(const struct source *source, struct span before)
{
    int start = before.end;
    while (start > before.first) {
        const int opener = source->tokens[start - 1].partner;
        if (token_is_word(source, start - 1) || token_in(source, start - 1, " :: * "))
            --start;
        else if (opener >= before.first && opener < start - 1
                 && (syntax_opens_attribute(source, opener) || token_in(source, opener, " < [ ")))
            start = opener;
        else
            break;
    }
    return start;
}

// Each name of an extern declaration becomes a typedef, as a struct cannot hold an open array.
static void bind_dynamic(struct source *source, int name, int semicolon)
{
    edit_before(source, name, "__cuemu_shared_");
    edit_after(source, semicolon,
               " static thread_local auto &%t __attribute__((unused))"
               " = ::cuemu::dynamic_shared<__cuemu_shared_%t>();",
               name, name);
}

static void bind_static(struct source *source, int name, int holder, int semicolon,
                        bool is_in_kernel)
{
    edit_after(source, semicolon,
               " static thread_local auto &%t __attribute__((unused)) = ::cuemu::shared<%s,"
               " __cuemu_shared_%t, decltype(__cuemu_shared_%t::%t)>(\"%t\");",
               name, is_in_kernel ? "__cuemu_kernel" : "void", holder, holder, name, name);
}

static void rewrite_shared_declaration(struct source *source, struct span span, bool is_in_kernel)
{
    const bool is_dynamic = has(source, span, " extern ");
    for (int i = span.first; i < span.end; i = syntax_next(source, i)) {
        if (token_in(source, i, " static extern "))
            edit_remove(source, (struct span){ i, i + 1 });
        else if (is_dynamic && token_in(source, i, " alignas __attribute__ "))
            edit_remove(source, (struct span){ i, syntax_next(source, i + 1) });
    }
    int holder = 0;
    for (struct span list = span; list.first < list.end;) {
        const struct span item = syntax_take_item(source, &list);
        const struct declarator variable = syntax_declarator(source, item, holder);
        if (!variable.is_named || has(source, item, " = ")) {
            source_fail(source, item.first,
                        "a __shared__ variable needs a name and no initialiser");
            return;
        }
        if (!holder) {
            holder = variable.name;
            edit_before(source, span.first, is_dynamic ? "typedef " : "struct __cuemu_shared_%t { ",
                        holder);
            edit_after(source, span.end, is_dynamic ? "" : " };");
        }
        if (is_dynamic)
            bind_dynamic(source, variable.name, span.end);
        else
            bind_static(source, variable.name, holder, span.end, is_in_kernel);
    }
}

void rewrite_shared(struct source *source, struct span span, bool is_in_kernel)
{
    for (int i = span.first; i < span.end; ++i) {
        if (!token_is(source, i, "__shared__") || source->tokens[i].is_removed)
            continue;
        const int start = declaration_start(source, (struct span){ span.first, i });
        i = syntax_find(source, (struct span){ i, span.end }, " ; ");
        rewrite_shared_declaration(source, (struct span){ start, i }, is_in_kernel);
        span.first = i + 1;
    }
}

// An extern declaration may be repeated, but the reference that it becomes may not.
void remove_repeated_shared(struct outline *outline)
{
    struct source *source = &outline->source;
    const struct declaration *recent[RECENT_COUNT] = { NULL };
    int count = 0;
    for (int number = 0; number < outline->count; ++number) {
        const struct declaration *it = &outline->declarations[number];
        if (!(it->spaces & SPACE_SHARED) || it->is_nested || !has(source, it->head, " extern "))
            continue;
        bool is_repeated = false;
        for (int i = 0; i < RECENT_COUNT && recent[i]; ++i) {
            is_repeated |= recent[i]->outer_namespace == it->outer_namespace
                    && !span_difference(source, it->head, source, recent[i]->head);
        }
        if (is_repeated)
            edit_remove(source, (struct span){ it->head.first, it->head.end + 1 });
        else
            recent[count++ % RECENT_COUNT] = it;
    }
}

static bool is_function(const struct source *source, struct declarator declarator)
{
    return !declarator.is_named || token_is(source, declarator.name, "operator")
            || (token_is(source, declarator.name + 1, "(")
                && source->tokens[declarator.name + 2].kind != TOKEN_LITERAL);
}

static bool is_symbol(const struct source *source, const struct declaration *declaration)
{
    return declaration->spaces == SPACE_DEVICE && !declaration->is_nested
            && token_is(source, declaration->head.end, ";")
            && !has(source, declaration->head, " template typedef operator ")
            && !is_function(source, syntax_declarator(source, declaration->head, false));
}

static void register_symbols(struct source *source, struct span span)
{
    const char *is_managed = has(source, span, " __managed__ ") ? "true" : "false";
    for (struct span list = span; list.first < list.end;) {
        const struct span item = syntax_take_item(source, &list);
        const struct declarator variable = syntax_declarator(source, item, item.first > span.first);
        if (is_function(source, variable))
            return;
        const int end = variable.name + 1;
        const struct span name = { syntax_postfix_start(source, (struct span){ item.first, end }),
                                   end };
        edit_after(source, span.end,
                   " static const ::cuemu::symbol __cuemu_symbol_%d(%r, \"%t\", %s);",
                   variable.name, name, variable.name, is_managed);
    }
}

// Without separable compilation each file has its own variable of a name, as if it were static.
// One that was declared extern cannot be made so.
void rewrite_symbols(struct outline *outline, bool is_separable)
{
    struct source *source = &outline->source;
    bool may_be_static = !is_separable;
    for (int i = 0; i < outline->count; ++i) {
        const struct span head = outline->declarations[i].head;
        if (!is_symbol(source, &outline->declarations[i]))
            continue;
        const bool is_extern = has(source, head, " extern ");
        may_be_static &= !is_extern;
        if (!is_extern || has(source, head, " = "))
            register_symbols(source, head);
        if (may_be_static && !has(source, head, " static inline ")) {
            edit_before(source, syntax_find(source, head, " __device__ __constant__ __managed__ "),
                        "static ");
        }
    }
}
