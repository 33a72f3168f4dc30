#include "messages.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct reader
{
    struct list lines;
    size_t next;
    const char *source;
    const char *current; /* The file of the last message: frames in that file do not repeat it. */
};

/* SEVERITY [#NUMBER[-D]]: TEXT */
struct statement
{
    const char *severity;
    const char *text;
    const char *number; /* Only of a message that can be turned off. */
};

static bool read_statement(const char *text, struct statement *statement)
{
    static const char *const words[][3] = {
        { "error", "error", "" },
        { "Error", "error", "" },
        { "fatal", "error", "" },
        { "catastrophic error", "fatal error", "" },
        { "Catastrophic error", "error", "" },
        { "internal error", "error", "internal: " },
        { "Internal error", "error", "" },
        { "warning", "warning", "" },
        { "Warning", "warning", "" },
        { "remark", "note", "" },
        { "note", "note", "" },
        { "info", "note", "" },
    };
    for (size_t i = 0; i < COUNT(words); i++) {
        const char *rest = after(text, words[i][0]);
        const char *number = after(rest, " #");
        const char *number_end = number ? number + strspn(number, DIGITS) : NULL;
        const bool is_optional = after(number_end, "-D");
        if (number)
            rest = number_end + (is_optional ? 2 : 0);
        rest = rest ? after(rest + strspn(rest, " "), ": ") : NULL;
        if (!rest)
            continue;
        statement->severity = words[i][1];
        statement->text = JOINED(words[i][2], rest);
        statement->number =
                is_optional && !after(text, "note") ? between(number, number_end) : NULL;
        return true;
    }
    return false;
}

/* Reads FILE(LINE): and returns the rest. A path has no quote, and no colon but its drive's, so
 * "(3): error:" inside another message is no place. */
static const char *read_place(const char *text, struct message *message)
{
    const char *start = *text && text[1] == ':' && strspn(text + 2, "/\\") ? text + 2 : text;
    const char *end = start + strcspn(start, "\":");
    if (end == start || !after(end - 1, "): "))
        return NULL;
    const char *number = end - 1;
    while (number > start && strchr(DIGITS, number[-1]))
        number--;
    if (number == start || number == end - 1 || number[-1] != '(')
        return NULL;
    message->file = between(text, number - 1);
    message->line = between(number, end - 1);
    return end + 2;
}

/* FILE(LINE): STATEMENT, which cicc starts with the severity once more. */
static bool read_located(struct reader *reader, const char *line, struct message *message)
{
    struct statement statement;
    const char *rest =
            read_place(read_statement(line, &statement) ? statement.text : line, message);
    /* CUDA 12.0 and older point at a declaration on a line of its own. */
    if (rest && strcmp(rest, "here") == 0) {
        message->file = *message->file ? message->file : reader->current;
        message->severity = "note";
        message->text = "declared here";
        return true;
    }
    if (!rest || !*message->file || !read_statement(rest, &statement))
        return false;
    message->severity = statement.severity;
    message->text = statement.number
            ? JOINED(statement.text, " [-diag-suppress ", statement.number, "]")
            : statement.text;
    message->has_symbols = after(rest, "Error") || after(rest, "Warning");
    if (!after(rest, "note"))
        reader->current = message->file;
    return true;
}

/* [detected during] instantiation of "..." at line LINE [of FILE] */
static bool read_frame(struct reader *reader, const char *line, struct message *message)
{
    if (!after(line, "          detected during ") && !after(line, "            "))
        return false;
    line += strspn(line, " ");
    line = after(line, "detected during ") ? after(line, "detected during ") : line;
    const char *quote = strrchr(line, '"');
    if (!quote || !after(line + strspn(line, "abcdefghijklmnopqrstuvwxyz"), " ")
        || !strstr(between(line, strchr(line, '"')), " of "))
        return false;

    const char *end = strstr(quote, " at line ");
    if (end) {
        const char *number = after(end, " at line ");
        const char *rest = number + strspn(number, DIGITS);
        if (*rest && !after(rest, " of "))
            return false;
        message->line = between(number, rest);
        message->file = *rest ? after(rest, " of ") : "";
    } else {
        /* CUDA 12.0 and older put the place on a line of its own. */
        const char *next =
                reader->next < reader->lines.size ? reader->lines.items[reader->next] : "";
        if (!ends_with(line, " ") || !after(read_place(next, message), "here"))
            return false;
        reader->next++;
        end = line + strlen(line) - 1;
    }
    message->file = *message->file ? message->file : reader->current;
    message->severity = "note";
    message->text = JOINED(between(line, end), " requested here");
    return true;
}

/* TOOL [FILE.ptx, line LINE;] STATEMENT */
static bool read_from_tool(const char *line, struct message *message)
{
    static const char *const tools[] = {
        "nvcc", "ptxas", "nvlink", "fatbinary", "cicc", "cudafe++"
    };
    for (size_t i = 0; i < COUNT(tools); i++) {
        const char *rest = after(after(line, tools[i]), " ");
        if (!rest)
            continue;
        /* The PTX file is a temporary one, and gone by now. */
        const char *number = after(strstr(rest, ", line "), ", line ");
        const char *number_end = number ? number + strspn(number, DIGITS) : NULL;
        const bool is_in_ptx = after(number_end, "; ");
        struct statement statement;
        if (!read_statement(is_in_ptx ? number_end + 2 : rest, &statement))
            return false;
        message->has_symbols = true;
        /* Statistics, as from -Xptxas -v, are no issues. */
        if (after(rest, "info"))
            return true;
        message->severity = statement.severity;
        message->text = JOINED(tools[i], ": ", statement.text);
        if (is_in_ptx)
            message->text = JOINED(message->text, " (PTX line ", between(number, number_end), ")");
        return true;
    }
    return false;
}

/* The front end and cicc, where they have no line to name. */
static bool read_unlocated(const char *line, struct message *message)
{
    const char *at_end = after(line, "At end of source: ");
    const char *rest = at_end ? at_end : after(line, "Command-line ");
    if (!rest && *line >= 'A' && *line <= 'Z')
        rest = line;
    struct statement statement;
    if (!rest || !read_statement(rest, &statement))
        return false;
    message->severity = ends_with(statement.severity, "error") ? "error" : statement.severity;
    message->text = JOINED("nvcc: ", statement.text, at_end ? " at end of source" : "");
    message->has_symbols = true;
    return true;
}

static struct message read_message(struct reader *reader)
{
    const char *line = reader->lines.items[reader->next++];
    const struct message plain = { .file = reader->source, .line = "1", .text = line };
    struct message message = plain;
    /* Indented lines are excerpts and details, but for the frames of a template backtrace. */
    if (strspn(line, " \t"))
        return read_frame(reader, line, &message) ? message : plain;
    if (read_located(reader, line, &message))
        return message;
    message = plain;
    return read_from_tool(line, &message) || read_unlocated(line, &message) ? message : plain;
}

void messages_insert(struct messages *messages, size_t index, struct message message)
{
    messages->items = resized(messages->items, (messages->size + 1) * sizeof message);
    memmove(messages->items + index + 1, messages->items + index,
            (messages->size++ - index) * sizeof message);
    messages->items[index] = message;
}

struct messages messages_read(const char *printed, const char *source)
{
    struct reader reader = { .lines = lines_of(printed), .source = source, .current = source };
    struct messages messages = { 0 };
    while (reader.next < reader.lines.size)
        messages_insert(&messages, messages.size, read_message(&reader));
    return messages;
}
