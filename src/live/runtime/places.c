#include "places.h"
#include "live.h"

#include <stdlib.h>
#include <string.h>

void live_symbols_add(LiveSymbols *all, const LiveSymbol *symbols, size_t count,
                      const uint64_t *slots)
{
    all->symbol = live_allocated(realloc(all->symbol, (all->count + count + 1) * sizeof *symbols));
    for (size_t i = 0; i < count; i++) {
        LiveSymbol *added = &all->symbol[all->count++];
        *added = symbols[i];
        if (added->kind == LiveFunction)
            added->address = slots[added->slot];
    }
}

static bool has_place(const LiveSymbol *symbol)
{
    return symbol->kind == LiveVariable || symbol->kind == LiveFunction
            || symbol->kind == LiveKernelEntry;
}

LivePlace *live_place_of(const LivePlaces *places, const LiveSymbol *symbol)
{
    for (size_t i = 0; has_place(symbol) && i < places->count; i++) {
        if (places->place[i].key == symbol->key)
            return &places->place[i];
    }
    return NULL;
}

void live_place_add(LivePlaces *places, const LiveSymbol *variable, uint64_t address)
{
    places->place = live_allocated(realloc(places->place, ++places->count * sizeof(LivePlace)));
    places->place[places->count - 1] = (LivePlace){ .key = variable->key, .address = address };
}

void live_places_adopt(LivePlaces *places, LiveSymbols symbols)
{
    for (const LiveSymbol *it = symbols.symbol; it < symbols.symbol + symbols.count; it++) {
        if (has_place(it) && !live_place_of(places, it)) {
            live_place_add(places, it, it->address);
            live_takes_initial_value(places, it);
        }
    }
}

// An address just past a variable is also the next one's, which is then preferred.
static uint64_t lasting_address(uint64_t address, LiveSymbolKind kind, LiveSymbols all,
                                const LivePlaces *places)
{
    uint64_t lasting = address;
    for (const LiveSymbol *it = all.symbol; it < all.symbol + all.count; it++) {
        const uint64_t offset = address - it->address;
        const LivePlace *place =
                it->kind == kind && offset <= it->size ? live_place_of(places, it) : NULL;
        lasting = place ? place->address + offset : lasting;
        if (place && offset < it->size)
            break;
    }
    return lasting;
}

void live_slots_fill(uint64_t *slots, LiveSymbols source, LiveSymbols all, const LivePlaces *places)
{
    for (const LiveSymbol *it = source.symbol; it < source.symbol + source.count; it++) {
        const LivePlace *place = live_place_of(places, it);
        if (it->slot && place)
            slots[it->slot] = place->address;
        else if (it->slot && it->kind == LiveExternalVariable)
            slots[it->slot] = lasting_address(it->address, LiveVariable, all, places);
    }
}

LiveTranslation *live_translations(LiveSymbols all, const LivePlaces *places, size_t *size)
{
    LiveTranslation *list = live_allocated(calloc(all.count + 1, sizeof *list)), *end = list;
    for (const LiveSymbol *it = all.symbol; it < all.symbol + all.count; it++) {
        const LivePlace *place = it->kind == LiveFunction ? live_place_of(places, it) : NULL;
        if (place && place->address != it->address)
            *end++ = (LiveTranslation){ place->address, it->address };
    }
    *size = (size_t)(end + 1 - list) * sizeof *list;
    if (end > list)
        return list;
    free(list);
    return NULL;
}

bool live_takes_initial_value(LivePlaces *places, const LiveSymbol *symbol)
{
    LivePlace *place = symbol->kind == LiveVariable ? live_place_of(places, symbol) : NULL;
    if (!place || (place->is_initialised && place->initialiser == symbol->initialiser))
        return false;
    place->initialiser = symbol->initialiser;
    return place->is_initialised = true;
}

void live_relocate(char *value, const LiveSymbol *variable, LiveSymbols all,
                   const LivePlaces *places)
{
    for (const LiveSymbol *it = variable + 1; it < all.symbol + all.count; it++) {
        if (it->kind != LiveDataPointer && it->kind != LiveFunctionPointer)
            return;
        uint64_t address;
        memcpy(&address, value + it->address, sizeof address);
        address = lasting_address(
                address, it->kind == LiveDataPointer ? LiveVariable : LiveFunction, all, places);
        memcpy(value + it->address, &address, sizeof address);
    }
}
