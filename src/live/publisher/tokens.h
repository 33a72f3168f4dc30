// The tokens of the text that the host compiler gets.
#ifndef LIVE_TOKENS_H
#define LIVE_TOKENS_H

#include "base/text.h"

typedef struct
{
    const char *text, *file;
    unsigned size, line;
} Token;

// An empty token follows the last.
typedef struct
{
    Token *token;
    size_t count;
} Tokens;

// Without the device code, which cudafe++ leaves inside "#if 0", and without its generated stub.
Text host_text_of(Text generated);
// Where the tokens of two texts may begin to differ: the start of a line marker that names a file.
size_t tokens_common_start(Text a, Text b);
// A directive is one token, and punctuation a token for each character.
Tokens tokens_read(const char *text);

bool token_is(const Token *token, const char *text);
// Whether it is one of these words, which spaces separate.
bool token_is_any(const Token *token, const char *words);
bool tokens_have_any(const Token *first, const Token *end, const char *words);
bool tokens_equal(const Token *a, const Token *b);
// The first place where a text has the token as a whole word, or null.
const char *token_find_word(const char *text, const Token *word);
// The bracket that matches this one, or the empty token.
const Token *token_closing(const Token *opening);

#endif
