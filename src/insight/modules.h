// A module is one source's device code for one architecture, compiled as the project compiles it
// but with line information, which changes no instruction. It is kept until it is stale.
#ifndef INSIGHT_MODULES_H
#define INSIGHT_MODULES_H

#include "output.h"
#include "messages/ptx.h"

typedef struct
{
    // The architecture is as in "90a".
    const char *source, *architecture;
    // The build folder, and what the names of the module's files begin with.
    const char *folder, *stem;
    bool is_relocatable, is_debug;
    // The program's code differs from the module's if the driver or the device link compiles it.
    bool is_for_driver, is_for_lto;
} Module;

typedef struct
{
    Module *item;
    size_t count;
} Modules;

#define MODULE_PTX ".analysis"
#define MODULE_CUBIN ".cubin"
// What ptxas said of the functions' resources.
#define MODULE_USAGE ".usage"

void modules_add(Modules *modules, Module module);
// The project's own. With a GPU's compute capability, as in 90, only those that it would run.
Modules modules_of_project(unsigned gpu);
void modules_update(Modules modules, bool wants_cubins);
// Those of the libraries that it links, up to date and with their cubins.
Modules modules_of_libraries(unsigned gpu);

const char *module_file(const Module *module, const char *suffix);
Place module_place_of(const Module *module, const PtxFunction *function);

#endif
