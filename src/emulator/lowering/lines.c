#include "lines.h"

#include "allocate.h"

#include <llvm-c/DebugInfo.h>

#include <stdio.h>
#include <string.h>

static LLVMDIBuilderRef describer;

static LLVMMetadataRef file_of(LLVMMetadataRef location)
{
    return LLVMDIScopeGetFile(LLVMDILocationGetScope(location));
}

static bool is_emulators_file(LLVMMetadataRef file)
{
    static const char folder[] = "frontend/cuemu/";
    unsigned length = 0;
    const char *name = LLVMDIFileGetFilename(file, &length);
    return memmem(name, length, folder, strlen(folder));
}

static bool is_in_emulator(LLVMMetadataRef location)
{
    return is_emulators_file(file_of(location));
}

bool is_emulators_function(Value function)
{
    LLVMMetadataRef description = LLVMGetSubprogram(function);
    return description && is_emulators_file(LLVMDIScopeGetFile(description));
}

bool is_emulators(Value instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    return location && is_in_emulator(location);
}

LLVMMetadataRef location_in_program(Value instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    while (location && is_in_emulator(location))
        location = LLVMDILocationGetInlinedAt(location);
    return location;
}

void visit_program(void (*visit)(Value instruction, struct map *of_block))
{
    EACH_FUNCTION (function) {
        EACH_BLOCK (block, function) {
            struct map of_block = { 0 };
            EACH_IN_BLOCK (it, block) {
                if (location_in_program(it))
                    visit(it, &of_block);
            }
        }
    }
}

static char *path_of(LLVMMetadataRef file)
{
    unsigned folder_length = 0;
    unsigned length = 0;
    const char *folder = LLVMDIFileGetDirectory(file, &folder_length);
    const char *name = LLVMDIFileGetFilename(file, &length);
    folder_length = length && *name == '/' ? 0 : folder_length;
    char *path = NULL;
    const int size = asprintf(&path, "%.*s%s%.*s", (int)folder_length, folder,
                              folder_length ? "/" : "", (int)length, name);
    return allocated(size < 0 ? NULL : path);
}

static Value path_constant(LLVMMetadataRef file)
{
    static struct map constants;
    if (!map_get(&constants, file)) {
        const char *path = path_of(file);
        Value text = LLVMConstStringInContext(context, path, (unsigned)strlen(path), false);
        map_set(&constants, file, add_constant(text));
    }
    return map_get(&constants, file);
}

void print_place(Value instruction)
{
    LLVMMetadataRef location = location_in_program(instruction);
    if (location) {
        fprintf(stderr, "%s:%u:%u: ", path_of(file_of(location)), LLVMDILocationGetLine(location),
                LLVMDILocationGetColumn(location));
    }
}

struct site site_of(Value instruction)
{
    LLVMMetadataRef location = location_in_program(instruction);
    if (!location)
        return (struct site){ LLVMConstNull(pointer_type), int_constant(0) };
    return (struct site){ path_constant(file_of(location)),
                          int_constant(LLVMDILocationGetLine(location)) };
}

// The C API cannot add to clang's compile unit, so the new functions have one of their own.
void describe_like(Value function, Value original)
{
    LLVMMetadataRef model = LLVMGetSubprogram(original);
    if (!model)
        return;
    LLVMMetadataRef file = LLVMDIScopeGetFile(model);
    if (!describer) {
        describer = LLVMCreateDIBuilder(module);
        LLVMDIBuilderCreateCompileUnit(describer, LLVMDWARFSourceLanguageC_plus_plus, file, "", 0,
                                       true, "", 0, 0, "", 0, LLVMDWARFEmissionLineTablesOnly, 0,
                                       false, false, "", 0, "", 0);
    }
    const char *name = name_of(function);
    const unsigned line = LLVMDISubprogramGetLine(model);
    LLVMMetadataRef type =
            LLVMDIBuilderCreateSubroutineType(describer, file, NULL, 0, LLVMDIFlagZero);
    LLVMSetSubprogram(function,
                      LLVMDIBuilderCreateFunction(describer, file, name, strlen(name), "", 0, file,
                                                  line, type, true, true, line,
                                                  LLVMDIFlagArtificial, true));
}

static LLVMMetadataRef inlined_into(LLVMMetadataRef scope, LLVMMetadataRef location)
{
    if (!location || !LLVMDILocationGetInlinedAt(location))
        return LLVMDIBuilderCreateDebugLocation(context, 0, 0, scope, NULL);
    return LLVMDIBuilderCreateDebugLocation(
            context, LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location),
            LLVMDILocationGetScope(location),
            inlined_into(scope, LLVMDILocationGetInlinedAt(location)));
}

LLVMMetadataRef location_in(Value function, Value original)
{
    LLVMMetadataRef scope = LLVMGetSubprogram(function);
    return scope ? inlined_into(scope, LLVMInstructionGetDebugLoc(original)) : NULL;
}

void finish_descriptions(void)
{
    if (describer)
        LLVMDIBuilderFinalize(describer);
}
