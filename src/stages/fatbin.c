#include "fatbin.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

static void pad_to_word(Text *text)
{
    static const char zeros[8];
    text_append(text, zeros, -text->size % sizeof zeros);
}

// A wrapper has the bytes in an asm statement, and declares them as an array of 64-bit words.
static Text without_bytes(const char *path, size_t *size)
{
    static const char array[] = "extern const unsigned long long fatbinData[";
    const Text source = text_read(path);
    Text rest = source, wrapper = { 0 };
    *size = 0;
    for (char *line; (line = text_take_line(&rest));) {
        if (starts_with(line, "\".quad ") || starts_with(line, "\".xword "))
            continue;
        if (starts_with(line, array)) {
            char *end;
            *size = 8 * strtoull(line + strlen(array), &end, 10);
            memmove(line + strlen(array), end, strlen(end) + 1);
        }
        text_append(&wrapper, line, strlen(line));
        text_append(&wrapper, "\n", 1);
    }
    free(source.data);
    return wrapper;
}

bool fatbin_empty_wrapper(Fatbin *fatbin, const Plan *plan)
{
    static const char section[] = "\".section ";
    const char *path = words_suffix(plan_stage(plan, EmptyFatbin)->command, "--embedded-fatbin=");
    if (!path)
        return false;
    size_t size;
    fatbin->wrapper = without_bytes(path, &size);
    if (size == 0 || !text_contains(fatbin->wrapper, section))
        return false;
    const char *name = strstr(fatbin->wrapper.data, section) + strlen(section);
    fatbin->section = format("%.*s", (int)strcspn(name, ","), name);
    text_write(path, fatbin->wrapper);
    return true;
}

bool fatbin_read(Fatbin *fatbin, const Plan *plan)
{
    const Words command = plan_stage(plan, Fatbinary)->command;
    if (!words_suffix(command, "--create="))
        return false;
    fatbin->bytes = text_read(words_suffix(command, "--create="));
    pad_to_word(&fatbin->bytes);
    size_t size;
    const Text wrapper = without_bytes(words_suffix(command, "--embedded-fatbin="), &size);
    const bool fits = size == fatbin->bytes.size && text_equal(wrapper, fatbin->wrapper);
    free(wrapper.data);
    return fits;
}

// Copies the object's table of sections. Null unless it is a 64-bit, little-endian ELF file.
static Elf64_Shdr *read_sections(Text object, Elf64_Ehdr *header, size_t *count)
{
    Elf64_Shdr first;
    if (object.size < sizeof *header + sizeof first)
        return NULL;
    memcpy(header, object.data, sizeof *header);
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_ident[EI_CLASS] != ELFCLASS64
        || header->e_ident[EI_DATA] != ELFDATA2LSB || header->e_shoff > object.size - sizeof first)
        return NULL;
    // The first entry holds the numbers that are too large for the header.
    memcpy(&first, object.data + header->e_shoff, sizeof first);
    *count = header->e_shnum ? header->e_shnum : first.sh_size;
    if (*count == 0 || *count > (object.size - header->e_shoff) / sizeof first)
        return NULL;
    return memcpy(resize(NULL, *count * sizeof first), object.data + header->e_shoff,
                  *count * sizeof first);
}

static Elf64_Shdr *find_section(Text object, Elf64_Shdr *sections, size_t count, size_t names,
                                const char *name)
{
    const size_t size = strlen(name) + 1;
    for (size_t i = 0; names < count && i < count; i++) {
        const size_t at = sections[names].sh_offset + sections[i].sh_name;
        if (at + size <= object.size && memcmp(object.data + at, name, size) == 0)
            return &sections[i];
    }
    return NULL;
}

// The fatbin goes after the other sections, so that none of them moves, and the table after it.
bool fatbin_embed(const Fatbin *fatbin, Text object, const char *path)
{
    Elf64_Ehdr header;
    size_t count;
    Elf64_Shdr *sections = read_sections(object, &header, &count);
    if (!sections)
        return false;
    const size_t names = header.e_shstrndx == SHN_XINDEX ? sections->sh_link : header.e_shstrndx;
    Elf64_Shdr *section = find_section(object, sections, count, names, fatbin->section);
    const bool has_room = section && section->sh_size == 0;
    if (has_room) {
        const size_t table_size = count * sizeof *sections;
        const bool table_is_last = header.e_shoff + table_size == object.size;
        Text whole = { 0 };
        text_append(&whole, object.data, table_is_last ? header.e_shoff : object.size);
        pad_to_word(&whole);
        section->sh_offset = whole.size;
        section->sh_size = fatbin->bytes.size;
        text_append(&whole, fatbin->bytes.data, fatbin->bytes.size);
        header.e_shoff = whole.size;
        text_append(&whole, sections, table_size);
        memcpy(whole.data, &header, sizeof header);
        text_write(path, whole);
        free(whole.data);
    }
    free(sections);
    return has_room;
}
