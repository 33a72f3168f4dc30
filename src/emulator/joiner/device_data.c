#include "device_data.h"

#include <string.h>

// The checker's margins of a variable are half of this on each side.
enum { GAP = 512 };

static bool is_instrumented(const struct object *device)
{
    for (size_t i = 0; i < device->symbol_count; ++i) {
        if (strcmp(device->symbols[i].name, "__tsan_init") == 0)
            return true;
    }
    return false;
}

static bool is_data(const char *name)
{
    return strncmp(name, ".data", strlen(".data")) == 0
            || strncmp(name, ".bss", strlen(".bss")) == 0
            || strncmp(name, ".rodata", strlen(".rodata")) == 0;
}

void device_data_set_apart(struct object *device)
{
    const size_t count = is_instrumented(device) ? device->section_count : 0;
    for (size_t i = 0; i < count; ++i) {
        Elf64_Shdr *section = &device->sections[i];
        if (!section->sh_size || !is_data(device->section_names[i]))
            continue;
        device->section_names[i] =
                section->sh_type == SHT_NOBITS ? "cuemu_device_zeros" : "cuemu_device_data";
        section->sh_flags = (section->sh_flags & SHF_GROUP) | SHF_ALLOC | SHF_WRITE;
        section->sh_entsize = 0;
        // Whatever follows in the file fills it: the section headers at least.
        section->sh_size += GAP;
    }
}
