// Strings, runs of bytes, and the one way to fail. The program is short-lived and frees little.
#ifndef TOOL_TEXT_H
#define TOOL_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__GNUC__) && !defined(_WIN32)
#  define LIKE_PRINTF __attribute__((format(printf, 1, 2)))
#else
#  define LIKE_PRINTF
#endif
#ifdef _MSC_VER
#  define NO_RETURN __declspec(noreturn)
#else
#  define NO_RETURN _Noreturn
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define DIGITS "0123456789"
#define BLANKS " \t\r\n"

// Any bytes. A text that owns its data has a zero after it.
typedef struct
{
    char *data;
    size_t size;
} Text;

// The name in front of the messages of fail() and die().
extern const char *program_name;
NO_RETURN LIKE_PRINTF void fail(const char *pattern, ...);
// Fails with what could not be done with what, and errno's reason.
NO_RETURN void die(const char *action, const char *object);
void *resize(void *block, size_t size);

LIKE_PRINTF char *format(const char *pattern, ...);
// The bytes from start up to end, as a new string.
char *between(const char *start, const char *end);
bool equal(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
// What follows the prefix, or null if the string is null or does not start with it.
const char *after(const char *string, const char *prefix);
char *replaced(const char *string, const char *part, const char *replacement);
// Puts a backslash before each of the given characters.
char *escaped(const char *string, const char *characters);
// Whether any of the patterns matches. Spaces separate them, and * stands for any text.
bool matches(const char *string, const char *patterns);

Text text_of(const char *string);
// The text as a string, which is never null.
const char *text_string(Text text);
void text_append(Text *text, const void *data, size_t size);
void text_add(Text *text, const char *string);
// The first occurrence, or null.
char *text_find(Text text, const char *part);
bool text_contains(Text text, const char *part);
bool text_equal(Text a, Text b);
// Cuts the next line off the front, and ends it with a zero. Null when there is none.
char *text_take_line(Text *rest);

#endif
