#include "messages.h"
#include "../base/file.h"
#include "../base/table.h"
#include "../commands.h"
#include "../os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void messages_insert(Messages *messages, size_t index, Message message)
{
    messages->item = resize(messages->item, (messages->count + 1) * sizeof message);
    memmove(messages->item + index + 1, messages->item + index,
            (messages->count++ - index) * sizeof message);
    messages->item[index] = message;
}

void messages_add(Messages *messages, const char *file, const char *severity, const char *text)
{
    messages_insert(messages, messages->count, (Message){ file, "1", "1", severity, text });
}

// Reads ":NUMBER" and returns the rest, or null.
static const char *read_position(const char *at, const char **number)
{
    at = after(at, ":");
    const size_t length = at ? strspn(at, DIGITS) : 0;
    if (length == 0)
        return NULL;
    *number = between(at, at + length);
    return at + length;
}

// FILE:LINE:COLUMN: SEVERITY: TEXT. A path has no colon or quote.
static Message parse_message(const char *line)
{
    static const char *const severities[] = { "fatal error", "error", "warning", "note" };
    Message message = { 0 };
    const char *file_end = line + strcspn(line, ":\"");
    const char *rest =
            after(read_position(read_position(file_end, &message.line), &message.column), ": ");
    for (size_t i = 0; file_end > line && !strchr(BLANKS, *line) && i < COUNT(severities); i++) {
        if ((message.text = after(after(rest, severities[i]), ": "))) {
            message.file = between(line, file_end);
            message.severity = severities[i];
            return message;
        }
    }
    return (Message){ .text = line };
}

Messages messages_parse(const char *text)
{
    Messages messages = { 0 };
    Text rest = text_of(text);
    for (const char *line; (line = text_take_line(&rest));)
        messages_insert(&messages, messages.count, parse_message(line));
    return messages;
}

Text messages_format(Messages messages)
{
    Text text = { 0 };
    for (const Message *it = messages.item; it < messages.item + messages.count; it++) {
        if (it->severity)
            text_add(&text, message_heading(it));
        text_add(&text, it->text);
        text_add(&text, "\n");
    }
    return text;
}

void messages_print(Messages messages)
{
    os_print_in_one_piece(messages_format(messages));
}

const char *message_source_line(const Message *message)
{
    static Table files;
    if (!table_get(&files, message->file)) {
        Words *lines = resize(NULL, sizeof *lines);
        *lines = words_lines(text_read_document(message->file));
        table_set(&files, message->file, lines);
    }
    const Words *lines = table_get(&files, message->file);
    const size_t index = strtoul(message->line, NULL, 10) - 1;
    return index < lines->count ? lines->word[index] : "";
}

Messages messages_of_nvcc(Text printed, const char *source, const char *scratch)
{
    if (printed.size == 0)
        return (Messages){ 0 };
    Messages messages = messages_rewrite(printed, source, scratch);
    messages_find_columns(&messages);
    messages_blame_own_lines(&messages);
    messages_demangle(&messages, scratch);
    return messages;
}

int rewrite_command(Words arguments)
{
    const char *source = required_word(&arguments), *file = required_word(&arguments);
    if (!process_scratch())
        die("make a folder in", "TMPDIR");
    fputs(text_string(
                  messages_format(messages_of_nvcc(text_read(file), source, process_scratch()))),
          stdout);
    return EXIT_SUCCESS;
}
