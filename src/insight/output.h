// Results as messages in gcc's form, on the lines that they are about.
#ifndef INSIGHT_OUTPUT_H
#define INSIGHT_OUTPUT_H

#include "base/words.h"

// A line of a source. With no file, it is the project as a whole.
typedef struct Place
{
    const char *file;
    unsigned line;
    // Where the code was inlined, or null.
    const struct Place *caller;
} Place;

// The file becomes absolute, taken from the folder if it is not.
const Place *place_new(const char *folder, const char *file, unsigned line, const Place *caller);
bool place_equal(Place a, Place b);
// Whether it is in a header of the toolkit or of the system.
bool place_is_foreign(Place place);
// The innermost place in the user's own files, or failing that the outermost.
Place place_of_user(const Place *place);

void say(Place place, const char *severity, const char *text);
// Ends the program with an error at the project's file.
NO_RETURN void refuse(const char *text);

// Demangles many names at once, which makes name_of() quick for them.
void names_prepare(Words symbols);
// A function's name for people, with the middle of a long one left out.
const char *name_of(const char *symbol);
// As in "1 call" and "2 calls".
const char *counted(unsigned long long count, const char *noun);

#endif
