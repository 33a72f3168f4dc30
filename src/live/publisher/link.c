// Offers the code of a device link.
#include "offer.h"
#include "publisher.h"
#include "versions.h"
#include "../protocol.h"

#include "base/file.h"
#include "commands.h"
#include "os.h"
#include "stages/sections.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

// An object or an archive has the descriptions as plain text.
static Words parts_in(Words files)
{
    Words descriptions = { 0 };
    for (size_t i = 0; i < files.count; i++) {
        const Text all = text_read(files.word[i]);
        for (Text rest = all; (rest.data = text_find(rest, "cuda_live part\nfolder "));) {
            words_add_once(&descriptions, text_of(rest.data++).data);
            rest.size = all.size - (size_t)(rest.data - all.data);
        }
        free(all.data);
    }
    return descriptions;
}

static const char *value_in(const char *text, const char *key)
{
    const Words values = lines_with_key(text, key);
    return values.count > 0 ? values.word[0] : "";
}

static void add_part(Text *lines, const char *description, const char *with_stamp)
{
    text_add(lines,
             format("holds %s %s\n", value_in(description, "id"), value_in(with_stamp, "stamp")));
}

int offer_link_command(Words arguments)
{
    const char *id = required_word(&arguments), *project = required_word(&arguments);
    const char *path = required_word(&arguments);
    const Text object = text_read(path), code = elf_section(object, ".nv_fatbin");
    const Words parts = parts_in(arguments);
    Text lines = text_of("");
    for (size_t i = 0; i < parts.count; i++)
        add_part(&lines, parts.word[i], parts.word[i]);
    if (code.size == 0
        || !elf_fill_section(object, LIVE_DESCRIPTION_SECTION,
                             offer_description("link", id, project, lines.data), path))
        fail("the device link's object has a form that cuda_live does not know");
    offer_publish(id, lines, code);
    return EXIT_SUCCESS;
}

// A device pass also has the data of host code, which may name what only the program has.
static void weaken_imports(Text object)
{
    const Text table = elf_section(object, ".symtab"), names = elf_section(object, ".strtab");
    for (size_t at = sizeof(Elf64_Sym); at < table.size; at += sizeof(Elf64_Sym)) {
        Elf64_Sym symbol;
        memcpy(&symbol, table.data + at, sizeof symbol);
        // The compiler's own functions may be in an archive, where a weak name finds nothing.
        if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_TYPE(symbol.st_info) != STT_TLS
            && !starts_with(names.data + symbol.st_name, "__"))
            symbol.st_info = (unsigned char)ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
        memcpy(table.data + at, &symbol, sizeof symbol);
    }
}

Text link_library(const Text *objects, size_t count, Words linker)
{
    Words command = WORDS(words_take(&linker));
    for (size_t i = 0; i < count; i++) {
        words_add(&command, format("%s/%zu.o", process_scratch(), i));
        weaken_imports(objects[i]);
        text_write(command.word[i + 1], objects[i]);
    }
    const char *library = format("%s/library", process_scratch());
    words_add_all(&command, words_concat(linker, WORDS("-o", library)));
    if (process_run(command, INHERITED_STREAMS) != 0)
        fail("the device code cannot be linked for reloading");
    return text_read(library);
}

int link_emulated_command(Words arguments)
{
    const char *id = required_word(&arguments), *project = required_word(&arguments);
    const char *description = required_word(&arguments);
    const Words parts = parts_in(words_take_until(&arguments, "--"));
    Text *objects = resize(NULL, (parts.count + 1) * sizeof(Text));
    Text lines = text_of("");
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.word[i];
        const Text offer =
                text_read(format("%s/%s.offer", value_in(part, "folder"), value_in(part, "id")));
        char *code = text_find(offer, "\n\n");
        if (!code)
            fail("the device code of %s is gone from its build folder. Build it again.",
                 value_in(part, "name"));
        *code = '\0';
        code += 2;
        add_part(&lines, part, offer.data);
        objects[i] = (Text){ code, offer.size - (size_t)(code - offer.data) };
    }
    text_write(description, offer_description("link", id, project, lines.data));
    offer_publish(id, lines, link_library(objects, parts.count, arguments));
    return EXIT_SUCCESS;
}
