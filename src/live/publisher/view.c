// Two views are compared token by token. These differences do not count:
//
// - a number that __LINE__ gave
// - a function that only device code can call, and a function or constant that only it uses
// - perhaps the body of a function, which the caller is left to find out
#include "view.h"
#include "device_code.h"

#include "base/file.h"
#include "os.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// How far a use of __LINE__ can be from the line that its statement is put on.
enum { LongestStatement = 40 };

typedef struct
{
    const View *running, *edited;
    Words shared;
} Comparison;

void view_add_source(View *view, const char *path)
{
    text_append(&view->sources, path, strlen(path) + 1);
    const char *text = text_read_document(path);
    text_append(&view->sources, text, strlen(text) + 1);
}

static const char *next_string(const char *string)
{
    return string + strlen(string) + 1;
}

Words view_paths(const View *view)
{
    Words paths = { 0 };
    const Text all = view->sources;
    for (const char *at = all.data; at < all.data + all.size; at = next_string(next_string(at)))
        words_add(&paths, at);
    return paths;
}

const char *view_source(const View *view, const char *path)
{
    const Words paths = view_paths(view);
    path = os_real_path(path);
    for (size_t i = 0; i < paths.count; i++) {
        if (equal(paths.word[i], path))
            return next_string(paths.word[i]);
    }
    return "";
}

static bool is_shared(const Comparison *comparison, const Token *token)
{
    return comparison->shared.count > 0
            && words_contain(comparison->shared, os_real_path(token->file));
}

// The lines of a source, of which those that are not part of a #define are empty.
static Words definitions_in(const char *source)
{
    const Words lines = words_lines(source);
    bool continues = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *rest = after(lines.word[i] + strspn(lines.word[i], BLANKS), "#");
        if (!continues && !(rest && starts_with(rest + strspn(rest, BLANKS), "define")))
            lines.word[i] = "";
        continues = ends_with(lines.word[i], "\\");
    }
    return lines;
}

// A macro leaves no trace in this source's host text if only a C++ source uses it.
static const char *changed_shared_macro(const Comparison *comparison)
{
    for (size_t i = 0; i < comparison->shared.count; i++) {
        const char *path = comparison->shared.word[i];
        const char *before = view_source(comparison->running, path);
        const char *now = view_source(comparison->edited, path);
        if (!*before || !*now || equal(before, now))
            continue;
        const Words old = definitions_in(before), new = definitions_in(now);
        for (size_t j = 0; j < old.count; j++) {
            if (*old.word[j] && !words_contain(new, old.word[j]))
                return format("%s:%zu", path, j < new.count ? j + 1 : new.count);
        }
    }
    return NULL;
}

static bool spells_number(const char *text, unsigned long number)
{
    while (*(text += strcspn(text, DIGITS))) {
        if (strtoul(text, (char **)&text, 10) == number)
            return true;
    }
    return false;
}

static const char *line_of(const View *view, const Token *token)
{
    const Words lines = words_lines(view_source(view, token->file));
    return token->line - 1 < lines.count ? lines.word[token->line - 1] : "";
}

// Whether a macro that the other view lacks has the number.
static bool is_in_edited_macro(const View *view, const View *other, unsigned long number)
{
    const Words paths = view_paths(view);
    for (size_t i = 0; i < paths.count; i++) {
        const char *source = next_string(paths.word[i]),
                   *theirs = view_source(other, paths.word[i]);
        const Words own = definitions_in(equal(source, theirs) ? "" : source);
        for (size_t j = 0; j < own.count; j++) {
            if (spells_number(own.word[j], number)
                && !words_contain(words_lines(theirs), own.word[j]))
                return true;
        }
    }
    return false;
}

// A number may also have been edited by just as much as its line has moved.
static bool is_edited_number(const Comparison *it, const Token *old, const Token *new,
                             unsigned long was, unsigned long is)
{
    const char *before = line_of(it->running, old), *now = line_of(it->edited, new);
    return (!equal(before, now) && spells_number(before, was) && spells_number(now, is))
            || (is_in_edited_macro(it->running, it->edited, was)
                && is_in_edited_macro(it->edited, it->running, is));
}

// __LINE__ may also have been pasted into a name, or made into a string.
static bool differ_by_line(const Comparison *comparison, const Token *old, const Token *new)
{
    const char *a = old->text, *b = new->text;
    while (a < old->text + old->size && b < new->text + new->size) {
        if (!isdigit((unsigned char)*a) || !isdigit((unsigned char)*b)) {
            if (*a++ != *b++)
                return false;
            continue;
        }
        const char *first = a, *second = b;
        const unsigned long was = strtoul(a, (char **)&a, 10), is = strtoul(b, (char **)&b, 10);
        if (a - first == b - second && memcmp(first, second, (size_t)(a - first)) == 0)
            continue;
        if (is == was || is - was != (unsigned long)new->line - old->line
            || labs((long)is - (long)new->line) > LongestStatement
            || is_edited_number(comparison, old, new, was, is))
            return false;
    }
    return a == old->text + old->size && b == new->text + new->size;
}

static bool is_same(const Comparison *comparison, const Token *old, const Token *new)
{
    return tokens_equal(old, new) || differ_by_line(comparison, old, new);
}

static bool ends_declaration(const Token *token)
{
    return strchr(";{}#", *token->text)
            || (token_is(token, ":") && token_is_any(token - 1, "public protected private"));
}

static const Token *end_of_declarator(const Token *token)
{
    while (token->size && !strchr(";{}", *token->text))
        token++;
    return token;
}

// cudafe++ marks its declaration as unused, and gives it a body that defines "volatile ___".
static const Token *after_device_function(const Token *start)
{
    const Token *body = end_of_declarator(start);
    if (body == start || tokens_have_any(start, body, "virtual override final ~ __host__")
        || *start->text == '#')
        return NULL;
    if (token_is(body, ";")) {
        const bool is_prototype = token_is(body - 1, ")") && !tokens_have_any(start, body, "=");
        return is_prototype && tokens_have_any(start, body, "unused __device__") ? body + 1 : NULL;
    }
    const Token *end = token_is(body, "{") ? token_closing(body) : body;
    return end->size && end - body > 3 && tokens_have_any(body + 3, body + 5, "___") ? end + 1
                                                                                     : NULL;
}

static bool is_named_later(const Token *name, const Token *later)
{
    while (later->size && !tokens_equal(later, name))
        later++;
    return later->size > 0;
}

// One outside classes that no other source can call, and whose name host code does not have.
static const Token *after_unnamed_function(const View *view, const Token *start)
{
    const Token *body = end_of_declarator(start);
    if (body == start || !token_is(body, "{") || !token_is(body - 1, ")")
        || !tokens_have_any(start, body, "static inline constexpr template")
        || tokens_have_any(start, body, "operator constructor destructor used struct"))
        return NULL;
    const Token *name = start;
    while (name < body && !(token_is(name + 1, "(") && token_closing(name + 1) == body - 1))
        name++;
    const Token *end = token_closing(body);
    if (name == body || name == start || !isalpha((unsigned char)*name->text)
        || token_is(name - 1, ":") || !end->size || is_named_later(name, end)
        || token_find_word(view->host.data, name) < start->text)
        return NULL;
    return end + 1;
}

static bool is_declared_extern(const View *view, const Token *name)
{
    const char *word = between(name->text, name->text + name->size);
    for (const char *at = view->host.data; (at = strstr(at + 1, word)) && at < name->text;) {
        const char *line = memrchr(view->host.data, '\n', (size_t)(at - view->host.data));
        if (!isalnum((unsigned char)at[-1]) && at[name->size] == ';' && line
            && memmem(line, (size_t)(at - line), "extern const", strlen("extern const")))
            return true;
    }
    return false;
}

// In a class, one that is merely const is a member of each object.
static const Token *after_unused_constant(const Comparison *comparison, const View *view,
                                          const Token *start, bool is_in_class)
{
    const Token *name = start;
    while (token_is_any(name,
                        "const constexpr static unsigned signed auto bool char short int "
                        "long float double size_t"))
        name++;
    const bool is_constexpr = tokens_have_any(start, name, "constexpr");
    if (!name->size || !token_is_any(name + 1, "= { [") || is_shared(comparison, start)
        || !(is_constexpr || (!is_in_class && tokens_have_any(start, name, "const"))))
        return NULL;
    const Token *end = name + 1;
    while (end->size && !strchr(";,", *end->text)) {
        const bool is_call = *end->text == '(' && isalpha((unsigned char)*end[-1].text);
        if (is_call && !is_constexpr)
            return NULL;
        end = strchr("({", *end->text) ? token_closing(end) : end + 1;
    }
    return token_is(end, ";") && !is_named_later(name, end) && !is_declared_extern(view, name)
            ? end + 1
            : NULL;
}

static const Token *after_device_only(const Comparison *comparison, const View *view,
                                      const Token *start, bool is_in_class)
{
    if (!start->size)
        return NULL;
    const Token *end = after_device_function(start);
    if (!end && !is_in_class && !is_shared(comparison, start))
        end = after_unnamed_function(view, start);
    return end ? end : after_unused_constant(comparison, view, start, is_in_class);
}

static bool opens_function(const Token *head, const Token *brace)
{
    const Token *last = brace - 1;
    while (last > head && token_is_any(last, "const volatile noexcept override final &"))
        last--;
    return last > head && token_is(last, ")");
}

// The two sides of a declaration that starts alike.
typedef struct
{
    const Token *old, *new;
} Pair;

// Goes past the next semicolon or brace, or stops at a difference.
static bool match_head(const Comparison *comparison, Pair *at)
{
    while (is_same(comparison, at->old, at->new)) {
        if (!at->new->size)
            return true;
        at->old++;
        if (ends_declaration(at->new ++))
            return true;
    }
    return false;
}

static bool is_device_only(const Comparison *comparison, Pair head)
{
    return after_device_only(comparison, comparison->running, head.old, false)
            && after_device_only(comparison, comparison->edited, head.new, false);
}

static const char *place_of(const Token *token)
{
    return format("%s:%u", token->file, token->line);
}

static Difference compare_tokens(const Comparison *comparison, Pair at)
{
    Difference difference = { 0 };
    const char *copied = comparison->edited->host.data;
    // How many braces are open that are not a namespace's.
    size_t depth = 0;
    while (at.old->size || at.new->size) {
        const Pair head = at;
        if (!match_head(comparison, &at)) {
            const Token *old = after_device_only(comparison, comparison->running, head.old, depth);
            const Token *new = after_device_only(comparison, comparison->edited, head.new, depth);
            if (!old && !new)
                return (Difference){ .place = place_of(at.new->size ? at.new : at.new - 1) };
            at = (Pair){ old ? old : head.old, new ? new : head.new };
            continue;
        }
        const Token *brace = at.new - 1;
        if (token_is(brace, "{"))
            depth += depth > 0 || !tokens_have_any(head.new, brace, "namespace");
        depth -= depth > 0 && token_is(brace, "}");
        if (!token_is(brace, "{") || !opens_function(head.new, brace))
            continue;
        const Pair end = { token_closing(at.old - 1), token_closing(brace) };
        while (at.new < end.new &&at.old < end.old && is_same(comparison, at.old, at.new))
            at = (Pair){ at.old + 1, at.new + 1 };
        const bool is_edited = at.new != end.new || at.old != end.old;
        if (is_edited && !(depth == 1 && is_device_only(comparison, head))) {
            // The compiler itself may have run it, or taken a type from it.
            if (tokens_have_any(head.new, brace, "constexpr consteval auto")
                || is_shared(comparison, brace))
                return (Difference){ .place = place_of(at.new) };
            text_append(&difference.marked, copied, (size_t)(brace->text + 1 - copied));
            text_add(&difference.marked,
                     format("__asm__(\".ascii \\\"" VIEW_MARK "%s\\\"\");", place_of(at.new)));
            copied = brace->text + 1;
            difference.place = difference.place ? difference.place : place_of(at.new);
        }
        at = end;
    }
    if (difference.place)
        text_add(&difference.marked, copied);
    return difference;
}

static const Token *host_tokens(const View *view, size_t start)
{
    const Tokens tokens = tokens_read(view->host.data + start);
    return view->has_device_code ? without_device_code(tokens, view).token : tokens.token;
}

Difference view_compare(const View *running, const View *edited, Words shared)
{
    const Comparison comparison = { running, edited, shared };
    const char *macro = changed_shared_macro(&comparison);
    if (macro || text_equal(running->host, edited->host))
        return (Difference){ .place = macro };
    const size_t start = tokens_common_start(running->host, edited->host);
    return compare_tokens(&comparison,
                          (Pair){ host_tokens(running, start), host_tokens(edited, start) });
}
