#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void die(const char *action, const char *object)
{
    fprintf(stderr, "nvcc fatal : cannot %s %s: %s\n", action, object, strerror(errno));
    exit(EXIT_FAILURE);
}

void *resize(void *block, size_t size)
{
    void *resized = realloc(block, size);
    if (!resized)
        die("allocate", "memory");
    return resized;
}

char *format(const char *pattern, ...)
{
    char *string;
    va_list values;
    va_start(values, pattern);
    if (vasprintf(&string, pattern, values) < 0)
        die("allocate", "memory");
    va_end(values);
    return string;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

void text_append(Text *text, const void *data, size_t size)
{
    text->data = resize(text->data, text->size + size + 1);
    if (size > 0)
        memcpy(text->data + text->size, data, size);
    text->size += size;
    text->data[text->size] = '\0';
}

bool text_contains(Text text, const char *part)
{
    return text.size > 0 && memmem(text.data, text.size, part, strlen(part));
}

bool text_equal(Text a, Text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

char *text_take_line(Text *rest)
{
    if (rest->size == 0)
        return NULL;
    char *line = rest->data;
    char *end = memchr(line, '\n', rest->size);
    const size_t taken = end ? (size_t)(end - line) + 1 : rest->size;
    if (end)
        *end = '\0';
    *rest = (Text){ line + taken, rest->size - taken };
    return line;
}

Text text_read(const char *path)
{
    FILE *file = fopen(path, "re");
    struct stat status;
    const size_t size = file && fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    Text text = { resize(NULL, size + 1), 0 };
    if (file) {
        text.size = fread(text.data, 1, size, file);
        if (ferror(file))
            die("read", path);
        fclose(file);
    }
    text.data[text.size] = '\0';
    return text;
}

void text_write(const char *path, Text text)
{
    FILE *file = fopen(path, "we");
    if (!file || (text.size > 0 && fwrite(text.data, text.size, 1, file) != 1) || fclose(file) != 0)
        die("write", path);
}

void words_insert(Words *words, size_t at, char *word)
{
    words->word = resize(words->word, (words->count + 2) * sizeof(char *));
    memmove(words->word + at + 1, words->word + at, (words->count - at) * sizeof(char *));
    words->word[at] = word;
    words->word[++words->count] = NULL;
}

void words_add(Words *words, char *word)
{
    words_insert(words, words->count, word);
}

size_t words_find(Words words, const char *word)
{
    size_t found = 0;
    for (size_t i = 1; i < words.count; i++) {
        if (strcmp(words.word[i], word) == 0)
            found = i;
    }
    return found;
}

char *words_value(Words words, const char *option)
{
    const size_t at = words_find(words, option);
    return at ? words.word[at + 1] : NULL;
}

const char *words_suffix(Words words, const char *prefix)
{
    for (size_t i = 1; i < words.count; i++) {
        if (starts_with(words.word[i], prefix))
            return words.word[i] + strlen(prefix);
    }
    return NULL;
}
