// Reads an object file, and writes it back with new tables of symbols and names at its end.

#include "object.h"

#include "allocate.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static Elf64_Shdr *find_section(const struct object *object, Elf64_Word type)
{
    for (size_t i = 0; i < object->section_count; ++i) {
        if (object->sections[i].sh_type == type)
            return &object->sections[i];
    }
    return NULL;
}

static void *contents(const struct object *object, const Elf64_Shdr *section)
{
    return object->bytes + section->sh_offset;
}

// The header has room for small numbers alone. Section 0 holds the large ones.
static Elf64_Shdr *section_of_section_names(const struct object *object)
{
    const Elf64_Half number = ((const Elf64_Ehdr *)object->bytes)->e_shstrndx;
    return &object->sections[number == SHN_XINDEX ? object->sections[0].sh_link : number];
}

static void read_file(struct object *object)
{
    struct stat status;
    FILE *file = fopen(object->path, "rb");
    if (!file || fstat(fileno(file), &status) != 0)
        err(EXIT_FAILURE, "cannot read %s", object->path);
    object->size = (size_t)status.st_size;
    object->bytes = allocated(calloc(object->size + sizeof(Elf64_Ehdr), 1));
    if (fread(object->bytes, 1, object->size, file) != object->size)
        err(EXIT_FAILURE, "cannot read %s", object->path);
    fclose(file);
}

static void read_symbols(struct object *object)
{
    const Elf64_Shdr *table = find_section(object, SHT_SYMTAB);
    const Elf64_Shdr *large = find_section(object, SHT_SYMTAB_SHNDX);
    if (!table)
        errx(EXIT_FAILURE, "%s has no symbols", object->path);
    const Elf64_Sym *entries = contents(object, table);
    const char *names = contents(object, &object->sections[table->sh_link]);
    for (size_t i = 0; i < table->sh_size / sizeof *entries; ++i) {
        size_t section = entries[i].st_shndx < SHN_LORESERVE ? entries[i].st_shndx : 0;
        if (entries[i].st_shndx == SHN_XINDEX && large)
            section = ((const Elf64_Word *)contents(object, large))[i];
        object_add_symbol(object,
                          (struct symbol){ entries[i], names + entries[i].st_name, section });
    }
}

void object_read(struct object *object, const char *path)
{
    *object = (struct object){ .path = path };
    read_file(object);
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)object->bytes;
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_ident[EI_CLASS] != ELFCLASS64
        || header->e_type != ET_REL)
        errx(EXIT_FAILURE, "cuda_emulation needs 64-bit ELF objects, and %s is none", path);
    object->sections = (Elf64_Shdr *)(object->bytes + header->e_shoff);
    object->section_count = header->e_shnum ? header->e_shnum : object->sections[0].sh_size;
    object->section_names = allocated(calloc(object->section_count, sizeof(char *)));
    const char *names = contents(object, section_of_section_names(object));
    for (size_t i = 0; i < object->section_count; ++i)
        object->section_names[i] = names + object->sections[i].sh_name;
    read_symbols(object);
}

size_t object_add_symbol(struct object *object, struct symbol symbol)
{
    object->symbols = allocate_one_more(object->symbols, object->symbol_count, sizeof symbol);
    object->symbols[object->symbol_count] = symbol;
    return object->symbol_count++;
}

struct relocations object_relocations(const struct object *object, size_t section)
{
    const Elf64_Shdr *header = &object->sections[section];
    if (header->sh_type != SHT_RELA)
        return (struct relocations){ NULL, NULL };
    Elf64_Rela *first = contents(object, header);
    return (struct relocations){ first, first + header->sh_size / sizeof *first };
}

static void begin_section(Elf64_Shdr *section, FILE *file)
{
    while (ftell(file) % 8)
        fputc(0, file);
    section->sh_offset = (Elf64_Off)ftell(file);
    section->sh_size = 0;
}

// Returns where in the section it went.
static Elf64_Word append(Elf64_Shdr *section, const void *bytes, size_t size, FILE *file)
{
    fwrite(bytes, 1, size, file);
    section->sh_size += size;
    return (Elf64_Word)(section->sh_size - size);
}

// With clang, symbols and sections have their names in one table.
static void write_names(struct object *object, Elf64_Shdr *of_symbols, FILE *file)
{
    Elf64_Shdr *of_sections = section_of_section_names(object);
    begin_section(of_symbols, file);
    for (struct symbol *it = object->symbols; it < object->symbols + object->symbol_count; ++it) {
        const bool is_written = *it->name || it == object->symbols;
        it->entry.st_name =
                is_written ? append(of_symbols, it->name, strlen(it->name) + 1, file) : 0;
    }
    if (of_sections != of_symbols)
        begin_section(of_sections, file);
    for (size_t i = 0; i < object->section_count; ++i) {
        const char *name = object->section_names[i];
        object->sections[i].sh_name = append(of_sections, name, strlen(name) + 1, file);
    }
}

static void write_symbols(struct object *object, FILE *file)
{
    Elf64_Shdr *table = find_section(object, SHT_SYMTAB);
    Elf64_Shdr *large = find_section(object, SHT_SYMTAB_SHNDX);
    write_names(object, &object->sections[table->sh_link], file);
    begin_section(table, file);
    for (size_t i = 0; i < object->symbol_count; ++i)
        append(table, &object->symbols[i].entry, sizeof(Elf64_Sym), file);
    if (large)
        begin_section(large, file);
    for (size_t i = 0; large && i < object->symbol_count; ++i) {
        const struct symbol *it = &object->symbols[i];
        const Elf64_Word section = it->entry.st_shndx == SHN_XINDEX ? (Elf64_Word)it->section : 0;
        append(large, &section, sizeof section, file);
    }
}

void object_write(struct object *object)
{
    FILE *file = fopen(object->path, "r+b");
    if (!file || fseek(file, 0, SEEK_END) != 0)
        err(EXIT_FAILURE, "cannot write %s", object->path);
    write_symbols(object, file);
    if (fseek(file, 0, SEEK_SET) != 0
        || fwrite(object->bytes, 1, object->size, file) != object->size || ferror(file)
        || fclose(file) != 0)
        err(EXIT_FAILURE, "cannot write %s", object->path);
}
