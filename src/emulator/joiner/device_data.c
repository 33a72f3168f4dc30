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
    name += strncmp(name, ".l", 2) == 0 ? 2 : 1; // .ldata, of a large code model
    return strncmp(name, "data", strlen("data")) == 0 || strncmp(name, "bss", strlen("bss")) == 0
            || strncmp(name, "rodata", strlen("rodata")) == 0;
}

void device_data_set_apart(struct object *device)
{
    const bool has_gaps = is_instrumented(device);
    for (size_t i = 0; i < device->section_count; ++i) {
        Elf64_Shdr *section = &device->sections[i];
        if (!section->sh_size || !is_data(device->section_names[i]))
            continue;
        const Elf64_Xword writable = has_gaps ? SHF_WRITE : section->sh_flags & SHF_WRITE;
        device->section_names[i] = section->sh_type == SHT_NOBITS ? "cuemu_device_zeros"
                : writable                                        ? "cuemu_device_data"
                                                                  : "cuemu_device_constants";
        section->sh_flags = (section->sh_flags & SHF_GROUP) | SHF_ALLOC | writable;
        section->sh_entsize = 0;
        // Whatever follows in the file fills it: the section headers at least.
        section->sh_size += has_gaps ? GAP : 0;
    }
}
