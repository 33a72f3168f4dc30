#ifndef CUEMU_TRANSLATOR_DEVICE_H
#define CUEMU_TRANSLATOR_DEVICE_H

#include "names.h"
#include "outline.h"

// What a name may stand for somewhere in the text, as a set.
enum meaning {
    MEANS_FUNCTION = 1,
    MEANS_EFFECT = 2, // a function whose call may change something
    MEANS_CLASS = 4,
    MEANS_INTEGER = 8, // a type
    MEANS_NO_EFFECT = 16 // a function whose call changes nothing, and that needs no qualifier
};

struct device_text
{
    struct outline *outline;
    struct source *source;
    struct names meanings;
    bool orders_arguments; // the front end has the means, and the compiler the need
};

static inline bool name_means(const struct device_text *text, int token, enum meaning meaning)
{
    return token_is_word(text->source, token)
            && names_get(&text->meanings, text->source, token) & (int)meaning;
}

// meanings.c
void find_meanings(struct device_text *text);
// Whether it is a keyword that integer types are spelt with, or such a type's name.
bool is_integer_word(const struct device_text *text, int token);

// These take one function of the user's.
void rewrite_conversions(const struct device_text *text, const struct declaration *function);
void rewrite_nans(const struct device_text *text, const struct declaration *function);
void rewrite_argument_order(const struct device_text *text, const struct declaration *function);

// These take the whole text.
void rewrite_waits(struct outline *outline);
void rewrite_shifts(struct outline *outline);
void rewrite_lanes(struct outline *outline);

#endif
