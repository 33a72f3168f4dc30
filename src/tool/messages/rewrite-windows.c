// Does what diagnostics.sed does, where there is no sed, and gives messages the form of cl's.
#include "messages.h"
#include "../base/path.h"
#include "../os.h"
#include "../tracking/manifest.h"

#include <ctype.h>
#include <string.h>

typedef struct
{
    Words lines;
    size_t next;
    const char *source;
    const char *current; // The file of the last message: frames in that file do not repeat it.
    // Whether the current message may have mangled names.
    bool has_symbols;
} MessageReader;

// SEVERITY [#NUMBER[-D]]: TEXT
typedef struct
{
    const char *severity;
    const char *text;
    const char *number; // Only of a message that can be turned off.
} Statement;

static bool read_statement(const char *text, Statement *statement)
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
        statement->text = format("%s%s", words[i][2], rest);
        statement->number =
                is_optional && !after(text, "note") ? between(number, number_end) : NULL;
        return true;
    }
    return false;
}

// Reads FILE(LINE): and returns the rest. A path has no quote, and no colon but its drive's, so
// "(3): error:" inside another message is no place.
static const char *read_place(const char *text, Message *message)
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

// FILE(LINE): STATEMENT, which cicc starts with the severity once more.
static bool read_located(MessageReader *reader, const char *line, Message *message)
{
    Statement statement;
    const char *rest =
            read_place(read_statement(line, &statement) ? statement.text : line, message);
    // CUDA 12.0 and older point at a declaration on a line of its own.
    if (rest && equal(rest, "here")) {
        message->file = *message->file ? message->file : reader->current;
        message->severity = "note";
        message->text = "declared here";
        return true;
    }
    if (!rest || !*message->file || !read_statement(rest, &statement))
        return false;
    message->severity = statement.severity;
    message->text = statement.number
            ? format("%s [-diag-suppress %s]", statement.text, statement.number)
            : statement.text;
    reader->has_symbols = after(rest, "Error") || after(rest, "Warning");
    if (!after(rest, "note"))
        reader->current = message->file;
    return true;
}

// [detected during] instantiation of "..." at line LINE [of FILE]
static bool read_frame(MessageReader *reader, const char *line, Message *message)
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
        // CUDA 12.0 and older put the place on a line of its own.
        const char *next =
                reader->next < reader->lines.count ? reader->lines.word[reader->next] : "";
        if (!ends_with(line, " ") || !after(read_place(next, message), "here"))
            return false;
        reader->next++;
        end = line + strlen(line) - 1;
    }
    message->file = *message->file ? message->file : reader->current;
    message->severity = "note";
    message->text = format("%s requested here", between(line, end));
    return true;
}

// TOOL [FILE.ptx, line LINE;] STATEMENT
static bool read_from_tool(MessageReader *reader, const char *line, Message *message)
{
    static const char *const tools[] = {
        "nvcc", "ptxas", "nvlink", "fatbinary", "cicc", "cudafe++"
    };
    for (size_t i = 0; i < COUNT(tools); i++) {
        const char *rest = after(after(line, tools[i]), " ");
        if (!rest)
            continue;
        // The PTX file is a temporary one, and gone by now.
        const char *number = after(strstr(rest, ", line "), ", line ");
        const char *number_end = number ? number + strspn(number, DIGITS) : NULL;
        const bool is_in_ptx = after(number_end, "; ");
        Statement statement;
        if (!read_statement(is_in_ptx ? number_end + 2 : rest, &statement))
            return false;
        reader->has_symbols = true;
        // Statistics, as from -Xptxas -v, are no issues.
        if (after(rest, "info"))
            return true;
        message->severity = statement.severity;
        message->text = format("%s: %s", tools[i], statement.text);
        if (is_in_ptx)
            message->text = format("%s (PTX line %s)", message->text, between(number, number_end));
        return true;
    }
    return false;
}

// The front end and cicc, where they have no line to name.
static bool read_unlocated(MessageReader *reader, const char *line, Message *message)
{
    const char *at_end = after(line, "At end of source: ");
    const char *rest = at_end ? at_end : after(line, "Command-line ");
    if (!rest && *line >= 'A' && *line <= 'Z')
        rest = line;
    Statement statement;
    if (!rest || !read_statement(rest, &statement))
        return false;
    message->severity = ends_with(statement.severity, "error") ? "error" : statement.severity;
    message->text = format("nvcc: %s%s", statement.text, at_end ? " at end of source" : "");
    reader->has_symbols = true;
    return true;
}

static Message read_nvcc_line(MessageReader *reader)
{
    const char *line = reader->lines.word[reader->next++];
    const Message plain = { .file = reader->source, .line = "1", .column = "1", .text = line };
    Message message = plain;
    // Indented lines are excerpts and details, but for the frames of a template backtrace.
    if (strspn(line, " \t"))
        return read_frame(reader, line, &message) ? message : plain;
    if (read_located(reader, line, &message))
        return message;
    message = plain;
    return read_from_tool(reader, line, &message) || read_unlocated(reader, line, &message)
            ? message
            : plain;
}

// A path is never a whole word of a mangled name's shape.
static const char *with_marked_symbols(const char *text)
{
    Text marked = { 0 };
    for (const char *name = text, *end; (name = strstr(name, "_Z")); name = end) {
        for (end = name; *end == '_' || isalnum((unsigned char)*end);)
            end++;
        if (name > text && strchr(" '", name[-1]) && strchr(" ',", *end)) {
            text_add(&marked, format("%sc++filt(%s)", between(text, name), between(name, end)));
            text = end;
        }
    }
    text_add(&marked, text);
    return marked.data;
}

Messages messages_rewrite(Text printed, const char *source, const char *scratch)
{
    (void)scratch;
    MessageReader reader = { .lines = words_lines(printed.data),
                             .source = source,
                             .current = source };
    Messages messages = { 0 };
    while (reader.next < reader.lines.count) {
        reader.has_symbols = false;
        Message message = read_nvcc_line(&reader);
        if (reader.has_symbols)
            message.text = with_marked_symbols(message.text);
        messages_insert(&messages, messages.count, message);
    }
    return messages;
}

// Qt Creator needs a code, and takes any name that starts with "cl" for the compiler's.
const char *message_heading(const Message *message)
{
    const char *drive = strspn(message->file, PATH_SEPARATORS) == 1 ? os_current_folder() : "";
    const char *file =
            path_clean(format("%.2s%s", drive, path_join(os_current_folder(), message->file)));
    return format("%s(%s): %s%s: ", replaced(file, "/", "\\"), message->line, message->severity,
                  equal(message->severity, "note") ? "" : " NVCC0000");
}

// NVIDIA's installer has cu++filt, and its wheels do not.
void messages_run_demangler(Words names, const char *output)
{
    if (manifest_has("demangler"))
        process_run(words_concat(WORDS(manifest_value("demangler")), names), LOG_TO(output));
}
