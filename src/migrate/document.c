#include "document.h"

#include "base/file.h"
#include "base/path.h"
#include "base/table.h"
#include "os.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

Document *document_read(const char *path)
{
    const Text text = text_read(path);
    if (text.size == 0 && os_status(path).size > 0)
        die("read", path);
    if (strlen(text.data) != text.size)
        return NULL;
    Document *document = resize(NULL, sizeof *document);
    *document = (Document){ .path = path, .text = text.data };
    return document;
}

void document_edit(Document *document, const char *start, const char *end, const char *text)
{
    size_t at = document->edit_count;
    while (at > 0 && document->edits[at - 1].end > start)
        at--;
    if (at < document->edit_count && document->edits[at].start < end)
        return;
    APPEND(document->edits, document->edit_count) = (Edit){ 0 };
    Edit *edit = document->edits + at;
    memmove(edit + 1, edit, (document->edit_count - 1 - at) * sizeof *edit);
    *edit = (Edit){ start, end, text };
}

const char *document_edited(const Document *document, const char *start, const char *end)
{
    Text text = { 0 };
    for (size_t i = 0; i < document->edit_count; i++) {
        const Edit edit = document->edits[i];
        if (edit.start < start || edit.end > end)
            continue;
        text_append(&text, start, (size_t)(edit.start - start));
        text_add(&text, edit.text);
        start = edit.end;
    }
    text_append(&text, start, (size_t)(end - start));
    return text.data;
}

const char *document_place(const Document *document, const char *at)
{
    int line = 1;
    for (const char *c = document->text; c < at; c++)
        line += *c == '\n';
    return format("%s:%d", relative_path(path_clean(os_current_folder()), document->path), line);
}

void document_note(const Document *document, const char *at, const char *message)
{
    static Table said;
    const char *note = format("%s: note: %s\n", document_place(document, at), message);
    if (table_add(&said, note))
        fputs(note, stderr);
}

const char *document_line_start(const Document *document, const char *at)
{
    while (at > document->text && at[-1] != '\n')
        at--;
    return at;
}

const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    return *at ? at + 1 : at;
}

const char *relative_path(const char *folder, const char *path)
{
    Text climb = text_of("");
    while (!path_below(path, folder)) {
        // Another drive has no folder in common.
        if (!strchr(folder, '/') || equal(folder, "/"))
            return path;
        folder = path_folder(folder);
        text_add(&climb, "../");
    }
    return format("%s%s", climb.data, path_below(path, folder));
}

bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

char *lower_case(const char *string)
{
    char *lower = text_of(string).data;
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lower;
}
