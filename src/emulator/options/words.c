#include "words.h"

#include "allocate.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void words_add(struct words *words, const char *word)
{
    words->items = allocate_one_more(words->items, words->count, sizeof word);
    words->items[words->count++] = word;
}

void words_add_all(struct words *words, const char *text)
{
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, " ");
        words_add(words, allocated(strndup(text, length)));
    }
}

// Copies one word, and returns where it ended.
static const char *take_word(const char *at, const char *separators, enum quoting quoting, char *to)
{
    for (char quote = 0; *at && (quote || !strchr(separators, *at)); ++at) {
        const bool is_quote = quoting != QUOTING_NONE
                && (quote ? *at == quote : *at == '"' || (*at == '\'' && quoting == QUOTING_SHELL));
        if (is_quote)
            quote = quote ? '\0' : *at;
        else if (*at == '\\' && at[1] && quoting != QUOTING_NONE && quote != '\'')
            ++at;
        if (!is_quote || quoting == QUOTING_LIST)
            *to++ = *at;
    }
    *to = '\0';
    return at;
}

struct words words_split(const char *text, const char *separators, enum quoting quoting)
{
    struct words words = { 0 };
    char *word = allocated(malloc(strlen(text) + 1));
    while (*(text += strspn(text, separators))) {
        text = take_word(text, separators, quoting, word);
        if (*word)
            words_add(&words, allocated(strdup(word)));
    }
    free(word);
    return words;
}

bool word_matches(const char *word, const char *patterns)
{
    char *copy = allocated(strdup(patterns));
    char *rest = copy;
    const char *pattern = NULL;
    while ((pattern = strsep(&rest, " ")) && fnmatch(pattern, word, 0) != 0)
        continue;
    free(copy);
    return pattern;
}

const char *word_joined(const char *first, const char *second)
{
    char *whole = NULL;
    return allocated(asprintf(&whole, "%s%s", first, second) < 0 ? NULL : whole);
}

void words_print(const struct words *words)
{
    for (size_t i = 0; i < words->count; ++i) {
        fputs(" '", stdout);
        for (const char *at = words->items[i]; *at; ++at) {
            if (*at == '\'')
                fputs("'\\'", stdout);
            putchar(*at);
        }
        putchar('\'');
    }
}
