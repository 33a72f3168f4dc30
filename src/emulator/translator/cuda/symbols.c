// A __device__, __constant__ or __managed__ variable is defined in both passes, and the joiner
// keeps the device's. It learns which they are from a list of names, with a line for each:
//
//   variable space::table
//   managed total
//   constant weights
//   function Vector::length
//
// The functions are those that the device pass may expect another file to define.
// A last line, "check alignment", is for the script that runs the compiler.

#include "rewrite.h"

#include "edit.h"
#include "names.h"
#include "syntax.h"

enum { DEEPEST_SCOPE = 64 };

static void write_words(const struct source *source, struct span span, FILE *list)
{
    for (int i = span.first; i < span.end; i = syntax_next(source, i)) {
        if (!token_is(source, i, "<"))
            fwrite(source->tokens[i].text, 1, (size_t)source->tokens[i].length, list);
    }
}

// Returns whether it wrote anything.
static bool write_scope(const struct outline *outline, int number, int depth, FILE *list)
{
    if (!number || depth == DEEPEST_SCOPE)
        return false;
    const struct scope *scope = &outline->scopes[number];
    const bool has_parent = write_scope(outline, scope->parent, depth + 1, list);
    if (scope->name.first == scope->name.end)
        return has_parent;
    fputs(has_parent ? "::" : "", list);
    write_words(&outline->source, scope->name, list);
    return true;
}

static void write_line(const struct outline *outline, const char *kind, int scope, struct span name,
                       FILE *list)
{
    fprintf(list, "%s ", kind);
    if (write_scope(outline, scope, 0, list) && name.first < name.end)
        fputs("::", list);
    write_words(&outline->source, name, list);
    fputc('\n', list);
}

static bool declares_variables(const struct source *source, const struct declaration *it)
{
    return it->spaces == SPACE_DEVICE && !it->is_nested && !it->name
            && token_is(source, it->head.end, ";") && !syntax_has(source, it->head, " typedef ");
}

static struct span after_template_head(const struct source *source, struct span head)
{
    if (token_is(source, head.first, "template") && token_is(source, head.first + 1, "<"))
        head.first = syntax_next(source, head.first + 1);
    return head;
}

static bool is_definition(const struct source *source, struct span head)
{
    return !syntax_has(source, head, " extern ") || syntax_has(source, head, " = { ");
}

// Takes a declarator off a list, and returns its qualified name, or an empty span.
static struct span take_name(const struct source *source, struct span *list, bool has_type)
{
    const struct span item = syntax_take_item(source, list);
    const struct declarator variable = syntax_declarator(source, item, has_type);
    const int end = variable.name + variable.is_named;
    if (!variable.is_named)
        return (struct span){ end, end };
    return (struct span){ syntax_postfix_start(source, (struct span){ item.first, end }), end };
}

// The compiler must keep each variable, and expect the other side to change it. The toolkit's
// tables are spared that.
static void keep_definition(struct source *source, struct span head)
{
    const int specifier = syntax_find(source, head, " __device__ __constant__ __managed__ ");
    if (token_is_users(source, head.end) || !syntax_has(source, head, " = { const constexpr "))
        edit_before(source, specifier, "__attribute__((used)) ");
}

static int first_name(const struct source *source, struct span head)
{
    struct span list = after_template_head(source, head);
    return take_name(source, &list, false).end - 1;
}

// Without separable compilation each file has its own variable of a name, even one declared extern.
static void define_undefined(struct outline *outline, struct names *defined)
{
    struct source *source = &outline->source;
    for (int i = 0; i < outline->count; ++i) {
        const struct span head = outline->declarations[i].head;
        if (!declares_variables(source, &outline->declarations[i]))
            continue;
        const int name = first_name(source, head);
        const int keyword = syntax_find(source, head, " extern ");
        if (names_get(defined, source, name) || token_is(source, name + 2, "]")
            || source->tokens[keyword + 1].kind == TOKEN_LITERAL
            || syntax_has(source, head, " const template "))
            continue;
        edit_remove(source, (struct span){ keyword, keyword + 1 });
        keep_definition(source, head);
        names_set(defined, source, name, true);
    }
}

void rewrite_symbols(struct outline *outline, bool is_separable)
{
    struct source *source = &outline->source;
    struct names defined = { 0 };
    for (int i = 0; i < outline->count; ++i) {
        const struct span head = outline->declarations[i].head;
        if (!declares_variables(source, &outline->declarations[i]) || !is_definition(source, head))
            continue;
        keep_definition(source, head);
        const struct span all = after_template_head(source, head);
        for (struct span list = all; list.first < list.end;)
            names_set(&defined, source, take_name(source, &list, list.first > all.first).end - 1,
                      true);
    }
    if (!is_separable)
        define_undefined(outline, &defined);
    names_free(&defined);
}

static void list_variables(const struct outline *outline, const struct declaration *it, FILE *list)
{
    const struct source *source = &outline->source;
    const char *kind = syntax_has(source, it->head, " __managed__ ") ? "managed"
            : syntax_has(source, it->head, " __constant__ ")         ? "constant"
                                                                     : "variable";
    const struct span all = after_template_head(source, it->head);
    fputs("at ", list);
    source_write_place(source, it->head.first, list);
    fputc('\n', list);
    for (struct span rest = all; rest.first < rest.end;) {
        const struct span name = take_name(source, &rest, rest.first > all.first);
        if (name.first < name.end)
            write_line(outline, kind, it->scope, name, list);
    }
}

// A class stands for its table of virtual functions.
static void list_function(const struct outline *outline, const struct declaration *it, FILE *list)
{
    const struct source *source = &outline->source;
    const struct span before = { it->head.first, it->name };
    int scope = it->scope;
    while (syntax_has(source, before, " friend ") && outline->scopes[scope].is_class)
        scope = outline->scopes[scope].parent;
    write_line(outline, "function", scope, (struct span){ it->name, it->name + 1 }, list);
    if (outline->scopes[scope].is_class)
        write_line(outline, "function", scope, (struct span){ 0, 0 }, list);
}

void list_symbols(const struct outline *outline, bool is_separable, FILE *list)
{
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (declares_variables(&outline->source, it))
            list_variables(outline, it, list);
        else if (is_separable && it->name && it->spaces & SPACE_DEVICE
                 && token_is_users(&outline->source, it->name))
            list_function(outline, it, list);
    }
}
