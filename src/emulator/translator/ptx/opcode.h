#ifndef CUEMU_TRANSLATOR_PTX_OPCODE_H
#define CUEMU_TRANSLATOR_PTX_OPCODE_H

#include "program.h"
#include "table.h"

enum { MOST_WORDS = 16, LONGEST_WORD = 31 };

// An opcode such as ld.global.v2.f32, taken apart.
struct opcode
{
    char words[MOST_WORDS][LONGEST_WORD + 1]; // the name, then the modifiers
    int word_count;
    const struct type *types[MOST_TYPES];
    int type_count;
    int vector; // its length, or 1
};

// The first form that an opcode with so many operands fits, or NULL.
const struct form *opcode_read(struct opcode *opcode, const struct lexeme *text, int operand_count);
// Writes the flags that its words stand for.
void opcode_write_flags(const struct opcode *opcode, FILE *output);
const struct type *type_named(const char *name);

#endif
