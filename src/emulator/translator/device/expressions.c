// Where expressions begin and end, as far as tokens alone can tell.

#include "expressions.h"

#include "syntax.h"

// Longer ones are passed over, which keeps the work linear in the text.
enum { LONGEST = 2000 };

static const struct span none = { 0, 0 };

static bool ends_operand(const struct source *source, int token)
{
    return source->tokens[token].kind == TOKEN_LITERAL || token_in(source, token, " ) ] ")
            || (token_is_word(source, token) && !token_in(source, token, " return case else do "));
}

bool expression_is_binary(const struct source *source, int token)
{
    return ends_operand(source, token - 1) && !token_is(source, token - 1, "operator");
}

bool expression_is_step(const struct source *source, int token)
{
    const struct token *it = &source->tokens[token];
    return token_in(source, token, " + - ") && tokens_equal(it, it + 1)
            && it[1].text == it->text + 1;
}

// In "f(a < b, c > d)" the angles are paired, and are no template's.
static bool hides_comma(const struct source *source, int angle)
{
    const int closer = source->tokens[angle].partner;
    return closer > angle && syntax_has(source, (struct span){ angle + 1, closer }, " , ")
            && !token_is(source, closer + 1, "::") && !token_is(source, angle - 1, "static_cast");
}

struct span expression_at(const struct source *source, int first)
{
    int end = first;
    while (end < source->end && !token_in(source, end, " , ; ) ] } ")) {
        if (end - first > LONGEST || token_is(source, end, "...")
            || (token_is(source, end, "<") && hides_comma(source, end)))
            return none;
        end = syntax_next(source, end);
    }
    return end < source->end && !token_is(source, first, "{") ? (struct span){ first, end } : none;
}

// The end of a name and of the calls, subscripts and members that follow it.
static int postfix_end(const struct source *source, int at, int limit)
{
    while (at < limit) {
        const int partner = source->tokens[at].partner;
        if (token_in(source, at, " ( [ ") && partner > at)
            at = partner + 1;
        else if (token_in(source, at, " . -> :: ") && token_is_word(source, at + 1))
            at += 2 + token_is(source, at + 1, "template");
        else if (expression_is_step(source, at))
            at += 2;
        else
            return token_in(source, at, " { . ... ") || (token_is(source, at, "<") && partner) ? 0
                                                                                               : at;
    }
    return 0;
}

static bool begins_operand(const struct source *source, int token)
{
    return token_is_word(source, token) || source->tokens[token].kind == TOKEN_LITERAL;
}

static bool is_cast(const struct source *source, int opener)
{
    const int closer = source->tokens[opener].partner;
    return begins_operand(source, closer + 1)
            || token_in(source, closer - 1, " * & int unsigned long short char float double bool ");
}

struct span expression_unary_at(const struct source *source, int first)
{
    const int limit = first + LONGEST < source->end ? first + LONGEST : source->end;
    for (int at = first; at < limit; ++at) {
        const int partner = source->tokens[at].partner;
        const bool is_group = token_is(source, at, "(") && partner > at;
        if (token_in(source, at, " - + * & ! ~ :: "))
            continue;
        if (is_group && is_cast(source, at)) {
            at = partner;
            continue;
        }
        // "(T) -x" or "(a) - x"?
        if (is_group && token_in(source, partner + 1, " - + * & ! ~ ")
            && syntax_find(source, (struct span){ at + 1, partner }, " + - / % ( [ ? . -> ")
                    == partner
            && (partner == at + 2 || !token_is_word(source, partner - 1)
                || token_is_word(source, partner - 2)))
            return none;
        if (token_in(source, at, " sizeof alignof new ")
            || !(is_group || token_is_word(source, at)))
            return none;
        const int end = postfix_end(source, is_group ? at : at + 1, limit);
        // "(T)(U) x" has no call in it.
        return end && !begins_operand(source, end) && !token_in(source, end, " ~ ! ")
                ? (struct span){ first, end }
                : none;
    }
    return none;
}

struct span expression_target_before(const struct source *source, struct span before)
{
    if (before.end - before.first > LONGEST)
        before.first = before.end - LONGEST;
    int start = syntax_postfix_start(source, before);
    if (start == before.end)
        return none;
    while (token_is(source, start - 1, "*"))
        --start;
    const int opener = token_is(source, start - 1, ")") ? source->tokens[start - 1].partner : 0;
    const bool begins_statement = token_in(source, start - 1, " ; { } : else do ")
            || (opener && token_in(source, opener - 1, " if for while "));
    return begins_statement ? (struct span){ start, before.end } : none;
}

struct span expression_callee(const struct source *source, struct span before)
{
    if (before.end - before.first > LONGEST)
        before.first = before.end - LONGEST;
    const int start = syntax_postfix_start(source, before);
    const bool is_whole = !token_in(source, start - 1, " . -> :: ~ operator typename ");
    return is_whole && start > before.first ? (struct span){ start, before.end } : none;
}
