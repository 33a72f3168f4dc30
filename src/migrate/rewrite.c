#include "rewrite.h"

#include <string.h>

static const char *line_end_of(const Document *document)
{
    const char *end = strchr(document->text, '\n');
    return end && end > document->text && end[-1] == '\r' ? "\r\n" : "\n";
}

static const char *indentation_of(const Statement *statement)
{
    const char *line = document_line_start(statement->document, statement->start);
    return between(line, line + strspn(line, " \t"));
}

static bool consists_of(const char *start, const char *end, const char *characters)
{
    return start + strspn(start, characters) >= end;
}

static bool is_last_on_line(const char *at)
{
    return strchr("#\n", at[strspn(at, " \t\r")]) != NULL;
}

static bool is_gone(const Statement *statement);

static bool is_emptied(const Statement *statement)
{
    for (const Statement *child = statement->first_child; child; child = child->next) {
        if (!is_gone(child) || child->after.count > 0)
            return false;
    }
    return statement->first_child || (statement->is_removed && statement->instead.count == 0);
}

// A condition stays for as long as an else needs it.
static bool is_gone(const Statement *statement)
{
    return is_emptied(statement) && (!is_else(statement->next) || is_gone(statement->next));
}

static void delete_range(Document *document, const char *start, const char *end)
{
    const char *line = document_line_start(document, start);
    if (starts_with(line, BYTE_ORDER_MARK))
        line += strlen(BYTE_ORDER_MARK);
    const bool is_first = consists_of(line, start, " \t");
    if (is_first && is_last_on_line(end)) {
        start = line;
        end = next_line(end);
    } else if (is_first) {
        end += strspn(end, " \t");
    } else {
        while (start[-1] == ' ' || start[-1] == '\t')
            start--;
    }
    document_edit(document, start, end, "");
}

static const char *joined_lines(const Document *document, Words lines, const char *indentation)
{
    return words_join(lines, format("%s%s", line_end_of(document), indentation));
}

// Adds whole lines after the one that has this place.
static void add_lines_after(Document *document, const char *at, Words lines,
                            const char *indentation)
{
    const char *end = line_end_of(document), *text = joined_lines(document, lines, indentation);
    if (!is_last_on_line(at)) {
        document_edit(document, at, at, format("%s%s%s", end, indentation, text));
        return;
    }
    at = next_line(at);
    // The text before must end its line, and not be continued by a backslash.
    const char *before = document_edited(document, document->text, at);
    const char *last = before + strlen(before);
    const bool is_open = last > before && last[-1] != '\n';
    while (last > before && strchr(BLANKS, last[-1]))
        last--;
    const bool is_continued = last > before && last[-1] == '\\';
    document_edit(document, at, at,
                  format("%s%s%s%s%s", is_open ? end : "", is_continued ? end : "", indentation,
                         text, end));
}

// Deletes values together with the space on one side, unless a comment or a quote is in the way.
static void delete_values(const Statement *statement, const Value *first, const Value *last)
{
    Document *document = statement->document;
    const bool has_previous = first > statement->values;
    const bool has_next = last + 1 < statement->values + statement->value_count;
    const char *before = has_previous ? first[-1].end : statement->operator_end;
    const bool takes_next_space =
            has_next && (!has_previous || !consists_of(before, first->start, " \t"));
    for (const Value *value = first; value <= last; value++) {
        const char *start = takes_next_space ? value->end : value == first ? before : value[-1].end;
        const char *end = takes_next_space ? value[1].start : value->start;
        if (consists_of(start, end, BLANKS "\\"))
            document_edit(document, start, end, "");
        document_edit(document, value->start, value->end, "");
    }
}

static void rewrite_values(const Statement *statement)
{
    const Value *const end = statement->values + statement->value_count;
    FOR_EACH_VALUE (value, statement) {
        if (value->is_dropped) {
            const Value *first = value;
            while (value + 1 < end && value[1].is_dropped)
                value++;
            delete_values(statement, first, value);
        } else if (value->replacement) {
            document_edit(statement->document, value->start, value->end, value->replacement);
        }
    }
}

static void rename_variables(Project *project, const Statement *statement)
{
    const char *end = statement->kind == Scope ? statement->body : statement->end;
    for (const char *at = statement->start, *name; (name = take_name(&at, end));) {
        const Variable *variable = table_get(&project->variables, name);
        if (variable && variable->new_name)
            document_edit(statement->document, at - strlen(name), at, variable->new_name);
    }
}

static Words with_new_names(Project *project, Words lines)
{
    for (size_t i = 0; i < project->variable_names.count; i++) {
        const Variable *variable = project_variable(project, project->variable_names.word[i]);
        for (size_t j = 0; variable->new_name && j < lines.count; j++) {
            Document line = { .text = lines.word[j] };
            const char *end = line.text + strlen(line.text);
            // A new line assigns to one of qmake-cuda's variables.
            for (const char *at = line.text + strcspn(line.text, "="), *name;
                 (name = take_name(&at, end));) {
                if (equal(name, variable->name))
                    document_edit(&line, at - strlen(name), at, variable->new_name);
            }
            lines.word[j] = document_edited(&line, line.text, end);
        }
    }
    return lines;
}

static void replace_statement(Project *project, const Statement *statement)
{
    Document *document = statement->document;
    const Words lines = with_new_names(project, statement->instead);
    const char *outer = indentation_of(statement), *inner = format("%s    ", outer);
    const char *text = joined_lines(document, lines, outer);
    if (lines.count == 0)
        text = "{}";
    else if (lines.count > 1 && *statement->condition)
        text = format("{%s%s%s%s%s}", line_end_of(document), inner,
                      joined_lines(document, lines, inner), line_end_of(document), outer);
    document_edit(document, statement->body, statement->end, text);
}

static void rewrite_sequence(Project *project, const Statement *statement)
{
    for (; statement; statement = statement->next) {
        if (is_gone(statement)) {
            const char *start = statement->start;
            while (statement->next && is_gone(statement->next) && statement->after.count == 0
                   && consists_of(statement->end, statement->next->start, " \t"))
                statement = statement->next;
            delete_range(statement->document, start, statement->end);
        } else {
            if (statement->is_removed)
                replace_statement(project, statement);
            else
                rewrite_values(statement);
            rename_variables(project, statement);
            rewrite_sequence(project, statement->first_child);
        }
        if (statement->after.count > 0)
            add_lines_after(statement->document, statement->end,
                            with_new_names(project, statement->after), indentation_of(statement));
    }
}

void rewrite_project(Project *project)
{
    FOR_EACH (statement, project->statements) {
        if (!statement->parent && !statement->previous)
            rewrite_sequence(project, statement);
    }
    Document *pro = project->documents[0];
    if (project->last_lines.count > 0)
        add_lines_after(pro, pro->text + strlen(pro->text), project->last_lines, "");
}
