#ifndef CUEMU_OPTIONS_WORDS_H
#define CUEMU_OPTIONS_WORDS_H

#include <stdbool.h>
#include <stddef.h>

struct words
{
    const char **items;
    size_t count;
};

// What quotes and backslashes mean in a text.
enum quoting {
    QUOTING_NONE, // nothing
    QUOTING_LIST, // an option's value: double quotes protect and stay, a backslash protects and
                  // goes
    QUOTING_FILE, // an options file: both protect and go
    QUOTING_SHELL // single quotes do too
};

void words_add(struct words *words, const char *word);
// Adds each word of a text that is separated by spaces.
void words_add_all(struct words *words, const char *text);
// Cuts a text at each separator that is not protected. Empty words are left out.
struct words words_split(const char *text, const char *separators, enum quoting quoting);
// Whether a word matches one of the shell patterns in a text that is separated by spaces.
bool word_matches(const char *word, const char *patterns);
const char *word_joined(const char *first, const char *second);
// Prints each word after a space, quoted for sh.
void words_print(const struct words *words);

#endif
