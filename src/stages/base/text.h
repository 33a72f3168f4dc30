// Bytes, lists of words, whole files, and the one way out on an error.
#ifndef STAGES_TEXT_H
#define STAGES_TEXT_H

#include <stdbool.h>
#include <stddef.h>

// Any bytes. A text that owns its data has a zero after it.
typedef struct
{
    char *data;
    size_t size;
} Text;

// A null pointer follows the last word.
typedef struct
{
    char **word;
    size_t count;
} Words;

// Prints what could not be done with what, and errno's reason.
_Noreturn void die(const char *action, const char *object);
void *resize(void *block, size_t size);
__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);
bool starts_with(const char *string, const char *prefix);

void text_append(Text *text, const void *data, size_t size);
bool text_contains(Text text, const char *part);
bool text_equal(Text a, Text b);
// Cuts the next line off the front, and ends it with a zero. Null when there is none.
char *text_take_line(Text *rest);
// A file that cannot be opened reads as empty.
Text text_read(const char *path);
void text_write(const char *path, Text text);

void words_add(Words *words, char *word);
void words_insert(Words *words, size_t at, char *word);
// The position of the last such word, or 0: the first word names a program.
size_t words_find(Words words, const char *word);
// The word after the last such option, or null.
char *words_value(Words words, const char *option);
// The rest of the first word that starts so, or null.
const char *words_suffix(Words words, const char *prefix);

#endif
