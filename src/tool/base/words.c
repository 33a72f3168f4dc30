#include "words.h"

#include <stdlib.h>
#include <string.h>

Words words_from(const char *const *strings)
{
    Words words = { 0 };
    for (; *strings; strings++)
        words_add(&words, *strings);
    return words;
}

// Copies one word, and returns where it ended.
static const char *copy_word(const char *at, const char *separators, Quoting quoting, char *to)
{
    for (char quote = 0; *at && (quote || !strchr(separators, *at)); at++) {
        const bool is_quote = quoting != NoQuoting
                && (quote ? *at == quote : *at == '"' || (*at == '\'' && quoting == ShellQuoting));
        if (is_quote)
            quote = quote ? '\0' : *at;
        else if (*at == '\\' && at[1] && quoting != NoQuoting && quote != '\'')
            at++;
        if (!is_quote || quoting == ListQuoting)
            *to++ = *at;
    }
    *to = '\0';
    return at;
}

// Before a quote, two backslashes stand for one, and an odd one makes the quote plain text.
static const char *copy_windows_word(const char *at, const char *separators, char *to)
{
    for (bool is_quoted = false; *at && (is_quoted || !strchr(separators, *at));) {
        const size_t backslashes = strspn(at, "\\");
        if (at[backslashes] != '"') {
            *to++ = *at++;
            continue;
        }
        to = (char *)memset(to, '\\', backslashes / 2) + backslashes / 2;
        if (backslashes % 2)
            *to++ = '"';
        else
            is_quoted = !is_quoted;
        at += backslashes + 1;
    }
    *to = '\0';
    return at;
}

Words words_split(const char *string, const char *separators, Quoting quoting)
{
    Words words = { 0 };
    if (!string)
        return words;
    char *word = resize(NULL, strlen(string) + 1);
    while (*(string += strspn(string, separators))) {
        string = quoting == WindowsQuoting ? copy_windows_word(string, separators, word)
                                           : copy_word(string, separators, quoting, word);
        if (*word)
            words_add(&words, text_of(word).data);
    }
    free(word);
    return words;
}

Words words_lines(const char *string)
{
    Words lines = { 0 };
    Text rest = text_of(string);
    for (char *line; (line = text_take_line(&rest));) {
        if (ends_with(line, "\r"))
            line[strlen(line) - 1] = '\0';
        words_add(&lines, line);
    }
    return lines;
}

char *words_join(Words words, const char *separator)
{
    Text text = text_of("");
    for (size_t i = 0; i < words.count; i++) {
        text_add(&text, i > 0 ? separator : "");
        text_add(&text, words.word[i]);
    }
    return text.data;
}

char *doubled_before_quotes(const char *string)
{
    Text text = text_of("");
    for (; *string; string++) {
        const char next = string[strspn(string, "\\")];
        if (*string == '\\' && (next == '"' || !next))
            text_add(&text, "\\");
        text_append(&text, string, 1);
    }
    return text.data;
}

char *words_for_windows(Words words)
{
    Words quoted = { 0 };
    for (size_t i = 0; i < words.count; i++) {
        // A batch file's interpreter acts on more than blanks.
        const char *word = words.word[i];
        const bool is_plain = *word && !strpbrk(word, BLANKS "\"&|<>^(),;");
        words_add(&quoted,
                  is_plain ? word : format("\"%s\"", escaped(doubled_before_quotes(word), "\"")));
    }
    return words_join(quoted, " ");
}

Words words_concat(Words first, Words second)
{
    Words both = { 0 };
    words_add_all(&both, first);
    words_add_all(&both, second);
    return both;
}

void words_add(Words *words, const char *word)
{
    words_insert(words, words->count, word);
}

void words_add_all(Words *words, Words more)
{
    for (size_t i = 0; i < more.count; i++)
        words_add(words, more.word[i]);
}

void words_add_once(Words *words, const char *word)
{
    if (!words_contain(*words, word))
        words_add(words, word);
}

void words_insert(Words *words, size_t at, const char *word)
{
    // Room comes in powers of two, so that most calls leave the array where it is.
    size_t room = 8;
    while (room < words->count + 2)
        room *= 2;
    words->word = resize((void *)words->word, room * sizeof word);
    memmove((void *)(words->word + at + 1), words->word + at, (words->count - at) * sizeof word);
    words->word[at] = word;
    words->word[++words->count] = NULL;
}

const char *words_take(Words *words)
{
    if (words->count == 0)
        return NULL;
    const char *first = words->word[0];
    memmove((void *)words->word, words->word + 1, words->count-- * sizeof first);
    return first;
}

Words words_take_until(Words *words, const char *separator)
{
    Words taken = { 0 };
    for (const char *word; (word = words_take(words)) && !equal(word, separator);)
        words_add(&taken, word);
    return taken;
}

bool words_contain(Words words, const char *word)
{
    for (size_t i = 0; i < words.count; i++) {
        if (equal(words.word[i], word))
            return true;
    }
    return false;
}

const char *words_last_match(Words words, const char *patterns)
{
    for (size_t i = words.count; i-- > 0;) {
        if (matches(words.word[i], patterns))
            return words.word[i];
    }
    return NULL;
}

size_t words_find(Words words, const char *word)
{
    size_t found = 0;
    for (size_t i = 1; i < words.count; i++) {
        if (equal(words.word[i], word))
            found = i;
    }
    return found;
}

const char *words_value(Words words, const char *option)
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
