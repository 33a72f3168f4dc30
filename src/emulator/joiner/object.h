#ifndef CUEMU_JOINER_OBJECT_H
#define CUEMU_JOINER_OBJECT_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>

struct symbol
{
    Elf64_Sym entry;
    const char *name;
    size_t section; // 0 if it lies in none
};

// A relocatable ELF file, in memory.
struct object
{
    const char *path;
    char *bytes;
    size_t size;
    Elf64_Shdr *sections;
    size_t section_count;
    const char **section_names;
    struct symbol *symbols;
    size_t symbol_count;
};

struct relocations
{
    Elf64_Rela *first, *end;
};

// These two end the program if they fail.
void object_read(struct object *object, const char *path);
void object_write(struct object *object);

// Adds a symbol that is not local, and returns its number.
size_t object_add_symbol(struct object *object, struct symbol symbol);
// Empty for a section of another kind.
struct relocations object_relocations(const struct object *object, size_t section);

static inline bool symbol_is_local(const struct symbol *symbol)
{
    return ELF64_ST_BIND(symbol->entry.st_info) == STB_LOCAL;
}

static inline bool symbol_is_variable(const struct symbol *symbol)
{
    return symbol->section && ELF64_ST_TYPE(symbol->entry.st_info) == STT_OBJECT;
}

#endif
