// Where each variable of a module lives, and which value points at each function, for all versions.
#ifndef LIVE_PLACES_H
#define LIVE_PLACES_H

#include "../protocol.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct
{
    uint64_t key, address;
    // The initialiser that the variable was last given, if it was given one.
    uint64_t initialiser;
    bool is_initialised;
} LivePlace;

typedef struct
{
    LivePlace *place;
    size_t count;
} LivePlaces;

// The tables of one version, as host memory. A function's address is filled in from its slot.
typedef struct
{
    LiveSymbol *symbol;
    size_t count;
} LiveSymbols;

// Adds a source's symbols, given the slots as they were compiled.
void live_symbols_add(LiveSymbols *all, const LiveSymbol *symbols, size_t count,
                      const uint64_t *slots);

LivePlace *live_place_of(const LivePlaces *places, const LiveSymbol *symbol);
// Those of the code that the program started with.
void live_places_adopt(LivePlaces *places, LiveSymbols symbols);
void live_place_add(LivePlaces *places, const LiveSymbol *variable, uint64_t address);

// Points a source's slots at the lasting places. All variables must have one.
void live_slots_fill(uint64_t *slots, LiveSymbols source, LiveSymbols all,
                     const LivePlaces *places);
// Gives the list that LiveTranslationSlot needs and its size in bytes, or null if it needs none.
LiveTranslation *live_translations(LiveSymbols all, const LivePlaces *places, size_t *size);
// Whether a variable is new or has an edited initialiser. It then counts as initialised.
bool live_takes_initial_value(LivePlaces *places, const LiveSymbol *symbol);
// Leads the pointers in a copy of a variable's initial value to the lasting places.
void live_relocate(char *value, const LiveSymbol *variable, LiveSymbols all,
                   const LivePlaces *places);

#endif
