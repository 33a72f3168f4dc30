// Each function has a section of its own, and one with a __shared__ declaration refers to a
// variable of that size. So a walk along the relocations finds all that a kernel can reach.

#include "footprint.h"

#include "allocate.h"
#include "mangling.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct node
{
    struct relocations edges;
    uint64_t shared;
    size_t visitor; // the section of the last kernel's entry that came here
    bool is_entry;
};

// The entry of another kernel is where a launch leads, and that kernel has its own shared memory.
static uint64_t walk(const struct object *device, struct node *nodes, size_t *stack, size_t entry)
{
    uint64_t total = 0;
    size_t depth = 0;
    for (stack[depth++] = entry; depth;) {
        const struct node *node = &nodes[stack[--depth]];
        total += node->shared;
        for (const Elf64_Rela *it = node->edges.first; it != node->edges.end; ++it) {
            const size_t next = device->symbols[ELF64_R_SYM(it->r_info)].section;
            if (next && !nodes[next].is_entry && nodes[next].visitor != entry) {
                nodes[next].visitor = entry;
                stack[depth++] = next;
            }
        }
    }
    return total;
}

void footprint_fill_in(struct object *device)
{
    struct node *nodes = allocated(calloc(device->section_count, sizeof *nodes));
    size_t *stack = allocated(calloc(device->section_count, sizeof *stack));
    const struct symbol *end = device->symbols + device->symbol_count;
    for (size_t i = 0; i < device->section_count; ++i) {
        const size_t from = device->sections[i].sh_info;
        if (device->sections[i].sh_type == SHT_RELA
            && device->sections[from].sh_flags & SHF_EXECINSTR)
            nodes[from].edges = object_relocations(device, i);
    }
    for (const struct symbol *it = device->symbols; it < end; ++it) {
        if (symbol_is_variable(it) && mangling_is_shared_footprint(it->name))
            nodes[it->section].shared = it->entry.st_size;
        nodes[it->section].is_entry |= symbol_is_variable(it) && mangling_is_kernel_entry(it->name);
    }
    for (size_t i = 0; i < device->section_count; ++i) {
        if (device->sections[i].sh_type == SHT_RELA && nodes[device->sections[i].sh_info].is_entry)
            nodes[device->sections[i].sh_info].edges = object_relocations(device, i);
    }
    for (const struct symbol *it = device->symbols; it < end; ++it) {
        if (!symbol_is_variable(it) || !mangling_is_kernel_entry(it->name))
            continue;
        const uint64_t total = walk(device, nodes, stack, it->section);
        memcpy(device->bytes + device->sections[it->section].sh_offset + it->entry.st_value, &total,
               sizeof total);
    }
    free(stack);
    free(nodes);
}
