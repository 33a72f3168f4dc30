// For CONFIG += cuda_live: device code takes the address of each of the program's variables and
// functions from a table of slots. src/live/protocol.h describes the tables and the facts.

#include "passes.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// LiveSymbolKind
enum kind { VARIABLE = 1, EXTERNAL_VARIABLE, FUNCTION, DATA_POINTER, FUNCTION_POINTER, KERNEL };
enum { SYMBOL_FIELDS = 6, ENTRY_DESCRIPTION = 1, DESCRIPTION_PARAMETERS = 4 };

static struct list program_names;

struct tables
{
    const struct options *options;
    FILE *facts;
    struct map is_programs, is_reached, slot_numbers;
    struct list reached, slots, fields;
    Value slots_declaration;
};

static bool is_generated(Value global)
{
    static const char *const prefixes[] = { "llvm.",      "__llvm", "cuemu", "_ZN5cuemu",
                                            "_ZZN5cuemu", "_ZTI",   "_ZTS",  "__dso_handle" };
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; ++i) {
        if (name_starts(global, prefixes[i]))
            return true;
    }
    return LLVMIsAGlobalVariable(global) && LLVMIsThreadLocal(global);
}

// By name, since passes delete what is unused.
void note_program_symbols(void)
{
    for (Value it = LLVMGetFirstGlobal(module); it; it = LLVMGetNextGlobal(it)) {
        if (!is_generated(it))
            list_add(&program_names, strdup(name_of(it)));
    }
    EACH_FUNCTION (it) {
        if (!is_generated(it))
            list_add(&program_names, strdup(name_of(it)));
    }
}

static uint64_t hash(uint64_t state, const char *text)
{
    for (state = ~state; *text; ++text)
        state = (state ^ (unsigned char)*text) * 0x100000001b3U; // FNV-1a
    return state;
}

// Strings are numbered as they come, so their names say nothing.
static bool is_unnamed(Value global)
{
    return LLVMGetLinkage(global) == LLVMPrivateLinkage && LLVMIsAGlobalVariable(global);
}

static uint64_t hash_constant(uint64_t state, Value constant)
{
    if (LLVMIsAGlobalValue(constant)) {
        return is_unnamed(constant) ? hash_constant(state, LLVMGetInitializer(constant))
                                    : hash(state, name_of(constant));
    }
    for (int i = 0; i < LLVMGetNumOperands(constant); ++i)
        state = hash_constant(state, operand(constant, i));
    if (LLVMGetNumOperands(constant) > 0)
        return state;
    return hash(state, LLVMIsNull(constant) ? "0" : LLVMPrintValueToString(constant));
}

static uint64_t key_of(const struct tables *tables, Value global)
{
    const uint64_t key = is_unnamed(global) ? 0 : hash(0, name_of(global));
    return LLVMGetLinkage(global) == LLVMInternalLinkage ? hash(key, tables->options->live_id)
                                                         : key;
}

static void reach(struct tables *tables, Value value)
{
    if (LLVMIsAGlobalValue(value)) {
        if (map_add(&tables->is_reached, value))
            list_add(&tables->reached, value);
        return;
    }
    for (int i = 0; LLVMIsAConstant(value) && i < LLVMGetNumOperands(value); ++i)
        reach(tables, operand(value, i));
}

static int slot_of(struct tables *tables, Value global)
{
    int *number = map_get(&tables->slot_numbers, global);
    if (!number) {
        map_set(&tables->slot_numbers, global, number = new_array(1, sizeof *number));
        *number = tables->slots.count;
        list_add(&tables->slots, global);
    }
    return *number;
}

static Value load_slot(struct tables *tables, Value global)
{
    Value offset = long_constant(8 * (int64_t)slot_of(tables, global));
    Value load = LLVMBuildLoad2(builder, pointer_type,
                                build_offset(tables->slots_declaration, offset), "");
    LLVMSetMetadata(load, LLVMGetMDKindIDInContext(context, "invariant.load", 14),
                    LLVMMDNodeInContext(context, NULL, 0));
    return load;
}

static Value rebuilt(Value constant, Value *parts, int count)
{
    Type type = LLVMTypeOf(constant);
    const LLVMOpcode opcode = opcode_of(constant);
    if (opcode == LLVMGetElementPtr) {
        return LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(constant), parts[0], parts + 1,
                             (unsigned)count - 1, "");
    }
    if (opcode) {
        return count == 1 ? LLVMBuildCast(builder, opcode, parts[0], type, "")
                : opcode == LLVMICmp
                ? LLVMBuildICmp(builder, LLVMGetICmpPredicate(constant), parts[0], parts[1], "")
                : LLVMBuildBinOp(builder, opcode, parts[0], parts[1], "");
    }
    Value whole = LLVMGetPoison(type);
    for (int i = 0; i < count; ++i) {
        whole = LLVMIsAConstantVector(constant)
                ? LLVMBuildInsertElement(builder, whole, parts[i], int_constant(i), "")
                : LLVMBuildInsertValue(builder, whole, parts[i], (unsigned)i, "");
    }
    return whole;
}

// Instructions that compute a constant from the slots, or the constant if it needs none.
static Value from_slots(struct tables *tables, Value constant, struct map *known)
{
    Value result = map_get(known, constant);
    if (result)
        return result;
    result = constant;
    if (map_get(&tables->is_programs, constant)) {
        result = load_slot(tables, constant);
    } else if (!LLVMIsAGlobalValue(constant) && !LLVMIsABlockAddress(constant)) {
        const int count = LLVMGetNumOperands(constant);
        Value *parts = new_array(count + 1, sizeof(Value));
        bool differs = false;
        for (int i = 0; i < count; ++i)
            differs |= (parts[i] = from_slots(tables, operand(constant, i), known))
                    != operand(constant, i);
        result = differs ? rebuilt(constant, parts, count) : constant;
    }
    map_set(known, constant, result);
    return result;
}

static void rewrite_function(struct tables *tables, Value function)
{
    struct list instructions = { 0 };
    EACH_INSTRUCTION (it, function)
        list_add(&instructions, it);
    struct map known = { 0 };
    for (int i = 0; i < instructions.count; ++i) {
        Value it = instructions.items[i];
        Value callee = LLVMIsACallInst(it) || LLVMIsAInvokeInst(it) ? LLVMGetCalledValue(it) : NULL;
        const int count = LLVMGetNumOperands(it);
        const bool needs_constants =
                LLVMIsALandingPadInst(it) || (callee && LLVMIsAInlineAsm(callee));
        for (int j = 0; j < count; ++j) {
            Value old = operand(it, j);
            if (!LLVMIsAConstant(old))
                continue;
            reach(tables, old);
            if (needs_constants || (callee && j == count - 1))
                continue;
            LLVMPositionBuilderBefore(builder, instructions.items[0]);
            LLVMSetCurrentDebugLocation2(builder, NULL);
            LLVMSetOperand(it, (unsigned)j, from_slots(tables, old, &known));
        }
        if (callee && !LLVMIsAConstant(callee) && !LLVMIsAInlineAsm(callee)) {
            build_before(it);
            LLVMSetOperand(it, (unsigned)count - 1,
                           call_external("cuemu_current_function", pointer_type, VALUES(callee)));
        }
    }
}

// The host pass's code and data are here too, and name what a reloaded library cannot have.
static void rewrite_device_code(struct tables *tables)
{
    for (Value it = LLVMGetFirstGlobal(module); it; it = LLVMGetNextGlobal(it)) {
        if (name_starts(it, "llvm.used") || name_starts(it, "llvm.compiler.used"))
            reach(tables, LLVMGetInitializer(it));
        else if (tables->options->is_separable && LLVMGetLinkage(it) == LLVMExternalLinkage
                 && name_starts(it, "_ZTV") && !LLVMIsDeclaration(it) && LLVMGetFirstUse(it))
            reach(tables, it);
    }
    EACH_FUNCTION (it) {
        const LLVMLinkage linkage = LLVMGetLinkage(it);
        if (tables->options->is_separable && !LLVMIsDeclaration(it)
            && (linkage == LLVMExternalLinkage || linkage == LLVMWeakODRLinkage))
            reach(tables, it);
    }
    for (int i = 0; i < tables->reached.count; ++i) {
        Value it = tables->reached.items[i];
        if (LLVMIsAFunction(it))
            rewrite_function(tables, it);
        else if (LLVMGetNumOperands(it) > 0)
            reach(tables, operand(it, 0));
    }
}

static void add_symbol(struct tables *tables, enum kind kind, uint64_t key, Value global,
                       uint64_t size, uint64_t initialiser)
{
    const int *slot = map_get(&tables->slot_numbers, global);
    const Value fields[SYMBOL_FIELDS] = { long_constant(kind),
                                          long_constant((int64_t)key),
                                          long_constant(slot ? *slot : 0),
                                          LLVMTypeOf(global) == long_type
                                                  ? global
                                                  : LLVMConstPtrToInt(global, long_type),
                                          long_constant((int64_t)size),
                                          long_constant((int64_t)initialiser) };
    for (int i = 0; i < SYMBOL_FIELDS; ++i)
        list_add(&tables->fields, fields[i]);
}

static void add_pointers(struct tables *tables, Value constant, uint64_t offset)
{
    Type type = LLVMTypeOf(constant);
    if (LLVMIsAConstantStruct(constant) || LLVMIsAConstantArray(constant)) {
        for (int i = 0; i < LLVMGetNumOperands(constant); ++i) {
            const uint64_t start = LLVMIsAConstantStruct(constant)
                    ? LLVMOffsetOfElement(layout, type, (unsigned)i)
                    : (uint64_t)i * size_of(LLVMGetElementType(type));
            add_pointers(tables, operand(constant, i), offset + start);
        }
        return;
    }
    while (LLVMIsAConstantExpr(constant))
        constant = operand(constant, 0);
    if (!map_get(&tables->is_programs, constant))
        return;
    if (LLVMIsAFunction(constant))
        slot_of(tables, constant);
    add_symbol(tables, LLVMIsAFunction(constant) ? FUNCTION_POINTER : DATA_POINTER, 0,
               long_constant((int64_t)offset), 0, 0);
}

// A constant may be in read-only memory, so with another value it is another variable.
static void add_variable(struct tables *tables, Value variable)
{
    if (LLVMIsDeclaration(variable)) {
        add_symbol(tables, EXTERNAL_VARIABLE, 0, variable, 0, 0);
        return;
    }
    const uint64_t size = size_of(LLVMGlobalGetValueType(variable));
    const uint64_t initialiser = hash_constant(size, LLVMGetInitializer(variable));
    const uint64_t key =
            key_of(tables, variable) + (LLVMIsGlobalConstant(variable) ? initialiser : size);
    add_symbol(tables, VARIABLE, key, variable, size, initialiser);
    add_pointers(tables, LLVMGetInitializer(variable), 0);
    if (!is_unnamed(variable) && !name_starts(variable, "_ZZ") && !LLVMIsGlobalConstant(variable))
        fprintf(tables->facts, "variable %s %" PRIu64 "\n", name_of(variable), size);
}

static void add_kernel(struct tables *tables, Value entry)
{
    Value description = operand(LLVMGetInitializer(entry), ENTRY_DESCRIPTION);
    const uint64_t key = hash(hash(0, name_of(entry)), tables->options->live_id);
    add_symbol(tables, KERNEL, key, entry, 0, 0);
    size_t length = 0;
    fprintf(tables->facts, "kernel %s %" PRIx64 "\n",
            LLVMGetAsString(LLVMGetInitializer(operand(description, 0)), &length),
            hash_constant(key, LLVMGetInitializer(operand(description, DESCRIPTION_PARAMETERS))));
}

static void list_symbols(struct tables *tables)
{
    for (int i = 0; i < tables->reached.count; ++i) {
        Value it = tables->reached.items[i];
        if (name_starts(it, "_ZN5cuemu11device_codeI") && LLVMIsAGlobalVariable(it)
            && !LLVMIsDeclaration(it))
            add_kernel(tables, it);
        else if (LLVMIsAGlobalVariable(it) && map_get(&tables->is_programs, it))
            add_variable(tables, it);
    }
    for (int i = 1; i < tables->slots.count; ++i) {
        Value it = tables->slots.items[i];
        if (LLVMIsAFunction(it)) {
            add_symbol(tables, FUNCTION, key_of(tables, it), it, 0, 0);
            fprintf(tables->facts, "function %s\n", name_of(it));
        }
    }
}

// LiveTables, in src/live/emulated.
static void define_tables(const struct tables *tables)
{
    Value slots = add_constant(LLVMConstArray2(pointer_type, (Value *)tables->slots.items,
                                               (uint64_t)tables->slots.count));
    LLVMSetGlobalConstant(slots, false);
    LLVMSetExternallyInitialized(slots, true);
    LLVMReplaceAllUsesWith(tables->slots_declaration, slots);
    LLVMDeleteGlobal(tables->slots_declaration);
    Value symbols = add_constant(LLVMConstArray2(long_type, (Value *)tables->fields.items,
                                                 (uint64_t)tables->fields.count));
    Value all = LLVMConstStructInContext(
            context, VALUES(slots, symbols, long_constant(tables->fields.count / SYMBOL_FIELDS)),
            false);
    char name[64];
    snprintf(name, sizeof name, "__cuda_live_tables_%s", tables->options->live_id);
    Value global = LLVMAddGlobal(module, LLVMTypeOf(all), name);
    LLVMSetInitializer(global, all);
    LLVMSetLinkage(global, LLVMWeakAnyLinkage);
}

void use_live_slots(const struct options *options)
{
    struct tables tables = { .options = options, .facts = fopen(options->live_facts, "w") };
    if (!tables.facts)
        err(EXIT_FAILURE, "cannot write %s", options->live_facts);
    for (int i = 0; i < program_names.count; ++i) {
        Value global = LLVMGetNamedGlobal(module, program_names.items[i]);
        global = global ? global : LLVMGetNamedFunction(module, program_names.items[i]);
        if (global)
            map_add(&tables.is_programs, global);
    }
    list_add(&tables.slots, LLVMConstNull(pointer_type));
    tables.slots_declaration = LLVMAddGlobal(module, pointer_type, "cuemu_live_slots");
    rewrite_device_code(&tables);
    list_symbols(&tables);
    define_tables(&tables);
    if (fclose(tables.facts) != 0)
        err(EXIT_FAILURE, "cannot write %s", options->live_facts);
}
