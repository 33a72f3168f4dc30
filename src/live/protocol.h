// How a build hands device code to a running program. The two share one folder of the build tree.
//
// A source is known by an ID, and each version of it by a STAMP. Its object holds a description:
//
//   cuda_live KIND         "whole" has its own code, and "part" goes into that of a "link"
//   folder PATH            id ID            name TEXT            stamp STAMP            code HASH
//
// A program locks a file running-*, which lists the stamps that it was built from. Each compilation
// and each device link replaces its offer, ID.offer: these lines, an empty one, and the code.
//
//   stamp STAMP            code HASH
//   input DATE SIZE PATH   a file that it was compiled from, as it was then
//   fits STAMP             the host code of that version may run with this device code
//   refuses STAMP MESSAGE  it may not
//   holds ID STAMP         a part of this link
#ifndef LIVE_PROTOCOL_H
#define LIVE_PROTOCOL_H

#include <stdint.h>

#define LIVE_DESCRIPTION_SECTION ".cuda_live"

// Device code takes the address of each variable and function from a table of slots, which at first
// lead to its own. The program points them at those of the code that it started with, so state and
// function pointers outlast the code that made them. The source's ID follows these two names.
#define LIVE_SLOTS "__cuda_live_slots_"
#define LIVE_SYMBOLS "__cuda_live_symbols_"

// This slot is null, or points at LiveTranslations, of which the last is null.
enum { LiveTranslationSlot = 0 };

// What an indirect call makes of a function pointer.
typedef struct
{
    uint64_t lasting, current;
} LiveTranslation;

typedef enum {
    LiveNothing,
    LiveVariable,
    // Another source defines it.
    LiveExternalVariable,
    LiveFunction,
    // An address in the initial value of the variable before it.
    LiveDataPointer,
    LiveFunctionPointer,
    // In the emulator, what a launch finds a kernel's code by.
    LiveKernelEntry
} LiveSymbolKind;

typedef struct
{
    uint64_t kind;
    // The same in each version that has this variable or function.
    uint64_t key;
    // Zero if no code uses it.
    uint64_t slot;
    // For a variable: where it is, its size, and a hash of its initialiser. For a pointer, the
    // first is its offset.
    uint64_t address, size, initialiser;
} LiveSymbol;

#endif
