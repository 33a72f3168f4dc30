// Reads statements one level deep, and the variables of a declaration.

#include "statements.h"

enum { DEEPEST = 500 };

static struct statement read_statement(const struct source *source, struct span rest, int depth);

static struct statement unreadable(struct span rest)
{
    return (struct statement){ .kind = STATEMENT_UNREADABLE, .whole = rest };
}

static bool is_paired(const struct source *source, int token, const char *opener, int end)
{
    return token < end && token_is(source, token, opener) && source->tokens[token].partner > token
            && source->tokens[token].partner < end;
}

// Reads a statement that is part of another, which it extends.
static struct span read_part(const struct source *source, struct statement *outer, struct span rest,
                             int depth)
{
    struct statement part = read_statement(source, rest, depth + 1);
    while (part.kind == STATEMENT_CASE)
        part = read_statement(source, (struct span){ part.whole.end, rest.end }, depth + 1);
    if (part.kind == STATEMENT_UNREADABLE)
        outer->kind = STATEMENT_UNREADABLE;
    outer->whole.end = part.whole.end;
    return (struct span){ rest.first, part.whole.end };
}

static void read_header(const struct source *source, struct statement *it, struct span header)
{
    const int first = syntax_find(source, header, " ; ");
    it->expression = header;
    if (first < header.end) {
        it->start = (struct span){ header.first, first + 1 };
        it->expression.first = first + 1;
    }
    if (!token_is(source, it->whole.first, "for"))
        return;
    const int second = syntax_find(source, it->expression, " ; ");
    if (second == header.end) {
        it->kind = STATEMENT_RANGE_FOR;
    } else {
        it->expression.end = second;
        it->step = (struct span){ second + 1, header.end };
    }
}

static struct statement read_headed(const struct source *source, struct span rest, int depth)
{
    const bool is_if = token_is(source, rest.first, "if");
    const bool is_switch = token_is(source, rest.first, "switch");
    const int opener = rest.first + 1 + token_is(source, rest.first + 1, "constexpr");
    if (!is_paired(source, opener, "(", rest.end))
        return unreadable(rest);
    struct statement it = { .kind = is_if       ? STATEMENT_IF
                                    : is_switch ? STATEMENT_SWITCH
                                                : STATEMENT_LOOP,
                            .whole = rest };
    read_header(source, &it, span_inside(source, opener));
    it.body = read_part(source, &it, (struct span){ syntax_next(source, opener), rest.end }, depth);
    if (is_if && it.body.end < rest.end && token_is(source, it.body.end, "else"))
        it.otherwise = read_part(source, &it, (struct span){ it.body.end + 1, rest.end }, depth);
    return it;
}

static struct statement read_do(const struct source *source, struct span rest, int depth)
{
    struct statement it = { .kind = STATEMENT_DO, .whole = rest };
    it.body = read_part(source, &it, (struct span){ rest.first + 1, rest.end }, depth);
    if (!token_is(source, it.body.end, "while")
        || !is_paired(source, it.body.end + 1, "(", rest.end - 1))
        return unreadable(rest);
    it.expression = span_inside(source, it.body.end + 1);
    it.whole.end = it.expression.end + 2;
    return it;
}

static struct statement read_until(const struct source *source, struct span rest,
                                   enum statement_kind kind, const char *closer)
{
    const int last = syntax_find(source, rest, closer);
    if (last == rest.end)
        return unreadable(rest);
    return (struct statement){ .kind = kind,
                               .whole = { rest.first, last + 1 },
                               .expression = { rest.first + (kind == STATEMENT_JUMP), last } };
}

static struct statement read_statement(const struct source *source, struct span rest, int depth)
{
    while (is_paired(source, rest.first, "[", rest.end) && token_is(source, rest.first + 1, "[")
           && token_in(source, rest.first + 2, " likely unlikely fallthrough "))
        rest.first = syntax_next(source, rest.first);
    const int first = rest.first;
    if (span_is_empty(rest) || depth > DEEPEST || token_in(source, first, " goto try else "))
        return unreadable(rest);
    if (is_paired(source, first, "{", rest.end)) {
        return (struct statement){ .kind = STATEMENT_BLOCK,
                                   .whole = { first, syntax_next(source, first) },
                                   .body = span_inside(source, first) };
    }
    if (token_in(source, first, " if for while switch "))
        return read_headed(source, rest, depth);
    if (token_is(source, first, "do"))
        return read_do(source, rest, depth);
    if (token_in(source, first, " case default "))
        return read_until(source, rest, STATEMENT_CASE, " : ");
    if (token_in(source, first, " return break continue "))
        return read_until(source, rest, STATEMENT_JUMP, " ; ");
    if (token_is(source, first + 1, ":"))
        return unreadable(rest);
    return read_until(source, rest, STATEMENT_SIMPLE, " ; ");
}

struct statement statement_take(const struct source *source, struct span *list)
{
    const struct statement first = read_statement(source, *list, 0);
    list->first = first.whole.end;
    return first;
}

static int declarator_start(const struct source *source, struct span before_name)
{
    int i = before_name.first;
    while (i < before_name.end
           && (!token_in(source, i, " * & ( ") || syntax_opens_attribute(source, i)))
        i = syntax_next(source, i);
    return i < before_name.end ? i : before_name.end;
}

// Parentheses that follow the name itself hold arguments; those after a ')' are part of the type.
static int initialiser_start(const struct source *source, struct span from_name)
{
    for (int i = from_name.first; i < from_name.end; i = syntax_next(source, i)) {
        if (token_in(source, i, " = { ") || (token_is(source, i, "(") && i == from_name.first + 1))
            return i;
    }
    return from_name.end;
}

struct variable variable_take(const struct source *source, struct span *list,
                              const struct variable *previous)
{
    const struct span item = syntax_take_item(source, list);
    const struct declarator found = syntax_declarator(source, item, previous);
    const int first = previous ? item.first
                               : declarator_start(source, (struct span){ item.first, found.name });
    const int end = initialiser_start(source, (struct span){ found.name, item.end });
    const struct span specifiers =
            previous ? previous->specifiers : (struct span){ item.first, first };
    return (struct variable){ .specifiers = specifiers,
                              .declarator = { first, end },
                              .initialiser = { end, item.end },
                              .name = found.is_named && !found.is_pack ? found.name : 0,
                              .shape = spelled_shape(source, specifiers, first, found.name) };
}
