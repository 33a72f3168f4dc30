// A file of the project, the edits that are proposed for it, and notes on its lines.
#ifndef MIGRATE_DOCUMENT_H
#define MIGRATE_DOCUMENT_H

#include "base/words.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// Makes room for one more item in an array with a count, and stands for that item.
#define APPEND(array, count) \
  (*((array) = resize((array), ((count) + 1) * sizeof(*(array))), &(array)[(count)++]))

// The bytes from start up to end give way to the text.
typedef struct
{
    const char *start, *end, *text;
} Edit;

typedef struct
{
    // Absolute, with forward slashes.
    const char *path;
    const char *text;
    // In order, and with no overlap.
    Edit *edits;
    size_t edit_count;
} Document;

// Null if the file is not text in ASCII or an extension of it.
Document *document_read(const char *path);
// Does nothing if the range overlaps that of an earlier edit.
void document_edit(Document *document, const char *start, const char *end, const char *text);
// The text of a range, with the edits that lie in it.
const char *document_edited(const Document *document, const char *start, const char *end);
// "FILE:LINE", from the current folder.
const char *document_place(const Document *document, const char *at);
// Tells the user of something to look at, once.
void document_note(const Document *document, const char *at, const char *message);
const char *document_line_start(const Document *document, const char *at);

// The start of the next line, or the end of the text.
const char *next_line(const char *at);
const char *relative_path(const char *folder, const char *path);
bool is_name_character(char c);
char *lower_case(const char *string);

#endif
