#include "gpu.h"
#include "code.h"
#include "insight.h"
#include "tools.h"
#include "base/path.h"
#include "base/table.h"
#include "os.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Prints each GPU's compute capability, or why there is none. It is a process of its own because
// the driver starts threads and holds the GPU.
int gpus_command(Words arguments)
{
    enum { CapabilityMajor = 75, CapabilityMinor = 76 };
    (void)arguments;
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    int (*init)(unsigned) = driver ? dlsym(driver, "cuInit") : NULL;
    int (*attribute)(int *, int, int) = driver ? dlsym(driver, "cuDeviceGetAttribute") : NULL;
    const int status = init && attribute ? init(0) : -1;
    int major, minor;
    for (int gpu = 0; status == 0 && attribute(&major, CapabilityMajor, gpu) == 0
         && attribute(&minor, CapabilityMinor, gpu) == 0;
         gpu++)
        printf("%d\n", 10 * major + minor);
    if (status != 0)
        puts(driver ? format("NVIDIA's driver finds none (error %d)", status)
                    : "this machine has no NVIDIA driver");
    return NotForThisProject;
}

static unsigned capability;
static bool has_one_kind = true;

Words gpu_program(const char *target, const char *advice, Words arguments)
{
    const char *program = project_word("program");
    if (!*program && project_answer_file())
        return (Words){ 0 };
    if (!*program)
        refuse(format("%s runs a program, and this project is a library. Make it in a program that "
                      "links the library.",
                      target));
    const Words gpus =
            words_split(output_of(WORDS(own_program, "--:command", "gpus")), "\n", NoQuoting);
    capability = gpus.count > 0 ? (unsigned)strtoul(gpus.word[0], NULL, 10) : 0;
    if (capability == 0)
        refuse(format("%s needs a GPU, and %s. %s", target,
                      gpus.count ? gpus.word[0] : "there is none", advice));
    for (size_t i = 1; i < gpus.count; i++)
        has_one_kind &= equal(gpus.word[i], gpus.word[0]);
    return words_concat(WORDS(path_is_absolute(program)
                                      ? program
                                      : path_clean(path_join(os_current_folder(), program))),
                        arguments);
}

typedef struct
{
    const Module *module;
    Place place;
} Function;

static const Function *function_named(const char *symbol)
{
    static const Function ambiguous;
    static Table functions;
    static bool is_read;
    if (!is_read) {
        is_read = true;
        Modules modules = modules_of_project(capability);
        modules_update(modules, true);
        const Modules more = modules_of_libraries(capability);
        for (size_t i = 0; i < more.count; i++)
            modules_add(&modules, more.item[i]);
        for (const Module *module = modules.item; module < modules.item + modules.count; module++) {
            const Ptx ptx = ptx_read(module_file(module, MODULE_PTX));
            for (const PtxFunction *it = ptx.function; it < ptx.function + ptx.count; it++) {
                // The compiler's own functions have no source.
                if (!it->file)
                    continue;
                Function *function = resize(NULL, sizeof *function);
                *function = (Function){ module, module_place_of(module, it) };
                const char *key = symbol_stable(it->symbol);
                const Function *other = table_get(&functions, key);
                table_set(&functions, key,
                          !other || place_equal(other->place, function->place) ? function
                                                                               : &ambiguous);
                table_set(&functions, it->symbol,
                          equal(key, it->symbol) ? table_get(&functions, key) : function);
            }
        }
    }
    const Function *function = table_get(&functions, symbol);
    function = function ? function : table_get(&functions, symbol_stable(symbol));
    return function ? function : &ambiguous;
}

Place gpu_place_of_function(const char *symbol)
{
    return function_named(symbol)->place;
}

// Tools spell the operands in different ways. A predicate may come first.
static const char *opcode_of(const char *instruction)
{
    const Words words = words_split(instruction, BLANKS ";{", NoQuoting);
    const size_t index = words.count > 0 && *words.word[0] == '@';
    return index < words.count ? words.word[index] : "";
}

Place gpu_place_of_instruction(const char *symbol, unsigned long offset, const char *instruction)
{
    static Table codes;
    const Module *module = function_named(symbol)->module;
    if (!module || module->is_for_driver || module->is_for_lto || !has_one_kind
        || !tool_find("nvdisasm"))
        return (Place){ 0 };
    if (!table_get(&codes, module->stem)) {
        Code *code = resize(NULL, sizeof *code);
        *code = code_of_cubin(module);
        table_set(&codes, module->stem, code);
    }
    const Code *code = table_get(&codes, module->stem);
    symbol = symbol_stable(symbol);
    for (const CodeLine *it = code->line; it < code->line + code->count; it++) {
        if (it->symbol && it->offset == offset && equal(it->symbol, symbol)
            && (!instruction || equal(opcode_of(instruction), opcode_of(it->instruction))))
            return place_of_user(it->place);
    }
    return (Place){ 0 };
}

const char *gpu_reason_for_no_line(void)
{
    if (!tool_find("nvdisasm"))
        return tool_missing("nvdisasm");
    return format(
            "That needs machine code for sm_%u from this build's own sources, without cuda_lto.",
            capability);
}
