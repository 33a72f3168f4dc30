// Usage: joiner [--separable] SYMBOL-LIST HOST.o DEVICE.o >TABLE.s
//
// Changes the objects of the two passes of a .cu file, so that a linker can make one of them:
//
// - What the host pass says of a kernel's entry or of a managed variable, it says of the
// device's.
//   Of any other device variable it keeps a copy, which is zero unless it is const, as under nvcc.
// - The device's other symbols get a suffix, so that an inline function has a body for each pass.
//   Only with separable compilation is that suffix the same in all files.
// - The device pass runs no constructors of the program's, and has its own heap and printf.
//
// The table lists the device variables, for the runtime.

#include "allocate.h"
#include "device_data.h"
#include "footprint.h"
#include "mangling.h"
#include "object.h"

#include <err.h>
#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Constructors up to this priority are the compiler's own, for sanitizers and coverage.
enum { LAST_RESERVED_PRIORITY = 100 };
enum { CONSTANT_LIMIT = 64 * 1024 };

enum kind { KIND_NONE, KIND_VARIABLE, KIND_MANAGED, KIND_CONSTANT, KIND_FUNCTION };

struct pair
{
    const char *key;
    size_t value;
};

struct join
{
    struct object host, device;
    bool is_separable;
    char unique[32]; // a suffix that no other file has
    void *kinds; // by plain name
    void *places; // of the variables' declarations, by plain name
    size_t constant_size;
    void *exports; // the device's symbols that the host pass uses, by common name
    void *host_copies; // the host's symbols for the device's variables, by common name
};

static int compare(const void *a, const void *b)
{
    return strcmp(((const struct pair *)a)->key, ((const struct pair *)b)->key);
}

// Returns the value that the key had, or 0.
static size_t table_add(void **table, const char *key, size_t value)
{
    struct pair *added = allocated(malloc(sizeof *added));
    *added = (struct pair){ allocated(strdup(key)), value };
    const struct pair *entry = *(struct pair **)allocated(tsearch(added, table, compare));
    return entry == added ? 0 : entry->value;
}

static size_t table_get(void *const *table, const char *key)
{
    struct pair **found = tfind(&(struct pair){ key, 0 }, table, compare);
    return found ? (*found)->value : 0;
}

static const char *suffixed(const char *name, const char *suffix)
{
    char *whole = NULL;
    return allocated(asprintf(&whole, "%s%s", name, suffix) < 0 ? NULL : whole);
}

static void read_kinds(struct join *join, const char *path)
{
    FILE *list = fopen(path, "r");
    if (!list)
        err(EXIT_FAILURE, "cannot read %s", path);
    char *line = NULL;
    const char *place = NULL;
    size_t size = 0;
    while (getline(&line, &size, list) > 0) {
        line[strcspn(line, "\n")] = '\0';
        const char *name = line + strcspn(line, " ") + 1;
        if (*line == 'a') {
            place = allocated(strdup(name));
            continue;
        }
        table_add(&join->places, name, (size_t)place);
        const enum kind kind = *line == 'v' ? KIND_VARIABLE
                : *line == 'm'              ? KIND_MANAGED
                : *line == 'c'              ? KIND_CONSTANT
                                            : KIND_FUNCTION;
        table_add(&join->kinds, name, kind);
    }
    free(line);
    fclose(list);
}

static enum kind kind_of(const struct join *join, const char *symbol)
{
    char *name = mangling_plain_name(symbol);
    const size_t kind = table_get(&join->kinds, name);
    free(name);
    return (enum kind)kind;
}

static bool is_device_variable(const struct join *join, const struct symbol *symbol)
{
    const enum kind kind = symbol_is_variable(symbol) ? kind_of(join, symbol->name) : KIND_NONE;
    return kind != KIND_NONE && kind != KIND_FUNCTION;
}

static bool has_host_copy(enum kind kind)
{
    return kind == KIND_VARIABLE || kind == KIND_CONSTANT;
}

static uint64_t hash(uint64_t state, const struct object *object)
{
    for (size_t i = 0; i < object->size; ++i)
        state = (state ^ (unsigned char)object->bytes[i]) * 0x100000001b3U; // FNV-1a
    return state;
}

static void drop_constructors(struct object *device)
{
    for (size_t i = 0; i < device->section_count; ++i) {
        Elf64_Shdr *section = &device->sections[i];
        const size_t array = section->sh_type == SHT_RELA ? section->sh_info : i;
        const Elf64_Word type = device->sections[array].sh_type;
        const char *priority = strrchr(device->section_names[array], '.');
        const bool is_reserved = priority && priority != device->section_names[array]
                && strtol(priority + 1, NULL, 10) <= LAST_RESERVED_PRIORITY;
        if ((type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY) && !is_reserved)
            section->sh_size = 0;
    }
}

static const char *runtime_name(const char *name)
{
    static const char *const pairs[][2] = {
        { "printf", "cuemu_printf" }, { "__assert_fail", "cuemu_assert_fail" },
        { "malloc", "cuemu_malloc" }, { "_Znwm", "cuemu_malloc" },
        { "_Znam", "cuemu_malloc" },  { "free", "cuemu_free" },
        { "_ZdlPv", "cuemu_free" },   { "_ZdlPvm", "cuemu_free" },
        { "_ZdaPv", "cuemu_free" },   { "_ZdaPvm", "cuemu_free" },
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; ++i) {
        if (strcmp(name, pairs[i][0]) == 0)
            return pairs[i][1];
    }
    return name;
}

static const char *name_of_import(const struct join *join, const char *name)
{
    if (runtime_name(name) == name
        && (kind_of(join, name) == KIND_FUNCTION
            || (join->is_separable && has_host_copy(kind_of(join, name)))))
        return suffixed(name, ".device");
    return runtime_name(name);
}

// Weak, because a program may link two copies of a file that exports nothing else.
static void make_private(const struct join *join, struct symbol *symbol)
{
    symbol->name = suffixed(symbol->name, join->unique);
    symbol->entry.st_info =
            (unsigned char)ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol->entry.st_info));
    symbol->entry.st_other = STV_HIDDEN;
}

// Returns the number of a symbol by which another object can reach this one.
static size_t export_symbol(struct join *join, size_t number, bool is_public)
{
    struct symbol *symbol = &join->device.symbols[number];
    if (symbol_is_local(symbol)) {
        number = object_add_symbol(&join->device, *symbol);
        make_private(join, &join->device.symbols[number]);
    } else if (!is_public) {
        make_private(join, symbol);
    }
    return number;
}

static void count_constant(struct join *join, const char *name, size_t size)
{
    join->constant_size += size;
    if (join->constant_size <= CONSTANT_LIMIT)
        return;
    fprintf(stderr,
            "%s: error: with '%s', this file's __constant__ variables take %zu bytes, and a GPU "
            "has "
            "room for 65536; make the largest __device__ [cuda_emulation]\n",
            (const char *)table_get(&join->places, name), // NOLINT(performance-no-int-to-ptr)
            name, join->constant_size);
    exit(EXIT_FAILURE);
}

static void share_with_host(struct join *join, size_t number, bool is_variable)
{
    const struct symbol symbol = join->device.symbols[number];
    const enum kind kind = is_variable ? kind_of(join, symbol.name) : KIND_NONE;
    const bool is_public = is_variable && join->is_separable;
    if (is_public && has_host_copy(kind) && !symbol_is_local(&symbol))
        join->device.symbols[number].name = suffixed(symbol.name, ".device");
    const size_t exported = export_symbol(join, number, is_public);
    char *name = mangling_common_name(symbol.name);
    if (table_add(&join->exports, name, exported))
        errx(EXIT_FAILURE, "two kernels differ only in a type without a name; name it (%s)", name);
    const size_t copy = table_get(&join->host_copies, name);
    free(name);
    if (!is_variable)
        return;
    const char *on_device = join->device.symbols[exported].name;
    name = mangling_plain_name(symbol.name);
    if (kind == KIND_CONSTANT)
        count_constant(join, name, symbol.entry.st_size);
    printf(".quad \"%s\", \"%s\", %" PRIu64
           ", 1f, %d, %d\n.pushsection .rodata\n1: .asciz \"%s\"\n.popsection\n",
           on_device, copy ? join->host.symbols[copy].name : on_device, symbol.entry.st_size,
           kind == KIND_MANAGED, kind == KIND_CONSTANT, name);
    free(name);
}

static void clear_unless_const(const struct object *host, const struct symbol *variable)
{
    const Elf64_Shdr *section = &host->sections[variable->section];
    if (section->sh_type == SHT_PROGBITS && section->sh_flags & SHF_WRITE
        && !strstr(host->section_names[variable->section], ".rel.ro"))
        memset(host->bytes + section->sh_offset + variable->entry.st_value, 0,
               variable->entry.st_size);
}

// The table needs a symbol for each that is not local.
static void find_host_copies(struct join *join)
{
    struct object *host = &join->host;
    for (size_t i = 1, count = host->symbol_count; i < count; ++i) {
        struct symbol alias = host->symbols[i];
        if (!symbol_is_variable(&alias) || !has_host_copy(kind_of(join, alias.name)))
            continue;
        clear_unless_const(host, &alias);
        char *name = mangling_common_name(alias.name);
        const bool is_public = join->is_separable && !symbol_is_local(&alias);
        alias.name = suffixed(alias.name, ".copy");
        make_private(join, &alias);
        table_add(&join->host_copies, name, is_public ? i : object_add_symbol(host, alias));
        free(name);
    }
}

// A group of sections goes by a symbol's name, and that may be a local one.
static void rename_groups(struct join *join, const char *suffix)
{
    for (size_t i = 0; i < join->device.section_count; ++i) {
        const Elf64_Shdr *section = &join->device.sections[i];
        struct symbol *signature =
                section->sh_type == SHT_GROUP ? &join->device.symbols[section->sh_info] : NULL;
        if (signature && symbol_is_local(signature) && *signature->name)
            signature->name = suffixed(signature->name, suffix);
    }
}

static void rename_device_symbols(struct join *join)
{
    const size_t count = join->device.symbol_count;
    for (size_t i = 1; i < count; ++i) {
        struct symbol *it = &join->device.symbols[i];
        const bool is_variable = is_device_variable(join, it);
        if (is_variable || (symbol_is_variable(it) && mangling_is_kernel_entry(it->name)))
            share_with_host(join, i, is_variable);
        else if (symbol_is_local(it) || strstr(it->name, "__cuda_live_tables_") == it->name)
            continue;
        else if (it->entry.st_shndx == SHN_UNDEF)
            it->name = name_of_import(join, it->name);
        else if (join->is_separable && strcmp(it->name, "main") != 0)
            it->name = suffixed(it->name, ".device");
        else
            make_private(join, it);
    }
    rename_groups(join, join->is_separable ? ".device" : join->unique);
}

struct redirection
{
    size_t symbol;
    bool is_only_for_debuggers; // which show the device's value in the host's frames too
};

// An assembler refers to a local symbol by way of its section, which here holds nothing else.
// AddressSanitizer's list of variables must go on naming the host's.
static void redirect_host(struct object *host, const struct redirection *by_section)
{
    for (size_t i = 0; i < host->section_count; ++i) {
        const struct relocations all = object_relocations(host, i);
        const bool is_for_debuggers = strstr(host->section_names[i], ".debug_");
        if (strstr(host->section_names[i], "LASAN")
            || strstr(host->section_names[i], "asan_globals")
            || strstr(host->section_names[i], ".L__unnamed_"))
            continue;
        for (Elf64_Rela *it = all.first; it != all.end; ++it) {
            const struct redirection to =
                    by_section[host->symbols[ELF64_R_SYM(it->r_info)].section];
            if (to.symbol && (is_for_debuggers || !to.is_only_for_debuggers))
                it->r_info = ELF64_R_INFO(to.symbol, ELF64_R_TYPE(it->r_info));
        }
    }
}

static void import_into_host(struct join *join, size_t count)
{
    struct object *host = &join->host;
    struct redirection *by_section = allocated(calloc(host->section_count, sizeof *by_section));
    for (size_t i = 1; i < count; ++i) {
        struct symbol *it = &host->symbols[i];
        const char *indicator = "__odr_asan.";
        const bool is_indicator = strncmp(it->name, indicator, strlen(indicator)) == 0;
        const size_t section = it->section;
        size_t exported = 0;
        bool is_copy = false;
        if (symbol_is_variable(it)) {
            char *name = mangling_common_name(it->name + (is_indicator ? strlen(indicator) : 0));
            exported = table_get(&join->exports, name);
            is_copy = table_get(&join->host_copies, name);
            free(name);
        }
        if (exported && !symbol_is_local(it) && !(is_copy && join->is_separable)) {
            it->name = suffixed(it->name, ".host");
            make_private(join, it);
        }
        if (exported && !is_indicator) {
            const struct symbol import = { .entry.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE),
                                           .name = join->device.symbols[exported].name };
            by_section[section] = (struct redirection){ object_add_symbol(host, import), is_copy };
        } else if (strcmp(it->name, "cuemu_variables") == 0) {
            it->name = suffixed(it->name, join->unique);
        }
    }
    redirect_host(host, by_section);
    free(by_section);
}

// clang's parallel regions run in LLVM's library. GCC's, which the program may link as well, has
// functions of the same names, but not in this version.
static void bind_to_llvms_openmp(struct object *host)
{
    bool has_regions = false;
    for (size_t i = 1; i < host->symbol_count; ++i)
        has_regions |= strncmp(host->symbols[i].name, "__kmpc_", strlen("__kmpc_")) == 0;
    for (size_t i = 1; has_regions && i < host->symbol_count; ++i) {
        struct symbol *it = &host->symbols[i];
        if (it->entry.st_shndx == SHN_UNDEF && strncmp(it->name, "omp_", strlen("omp_")) == 0)
            it->name = suffixed(it->name, "@VERSION");
    }
}

int main(int argc, char **argv)
{
    static struct join join;
    join.is_separable = argc > 1 && strcmp(argv[1], "--separable") == 0;
    if (argc != 4 + join.is_separable)
        errx(EXIT_FAILURE, "usage: %s [--separable] SYMBOL-LIST HOST.o DEVICE.o", argv[0]);
    read_kinds(&join, argv[argc - 3]);
    object_read(&join.host, argv[argc - 2]);
    object_read(&join.device, argv[argc - 1]);
    snprintf(join.unique, sizeof join.unique, ".device.%" PRIu64,
             hash(hash(0xcbf29ce484222325U, &join.host), &join.device));

    drop_constructors(&join.device);
    footprint_fill_in(&join.device);
    printf(".section .note.GNU-stack, \"\", %%progbits\n.section .data.rel.ro, \"aw\"\n.balign 8\n"
           ".weak cuemu_variables%s\n.hidden cuemu_variables%s\ncuemu_variables%s:\n",
           join.unique, join.unique, join.unique);
    const size_t host_symbol_count = join.host.symbol_count;
    find_host_copies(&join);
    rename_device_symbols(&join);
    puts(".quad 0");
    import_into_host(&join, host_symbol_count);

    bind_to_llvms_openmp(&join.host);
    device_data_set_apart(&join.device);
    object_write(&join.host);
    object_write(&join.device);
    if (ferror(stdout) || fclose(stdout) != 0)
        err(EXIT_FAILURE, "cannot write the table");
    return EXIT_SUCCESS;
}
