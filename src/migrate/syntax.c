// As in qmake, # starts a comment even between quotes, and a line that holds only a comment does
// not end a statement that a backslash has continued.
#include "syntax.h"

#include <string.h>

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t\r");
}

static bool ends_line(char c)
{
    return c == '\0' || c == '\n' || c == '#';
}

// Where the statement goes on if a continuing backslash stands here, or else null.
static const char *continuation(const char *at)
{
    if (*at != '\\' || !ends_line(*skip_blanks(at + 1)))
        return NULL;
    do
        at = skip_blanks(next_line(at));
    while (*at == '#');
    return at;
}

// Reads up to one of the stops outside quotes and brackets, or to the end of the statement's lines.
static const char *scan(const char *at, const char *stops, Text *text)
{
    char quote = 0;
    bool in_shell_quotes = false;
    int parentheses = 0, braces = 0;
    for (const char *start = at; !ends_line(*at);) {
        const bool is_bare = !quote && !in_shell_quotes && parentheses == 0;
        const char *rest = continuation(at);
        if (is_bare && braces == 0 && strchr(stops, rest ? ' ' : *at))
            break;
        if (rest) {
            text_add(text, " ");
            at = rest;
            continue;
        }
        const char previous = at > start ? at[-1] : ' ';
        size_t length = 1;
        if (*at == '\\' && strchr("\\\"'(){}", at[1]) && !continuation(at + 1)) {
            in_shell_quotes ^= at[1] == '"' && !quote && parentheses == 0;
            length = 2;
        } else if (quote) {
            quote = *at == quote ? '\0' : quote;
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else if (*at == '(' || *at == ')') {
            parentheses += *at == '(' ? 1 : -(parentheses > 0);
        } else if (*at == '{' || *at == '}') {
            braces += *at == '{' ? 1 : -(braces > 0);
        }
        // The brace of $${NAME} opens no scope.
        if (*at == '$' && at[1] == '{' && previous != '\\')
            braces++, length = 2;
        text_append(text, at, length);
        at += length;
    }
    return at;
}

static const char *trimmed(const char *string, const char *characters)
{
    string += strspn(string, characters);
    const char *end = string + strlen(string);
    while (end > string && strchr(characters, end[-1]))
        end--;
    return between(string, end);
}

// qmake takes the quotes off "-a -b", so the shell sees two words.
static bool holds_several_options(const char *start, const char *end)
{
    const char *text = between(start, end);
    return *text == '"' && strchr(text + 1, '"') == text + strlen(text) - 1 && !strchr(text, '\n')
            && (text[1] == '-' ? strchr(text, ' ') : strstr(text, " -")) && !strstr(text, " - ")
            && !matches(text, "\"-I* \"-L*");
}

static void add_value(Statement *statement, const char *start, const char *end, const char *text)
{
    if (!holds_several_options(start, end)) {
        APPEND(statement->values, statement->value_count) =
                (Value){ .text = text, .start = start, .end = end };
        return;
    }
    for (start++; *(start = skip_blanks(start)) != '"' && start < end;) {
        Text part = { 0 };
        const char *part_end = scan(start, " \t\"", &part);
        if (part_end == start || part_end >= end)
            part_end = end - 1;
        add_value(statement, start, part_end, between(start, part_end));
        start = part_end;
    }
}

static const char *parse_values(Statement *statement, const char *at)
{
    statement->operator_end = statement->end = at;
    while (!ends_line(*(at = skip_blanks(at))) && *at != '}') {
        if (continuation(at)) {
            statement->end = at + 1;
            at = continuation(at);
            continue;
        }
        Text text = { 0 };
        statement->end = scan(at, " \t\r}", &text);
        // A quote that is never closed runs to the end of the line.
        while (statement->end[-1] == '\r')
            statement->end--;
        add_value(statement, at, statement->end, trimmed(text_string(text), "\r"));
        at = statement->end;
    }
    return at;
}

static const char *parse_sequence(Document *document, Statement *parent, const char *at,
                                  Statement **first);

static const char *parse_statement(Statement *statement, const char *at)
{
    Text condition = text_of(""), last = text_of("");
    statement->start = statement->body = at;
    while (*(at = scan(at, ":={}", &last)) == ':') {
        text_add(&condition, format("%s:", last.data));
        last = text_of("");
        at = skip_blanks(at + 1);
        statement->body = at = continuation(at) ? continuation(at) : at;
    }

    if (*at == '{') {
        statement->kind = Scope;
        text_add(&condition, last.data);
        statement->body = at;
        at = parse_sequence(statement->document, statement, at + 1, &statement->first_child);
        if (*at != '}')
            fail("%s: this scope is never closed",
                 document_place(statement->document, statement->start));
        statement->end = ++at;
    } else if (*at == '=') {
        statement->kind = Assignment;
        statement->operation = last.size > 0 && strchr("+*-~", at[-1]) ? at[-1] : '=';
        statement->name = trimmed(last.data, BLANKS "+*-~");
        at = parse_values(statement, at + 1);
    } else {
        statement->kind = Call;
        statement->name = trimmed(between(last.data, last.data + strcspn(last.data, "(")), BLANKS);
        for (statement->end = at; statement->end > statement->body;) {
            if (!strchr(BLANKS, statement->end[-1]))
                break;
            statement->end--;
        }
    }
    statement->condition = trimmed(condition.data, BLANKS ":");
    return at;
}

// Reads up to a closing brace or the end of the file.
static const char *parse_sequence(Document *document, Statement *parent, const char *at,
                                  Statement **first)
{
    for (Statement *previous = NULL; *(at += strspn(at, BLANKS)) && *at != '}';) {
        if (*at == '#' || continuation(at)) {
            at = next_line(at);
            continue;
        }
        Statement *statement = resize(NULL, sizeof *statement);
        *statement = (Statement){
            .document = document, .parent = parent, .previous = previous, .name = ""
        };
        *(previous ? &previous->next : first) = statement;
        previous = statement;
        at = parse_statement(statement, at);
    }
    return at;
}

Statement *parse_statements(Document *document)
{
    const char *after_mark = after(document->text, BYTE_ORDER_MARK);
    Statement *first = NULL;
    const char *end =
            parse_sequence(document, NULL, after_mark ? after_mark : document->text, &first);
    if (*end)
        fail("%s: this brace closes no scope", document_place(document, end));
    return first;
}

Statement *following(Statement *statement)
{
    if (statement->first_child)
        return statement->first_child;
    while (statement && !statement->next)
        statement = statement->parent;
    return statement ? statement->next : NULL;
}

bool is_else(const Statement *statement)
{
    return statement && starts_with(statement->condition, "else")
            && !is_name_character(statement->condition[strlen("else")]);
}

bool adds_values(const Statement *statement)
{
    return statement->kind == Assignment && strchr("=+*", statement->operation);
}

const char *take_name(const char **at, const char *end)
{
    for (const char *const first = *at; *at < end;) {
        const char *start = *at;
        while (*at < end && (is_name_character(**at) || (**at == '.' && *at > start)))
            ++*at;
        if (*at == start) {
            ++*at;
            continue;
        }
        // QMAKE_EXTRA_VARIABLES passes NAME to make as EXPORT_NAME.
        if (start < first + 2 || !starts_with(start - 2, "$("))
            return between(start, *at);
        if (starts_with(start, "EXPORT_"))
            return between(start + strlen("EXPORT_"), *at);
    }
    return NULL;
}
