// Lists of strings, such as commands.
#ifndef TOOL_WORDS_H
#define TOOL_WORDS_H

#include "text.h"

// A null pointer follows the last word. The list owns its array, but not the strings.
typedef struct
{
    const char **word;
    size_t count;
} Words;

typedef enum {
    NoQuoting,
    // Double quotes and backslashes, as in nvcc's options files.
    FileQuoting,
    // Single quotes too, as in a shell or a compiler's response file.
    ShellQuoting,
    // As FileQuoting, but the quotes stay in the words.
    ListQuoting,
    // Double quotes, and backslashes only before them, as on a command line of Windows.
    WindowsQuoting,
#ifdef _WIN32
    CommandQuoting = WindowsQuoting
#else
    CommandQuoting = ShellQuoting
#endif
} Quoting;

// A list of the given strings, up to the first that is null.
#define WORDS(...) words_from((const char *const[]){ __VA_ARGS__, NULL })

Words words_from(const char *const *strings);
// The non-empty pieces between any of the separators. A null string has none.
Words words_split(const char *string, const char *separators, Quoting quoting);
// The lines, empty ones too, without their ends, which may be CRLF.
Words words_lines(const char *string);
char *words_join(Words words, const char *separator);
// The command line that WindowsQuoting splits into these words.
char *words_for_windows(Words words);
// Doubles the backslashes that would escape a quote, were the string put between quotes.
char *doubled_before_quotes(const char *string);
// Both lists, as a new one.
Words words_concat(Words first, Words second);

void words_add(Words *words, const char *word);
void words_add_all(Words *words, Words more);
void words_add_once(Words *words, const char *word);
void words_insert(Words *words, size_t at, const char *word);
// Removes the first word and returns it, or null.
const char *words_take(Words *words);
// Removes the words up to the separator, and that too, and returns them.
Words words_take_until(Words *words, const char *separator);

bool words_contain(Words words, const char *word);
// The last word that matches(), or null.
const char *words_last_match(Words words, const char *patterns);
// The position of the last such word, or 0: the first word names a program.
size_t words_find(Words words, const char *word);
// The word after the last such option, or null.
const char *words_value(Words words, const char *option);
// The rest of the first word that starts so, or null.
const char *words_suffix(Words words, const char *prefix);

#endif
