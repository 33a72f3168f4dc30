// What the translator knows of PTX. Each list ends with a null name.

#ifndef CUEMU_TRANSLATOR_PTX_TABLE_H
#define CUEMU_TRANSLATOR_PTX_TABLE_H

#include <stdbool.h>

#define PTX "::cuemu::ptx::"

enum { MOST_TYPES = 4 };

struct type
{
    const char *name;
    const char *code; // in cuemu::ptx: the C++ type of an integer, or the format of a real number
    int bits;
    int parts; // 2 for the likes of f16x2
    bool is_real;
};

struct meaning
{
    const char *name, *code;
};

// One form of an instruction. Lists are of words with a space before and after each.
//
// An operand is a letter, and the destination a capital:
//   t, s, r  of the first, second or third type     u  32 bits, unsigned      p  a predicate
//   w        twice as wide as the first type        a  an address             b  plain bits
//   f        a matrix fragment: plain bits, in a list of whole registers
//   ?        those that follow are 0 if left out
// A list in braces is one value, with its first element in the low bits. So is the pair d|p.
//
// The code is a C++ expression whose names are those of cuemu::ptx, unless they start with "_" or
// follow "::". It is worked out for each part of a packed destination.
//   $1 ... $5        the operands, counted from the destination's $0, or from $1 with none
//   $t, $s, $r, $q   the types            $m  the modifiers' flags
//   $n               the size in bytes of the first type, or of a vector of it
// In the code of an atomic instruction, $0 is the value in memory, and the result replaces it.
struct form
{
    const char *name; // with the modifiers that it must have
    const char *modifiers; // a list of those that it may have
    const char *types; // a list for each, with "/" between them
    const char *operands;
    const char *code;
};

extern const struct type ptx_types[];
extern const struct meaning ptx_flags[], ptx_special_registers[];
extern const struct form ptx_forms[];

#endif
