// The few pieces of C++ grammar that can be read without knowing which names are types.

#include "syntax.h"

static const char type_keywords[] = " void bool char char8_t char16_t char32_t wchar_t short int "
                                    "long signed unsigned float double auto __int128 ";
static const char type_operators[] = " decltype __decltype typeof __typeof __typeof__ ";
static const char qualifiers[] =
        " const volatile __restrict __restrict__ static extern inline __inline__ constexpr "
        "constinit register typename template struct class union enum __extension__ ";
static const char statement_keywords[] = " if constexpr else while do for switch return ";

bool syntax_is_specifier(const struct source *source, int token)
{
    return source->tokens[token].text[0] == '_'
            && token_in(source, token,
                        " __global__ __device__ __host__ __shared__ __constant__ __managed__ ");
}

bool syntax_opens_attribute(const struct source *source, int token)
{
    return token > 0 && token_is(source, token, "(")
            && (token_in(source, token - 1, " __attribute__ __attribute alignas __launch_bounds__ ")
                || token_in(source, token - 1, type_operators));
}

int syntax_next(const struct source *source, int token)
{
    const int partner = source->tokens[token].partner;
    return (partner > token ? partner : token) + 1;
}

int syntax_find(const struct source *source, struct span span, const char *list)
{
    int i = span.first;
    while (i < span.end && !token_in(source, i, list))
        i = syntax_next(source, i);
    return i < span.end ? i : span.end;
}

struct span syntax_take_item(const struct source *source, struct span *list)
{
    const struct span item = { list->first, syntax_find(source, *list, " , ") };
    list->first = item.end + 1;
    return item;
}

// Once a type has been seen, the next free word is the name.
struct declarator syntax_declarator(const struct source *source, struct span span, bool has_type)
{
    struct declarator found = { 0 };
    int i = span.first;
    while (i < span.end) {
        int next = syntax_next(source, i);
        if (syntax_opens_attribute(source, i + 1)) {
            has_type |= token_in(source, i, type_operators);
            next = syntax_next(source, i + 1);
        } else if (token_in(source, i, type_keywords) || token_is(source, i, "{")) {
            has_type = true;
        } else if (token_is(source, i, "...")) {
            found.is_pack = true;
        } else if (token_is(source, i, "(")) {
            if (!token_in(source, i + 1, " * & ") && !token_is(source, i + 3, "*"))
                break;
            next = i + 1;
        } else if (token_in(source, i, " = ) ")
                   || (token_is(source, i, "[") && !token_is(source, i + 1, "["))) {
            break;
        } else if (token_is_word(source, i) && !token_in(source, i, qualifiers)
                   && !syntax_is_specifier(source, i)) {
            if (token_is(source, next, "<"))
                next = syntax_next(source, next);
            if (!token_is(source, next, "::")) {
                found.is_named = has_type;
                if (found.is_named)
                    break;
                has_type = true;
            }
        }
        i = next;
    }
    found.name = i < span.end ? i : span.end;
    return found;
}

static bool is_name(const struct source *source, int token)
{
    return token_is_word(source, token) && !token_in(source, token, statement_keywords)
            && !token_in(source, token, type_keywords);
}

// Whether a postfix expression can end at this token.
static bool ends_operand(const struct source *source, int token)
{
    const int opener = source->tokens[token].partner;
    if (!opener || opener > token)
        return is_name(source, token);
    if (token_is(source, token, ")"))
        return !token_in(source, opener - 1, " if constexpr while for switch ")
                && !token_is(source, opener + 1, "void");
    return !token_is(source, token, "}");
}

int syntax_postfix_start(const struct source *source, struct span span)
{
    int start = span.end;
    while (start > span.first && ends_operand(source, start - 1)) {
        const int opener = source->tokens[start - 1].partner;
        if (opener) {
            if (opener < span.first)
                break;
            start = opener;
            continue;
        }
        --start;
        if (start > span.first && token_is(source, start - 1, "template"))
            --start;
        if (start == span.first || !token_in(source, start - 1, " :: . -> "))
            break;
        --start;
    }
    return start;
}

struct span syntax_scope_name(const struct source *source, struct span head)
{
    int first = syntax_find(source, head, " namespace class struct union enum ") + 1;
    while (first < head.end
           && (token_is(source, first, "[") || syntax_opens_attribute(source, first + 1)))
        first = syntax_next(source, first + token_is_word(source, first));
    int end = first;
    while (end < head.end && (token_is_word(source, end) || token_is(source, end, "::"))
           && !token_is(source, end, "final") && !syntax_opens_attribute(source, end + 1))
        ++end;
    return (struct span){ first, end };
}

bool syntax_has(const struct source *source, struct span span, const char *list)
{
    return syntax_find(source, span, list) < span.end;
}

int syntax_after_name(const struct source *source, int name)
{
    return token_is(source, name + 1, "<") ? syntax_next(source, name + 1) : name + 1;
}

bool syntax_follows_type(const struct source *source, int token)
{
    return (token_is_word(source, token - 1) && !token_in(source, token - 1, statement_keywords)
            && !token_in(source, token - 1, " sizeof case throw "))
            || (token_is(source, token - 1, ">") && source->tokens[token - 1].partner);
}

bool syntax_opens_lambda(const struct source *source, int brace)
{
    enum { LONGEST_HEAD = 16 };
    for (int i = brace - 1, left = LONGEST_HEAD; i > 0 && left; --i, --left) {
        const int opener = source->tokens[i].partner;
        if (token_is(source, i, "]") || token_in(source, i, " struct class union "))
            return true;
        if (token_in(source, i, " ; { } = , ( ") || token_in(source, i, statement_keywords))
            return false;
        i = opener && opener < i ? opener : i;
    }
    return false;
}
