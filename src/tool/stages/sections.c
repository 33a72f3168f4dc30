#include "sections.h"
#include "../base/file.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Cubins are ELF files on Windows too, which has no elf.h.
typedef struct
{
    unsigned char e_ident[16];
    uint16_t e_type, e_machine;
    uint32_t e_version;
    uint64_t e_entry, e_phoff, e_shoff;
    uint32_t e_flags;
    uint16_t e_ehsize, e_phentsize, e_phnum, e_shentsize, e_shnum, e_shstrndx;
} ElfHeader;

typedef struct
{
    uint32_t sh_name, sh_type;
    uint64_t sh_flags, sh_addr, sh_offset, sh_size;
    uint32_t sh_link, sh_info;
    uint64_t sh_addralign, sh_entsize;
} ElfSection;

enum { ExtendedIndex = 0xffff };

void elf_pad_to_word(Text *text)
{
    static const char zeros[8];
    text_append(text, zeros, (0 - text->size) % sizeof zeros);
}

// Copies the object's table of sections. Null unless it is a 64-bit, little-endian ELF file.
static ElfSection *read_sections(Text object, ElfHeader *header, size_t *count)
{
    ElfSection first;
    if (object.size < sizeof *header + sizeof first)
        return NULL;
    memcpy(header, object.data, sizeof *header);
    if (memcmp(header->e_ident, "\177ELF\2\1", 6) != 0
        || header->e_shoff > object.size - sizeof first)
        return NULL;
    // The first entry holds the numbers that are too large for the header.
    memcpy(&first, object.data + header->e_shoff, sizeof first);
    *count = header->e_shnum ? header->e_shnum : first.sh_size;
    if (*count == 0 || *count > (object.size - header->e_shoff) / sizeof first)
        return NULL;
    return memcpy(resize(NULL, *count * sizeof first), object.data + header->e_shoff,
                  *count * sizeof first);
}

static ElfSection *find_section(Text object, const ElfHeader *header, ElfSection *sections,
                                size_t count, const char *name)
{
    const size_t names =
            header->e_shstrndx == ExtendedIndex ? sections->sh_link : header->e_shstrndx;
    const size_t size = strlen(name) + 1;
    for (size_t i = 0; names < count && i < count; i++) {
        const size_t at = sections[names].sh_offset + sections[i].sh_name;
        if (at + size <= object.size && memcmp(object.data + at, name, size) == 0)
            return &sections[i];
    }
    return NULL;
}

Text elf_section(Text object, const char *name)
{
    ElfHeader header;
    size_t count;
    ElfSection *sections = read_sections(object, &header, &count);
    const ElfSection *found =
            sections ? find_section(object, &header, sections, count, name) : NULL;
    return found ? (Text){ object.data + found->sh_offset, found->sh_size } : (Text){ 0 };
}

// The bytes go after the other sections, so that none of them moves, and the table after it.
bool elf_fill_section(Text object, const char *name, Text bytes, const char *path)
{
    ElfHeader header;
    size_t count;
    ElfSection *sections = read_sections(object, &header, &count);
    if (!sections)
        return false;
    ElfSection *section = find_section(object, &header, sections, count, name);
    const bool has_room = section && section->sh_size == 0;
    if (has_room) {
        const size_t table_size = count * sizeof *sections;
        const bool table_is_last = header.e_shoff + table_size == object.size;
        Text whole = { 0 };
        text_append(&whole, object.data, table_is_last ? header.e_shoff : object.size);
        elf_pad_to_word(&whole);
        section->sh_offset = whole.size;
        section->sh_size = bytes.size;
        text_append(&whole, bytes.data, bytes.size);
        header.e_shoff = whole.size;
        text_append(&whole, sections, table_size);
        memcpy(whole.data, &header, sizeof header);
        text_write(path, whole);
        free(whole.data);
    }
    free(sections);
    return has_room;
}

bool elf_is_whole(Text file)
{
    ElfHeader header;
    size_t count;
    const ElfSection *sections = read_sections(file, &header, &count);
    // ptxas writes the two tables last.
    return sections && header.e_phoff + (size_t)header.e_phnum * header.e_phentsize <= file.size;
}
