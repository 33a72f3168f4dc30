// A block runs on one worker thread, so a __shared__ variable becomes a thread's reference to
// memory from the runtime. Its declaration is kept, inside a struct, to tell the type:
//
//   struct __cuemu_shared_tile { float tile[16]; };
//   static thread_local auto &tile = ::cuemu::shared<...>("tile");

#include "rewrite.h"

#include "edit.h"
#include "names.h"
#include "syntax.h"

enum { RECENT_COUNT = 16 };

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

static void bind_static(struct source *source, int name, int holder, int semicolon)
{
    edit_after(source, semicolon,
               " static thread_local auto &%t __attribute__((unused)) = ::cuemu::shared<"
               " __cuemu_shared_%t, decltype(__cuemu_shared_%t::%t)>(\"%t\");",
               name, holder, holder, name, name);
}

// A type that the declaration defines is named outside the holder too.
static void open_holder(struct source *source, struct span span, int holder)
{
    const int brace = syntax_find(source, (struct span){ span.first, holder }, " { ");
    const struct span type = syntax_scope_name(source, (struct span){ span.first, brace });
    edit_before(source, span.first, "struct __cuemu_shared_%t { ", holder);
    edit_after(source, span.end, " };");
    if (brace < holder && type.first < type.end) {
        edit_after(source, span.end,
                   " typedef __attribute__((unused)) typename __cuemu_shared_%t::%r %r;", holder,
                   type, type);
    }
}

// The members of an anonymous union are names for one variable, which goes by the first of them.
static void bind_union(struct source *source, struct span span)
{
    int holder = 0;
    struct span members = { source->tokens[span.end - 1].partner + 1, span.end - 1 };
    while (members.first < members.end) {
        struct span list = { members.first, syntax_find(source, members, " ; ") };
        members.first = list.end + 1;
        for (bool has_type = false; list.first < list.end; has_type = true) {
            const int name =
                    syntax_declarator(source, syntax_take_item(source, &list), has_type).name;
            if (!holder) {
                open_holder(source, span, holder = name);
                edit_after(source, span.end,
                           " static thread_local auto &__cuemu_union_%t = ::cuemu::shared<"
                           " __cuemu_shared_%t, __cuemu_shared_%t>(\"%t\");",
                           name, name, name, name);
            }
            edit_after(
                    source, span.end,
                    " static thread_local auto &%t __attribute__((unused)) = __cuemu_union_%t.%t;",
                    name, holder, name);
        }
    }
}

static bool is_anonymous_union(const struct source *source, struct span span)
{
    const int opener = source->tokens[span.end - 1].partner;
    return token_is(source, span.end - 1, "}") && opener > span.first
            && token_is(source, opener - 1, "union");
}

// The scope is the function's body, or empty.
static void rewrite_declaration(struct source *source, struct span span, struct span scope,
                                struct names *ends)
{
    const bool is_dynamic = syntax_has(source, span, " extern ");
    for (int i = span.first; i < span.end; i = syntax_next(source, i)) {
        if (token_in(source, i, " static extern "))
            edit_remove(source, (struct span){ i, i + 1 });
        else if (is_dynamic && token_in(source, i, " alignas __attribute__ "))
            edit_remove(source, (struct span){ i, syntax_next(source, i + 1) });
    }
    if (is_anonymous_union(source, span)) {
        bind_union(source, span);
        return;
    }
    int holder = 0;
    for (struct span list = span; list.first < list.end;) {
        const struct span item = syntax_take_item(source, &list);
        const struct declarator variable = syntax_declarator(source, item, holder);
        if (!variable.is_named || syntax_has(source, item, " = ")) {
            source_fail(source, item.first,
                        "a __shared__ variable needs a name and no initialiser");
            return;
        }
        if (!holder && is_dynamic)
            edit_before(source, span.first, "typedef ");
        else if (!holder)
            open_holder(source, span, variable.name);
        holder = holder ? holder : variable.name;
        if (is_dynamic)
            bind_dynamic(source, variable.name, span.end);
        else
            bind_static(source, variable.name, holder, span.end);
        names_set(ends, source, variable.name, scope.end ? scope.end : source->end);
    }
}

// An extern declaration may be repeated, but the reference that it becomes may not.
static void remove_repeated(struct outline *outline)
{
    struct source *source = &outline->source;
    const struct declaration *recent[RECENT_COUNT] = { NULL };
    int count = 0;
    for (int number = 0; number < outline->count; ++number) {
        const struct declaration *it = &outline->declarations[number];
        if (!(it->spaces & SPACE_SHARED) || it->is_nested
            || !syntax_has(source, it->head, " extern "))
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

void rewrite_shared(struct outline *outline)
{
    struct source *source = &outline->source;
    const struct declaration *around = outline->declarations;
    const struct declaration *last = around + outline->count;
    struct names ends = { 0 }; // of the scopes of the variables
    int done = 1;
    remove_repeated(outline);
    for (int i = 1; i < source->end; ++i) {
        if (source->tokens[i].is_removed)
            continue;
        if (token_is(source, i, "decltype") && source->tokens[i + 1].partner == i + 3
            && names_get(&ends, source, i + 2) > i) {
            edit_before(source, i, "::cuemu::unreferenced<");
            edit_after(source, i + 3, ">");
        } else if (token_is(source, i, "__shared__")) {
            while (around < last && around->body.end <= i)
                ++around;
            const bool is_local = around < last && around->body.first < i;
            const struct span scope = is_local ? around->body : (struct span){ 0, 0 };
            const int start = declaration_start(source, (struct span){ done, i });
            i = syntax_find(source, (struct span){ i, is_local ? scope.end : source->end }, " ; ");
            rewrite_declaration(source, (struct span){ start, i }, scope, &ends);
            done = i + 1;
        }
    }
    names_free(&ends);
}
