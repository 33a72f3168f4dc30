// Rewrites the PTX that cicc prints, which has its variables first and an instruction on each line.
//
// Constant memory belongs to one module and cannot be shared, so it all becomes global memory.
#include "publisher.h"
#include "../protocol.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/table.h"
#include "commands.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$" DIGITS

typedef struct
{
    const char *name;
    // A variable's line, or a function's prototype.
    const char *declaration;
    bool is_function, is_address_taken;
    size_t slot;
} Symbol;

typedef struct
{
    const char *id;
    Words lines;
    size_t first_body;
    Table symbols;
    Words variables, functions, slots;
    Text facts;
} Module;

static Symbol *symbol_at(const Module *module, const char *text)
{
    return (Symbol *)table_find(&module->symbols, text, strspn(text, NAME_CHARACTERS));
}

static const char *without_linkage(const char *line)
{
    static const char *const linkages[] = { ".visible ", ".weak ", ".extern ", ".common " };
    for (size_t i = 0; i < COUNT(linkages); i++) {
        if (starts_with(line, linkages[i]))
            return line + strlen(linkages[i]);
    }
    return line;
}

// The first word that is no directive, number or list in parentheses.
static const char *declared_name(const char *text)
{
    while (*(text += strspn(text, BLANKS)) && strchr(".(" DIGITS, *text))
        text += *text == '(' ? strcspn(text, ")") + 1 : strcspn(text, BLANKS);
    return between(text, text + strspn(text, NAME_CHARACTERS));
}

static void add_symbol(Module *module, const char *declaration, bool is_function)
{
    const char *name = declared_name(declaration);
    if (table_get(&module->symbols, name))
        return;
    Symbol *symbol = resize(NULL, sizeof *symbol);
    *symbol = (Symbol){ .name = name, .declaration = declaration, .is_function = is_function };
    table_set(&module->symbols, name, symbol);
    words_add(is_function ? &module->functions : &module->variables, name);
}

// The parameters' types, without what the optimiser has found out about pointers.
static void add_kernel(Module *module, Words head)
{
    Hash signature = 0;
    for (size_t i = 1; i < head.count; i++) {
        const char *parameter = strstr(head.word[i], ".param ");
        const char *size = parameter ? strchr(parameter, '[') : NULL;
        if (size)
            hash_bytes(&signature, size, strcspn(size, "]"));
        if (parameter)
            hash_number(&signature, strtoul(parameter + strcspn(parameter, DIGITS), NULL, 10));
    }
    text_add(&module->facts,
             format("kernel %s %s\n", declared_name(head.word[0]), hash_text(signature)));
}

static void read_declarations(Module *module)
{
    const Words lines = module->lines;
    module->first_body = lines.count;
    for (size_t i = 0; i < lines.count; i++) {
        const char *kind = *lines.word[i] == '.' ? without_linkage(lines.word[i]) : "";
        if (i < module->first_body && matches(kind, ".global* .const*") && strstr(kind, ".align "))
            add_symbol(module, lines.word[i], false);
        if (!starts_with(kind, ".func") && !starts_with(kind, ".entry"))
            continue;
        size_t end = i;
        while (end + 1 < lines.count && *lines.word[end] != '{' && !ends_with(lines.word[end], ";"))
            end++;
        const bool has_body = *lines.word[end] == '{';
        const Words head = { lines.word + i, end - i + !has_body };
        if (has_body && module->first_body > i)
            module->first_body = i;
        if (starts_with(kind, ".func"))
            add_symbol(module, format("%s%s", words_join(head, "\n"), has_body ? ";" : ""), true);
        else if (has_body)
            add_kernel(module, head);
    }
}

static size_t slot_of(Module *module, Symbol *symbol)
{
    if (!symbol->slot) {
        symbol->slot = module->slots.count;
        words_add(&module->slots, symbol->name);
    }
    symbol->is_address_taken = true;
    return symbol->slot;
}

static const char *in_global_memory(const char *line)
{
    if (!strstr(line, ".const") || strstr(line, "isspacep") || strstr(line, ".file"))
        return line;
    return replaced(replaced(replaced(line, "ld.const.", "ld.global.nc."), ".const.", ".global."),
                    ".const ", ".global ");
}

// Loads the address of each symbol among the operands before the instruction, which gets a
// register.
static void rewrite_instruction(Module *module, const char *line, Text *out)
{
    const bool is_move = strstr(line, "mov.");
    Text rest = { 0 };
    unsigned count = 0;
    for (const char *at = line; (at = strpbrk(at, "[,"));) {
        at += 1 + strspn(at + 1, " \t");
        Symbol *symbol = *at == '%' ? NULL : symbol_at(module, at);
        if (!symbol || (symbol->is_function && !is_move))
            continue;
        text_append(&rest, line, (size_t)(at - line));
        text_add(&rest, format("%%live%u", ++count));
        line = at + strlen(symbol->name);
        text_add(out,
                 format("\tld.const.u64 %%live%u, [" LIVE_SLOTS "%s+%zu];\n", count, module->id,
                        8 * slot_of(module, symbol)));
        if (*line == '+' && isdigit((unsigned char)line[1])) {
            const unsigned long long offset = strtoull(line + 1, (char **)&line, 10);
            text_add(out, format("\tadd.s64 %%live%u, %%live%u, %llu;\n", count, count, offset));
        }
    }
    text_append(out, rest.data, rest.size);
    text_add(out, line);
}

// The sequence that passes a call's arguments starts here. If the call is through a pointer, that
// is looked up among the translations first.
static void translate_callee(Module *module, size_t start, Text *out)
{
    const char **lines = module->lines.word, **line = lines + start;
    while (*line && !strstr(*line, "} // callseq") && !strstr(*line, ".callprototype"))
        line++;
    if (!*line || !strstr(*line, ".callprototype"))
        return;
    while (*line && !strstr(*line, "\tcall"))
        line++;
    while (*line && !strchr(*line, '%'))
        line++;
    if (!*line)
        fail("the PTX has a call of an unknown form");
    const char *name = strchr(*line, '%'), *end = name + 1 + strspn(name + 1, NAME_CHARACTERS);
    text_add(out,
             format("\t{ .reg .b64 %%at, %%from, %%to; .reg .pred %%is;\n"
                    "\tmov.u64 %%live0, %s;\n"
                    "\tld.const.u64 %%at, [" LIVE_SLOTS "%s];\n"
                    "\tsetp.eq.u64 %%is, %%at, 0; @%%is bra $live_done;\n"
                    "$live_next:\n"
                    "\tld.global.nc.v2.u64 {%%from, %%to}, [%%at]; add.s64 %%at, %%at, 16;\n"
                    "\tsetp.eq.u64 %%is, %%from, 0; @%%is bra $live_done;\n"
                    "\tsetp.ne.u64 %%is, %%from, %%live0; @%%is bra $live_next;\n"
                    "\tmov.u64 %%live0, %%to;\n"
                    "$live_done: }\n",
                    between(name, end), module->id));
    *line = format("%s%%live0%s", between(*line, name), end);
}

static Text rewritten_bodies(Module *module)
{
    Text out = text_of("");
    // Inline assembly may name registers of its own like a variable.
    bool is_in_assembly = false, has_own_names = false, is_in_section = false;
    for (size_t i = module->first_body; i < module->lines.count; i++) {
        const char *line = module->lines.word[i], *code = line + strspn(line, " \t");
        if (starts_with(code, "// begin inline asm") || starts_with(code, "// end inline asm"))
            is_in_assembly = code[3] == 'b';
        has_own_names = is_in_assembly && (has_own_names || strstr(code, ".reg"));
        is_in_section = starts_with(code, ".section") || (is_in_section && *code != '}');
        if (starts_with(code, "{ // callseq"))
            translate_callee(module, i, &out);

        if (is_in_section || *code == '/')
            text_add(&out, line);
        else if (*code == '.' || has_own_names || strstr(code, ".param"))
            text_add(&out, in_global_memory(line));
        else
            rewrite_instruction(module, in_global_memory(line), &out);
        text_add(&out, equal(line, "{") && !is_in_section ? "\n\t.reg .b64 %live<8>;\n" : "\n");
    }
    return out;
}

static void add_entry(Words *entries, LiveSymbolKind kind, Hash key, size_t slot,
                      const char *address, uint64_t size, Hash initialiser)
{
    words_add(entries,
              format("%u, 0x%" PRIx64 ", %zu, %s, %" PRIu64 ", 0x%" PRIx64, kind, key, slot,
                     address, size, initialiser));
}

// A name without linkage may stand for something else in each source of a device link.
static Hash key_of(const Module *module, const Symbol *symbol)
{
    Hash key = hash_of(symbol->name);
    if (without_linkage(symbol->declaration) == symbol->declaration)
        hash_string(&key, module->id);
    return key;
}

// An address is an element of 64 bits, or a byte of it is each of eight elements: 0xFF(name).
static void add_pointers(Module *module, const char *value, size_t element_size, Words *entries)
{
    for (size_t offset = 0; value; value = strchr(value, ','), offset += element_size) {
        value += strspn(value, "={, ");
        const char *name = after(value, "0xFF(") ? after(value, "0xFF(") : value;
        Symbol *symbol =
                symbol_at(module, after(name, "generic(") ? after(name, "generic(") : name);
        if (!symbol)
            continue;
        if (symbol->is_function)
            slot_of(module, symbol);
        symbol->is_address_taken = true;
        add_entry(entries, symbol->is_function ? LiveFunctionPointer : LiveDataPointer, 0, 0,
                  format("%zu", offset), 0, 0);
    }
}

static void add_variable(Module *module, const Symbol *variable, Words *entries)
{
    const char *line = variable->declaration, *value = strchr(line, '=');
    const char *type = strchr(strstr(line, ".align ") + 1, '.');
    const size_t element_size = strtoul(type + 2, NULL, 10) / 8;
    const char *bound = strchr(type, '[');
    const uint64_t size = element_size * (bound ? strtoull(bound + 1, NULL, 10) : 1);

    // Strings are numbered as they come, so an initialiser is hashed with their text.
    Hash initialiser = hash_of(value ? value : "");
    for (const char *at = value; at && (at = strstr(at + 1, "$str"));) {
        if (symbol_at(module, at))
            hash_string(&initialiser, symbol_at(module, at)->declaration);
    }
    const bool is_unnamed = matches(variable->name, "$* __unnamed* __const_* __T*");
    Hash key = is_unnamed ? initialiser : key_of(module, variable);
    hash_number(&key, size);
    add_entry(entries, starts_with(line, ".extern") ? LiveExternalVariable : LiveVariable, key,
              variable->slot, variable->name, size, initialiser);
    if (!is_unnamed && !starts_with(variable->name, "_ZZ"))
        text_add(&module->facts, format("variable %s %" PRIu64 "\n", variable->name, size));
    add_pointers(module, value, element_size, entries);
}

static Text tables_of(Module *module)
{
    Words entries = { 0 };
    add_entry(&entries, LiveNothing, 0, 0, "0", 0, 0);
    for (size_t i = 0; i < module->variables.count; i++)
        add_variable(module, table_get(&module->symbols, module->variables.word[i]), &entries);

    Text tables = text_of("");
    for (size_t i = 0; i < module->functions.count; i++) {
        const Symbol *function = table_get(&module->symbols, module->functions.word[i]);
        if (!function->is_address_taken)
            continue;
        add_entry(&entries, LiveFunction, key_of(module, function), function->slot, "0", 0, 0);
        text_add(&tables, format("%s\n", function->declaration));
        text_add(&module->facts, format("function %s\n", function->name));
    }
    text_add(&tables,
             format(".visible .const .align 8 .u64 " LIVE_SLOTS "%s[%zu] = {%s};\n", module->id,
                    module->slots.count, words_join(module->slots, ", ")));
    text_add(&tables,
             format(".visible .global .align 8 .u64 " LIVE_SYMBOLS "%s[%zu] = {\n%s};\n",
                    module->id, entries.count * sizeof(LiveSymbol) / 8,
                    words_join(entries, ",\n")));
    return tables;
}

int ptx_command(Words arguments)
{
    Module module = { .id = required_word(&arguments), .slots = WORDS("0") };
    module.lines = words_lines(text_read(required_word(&arguments)).data);
    read_declarations(&module);
    const Text bodies = rewritten_bodies(&module), tables = tables_of(&module);

    Text out = text_of("");
    for (size_t i = 0; i < module.first_body; i++) {
        text_add(&out, in_global_memory(module.lines.word[i]));
        text_add(&out, "\n");
    }
    text_append(&out, tables.data, tables.size);
    text_append(&out, bodies.data, bodies.size);
    text_write(required_word(&arguments), out);
    text_write(required_word(&arguments), module.facts);
    return EXIT_SUCCESS;
}
