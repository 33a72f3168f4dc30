#include "modules.h"
#include "insight.h"
#include "libraries.h"
#include "tools.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "options.h"
#include "os.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static bool has_config(const char *word)
{
    return words_contain(project_words("config"), word);
}

void modules_add(Modules *modules, Module module)
{
    modules->item = resize(modules->item, (modules->count + 1) * sizeof module);
    modules->item[modules->count++] = module;
}

const char *module_file(const Module *module, const char *suffix)
{
    return format("%s%s", module->stem, suffix);
}

Place module_place_of(const Module *module, const PtxFunction *function)
{
    return *place_new(module->folder, function->file ? function->file : module->source,
                      function->file ? function->line : 1, NULL);
}

// A GPU takes machine code of its own major version, and failing that has the driver compile PTX.
static Words chosen_architectures(unsigned gpu)
{
    const Words real = project_words("real"), virtual = project_words("virtual");
    Words all = project_words("real");
    const char *best = NULL;
    for (size_t i = 0; i < virtual.count; i++) {
        words_add_once(&all, virtual.word[i]);
        best = strtoul(virtual.word[i], NULL, 10) <= gpu ? virtual.word[i] : best;
    }
    for (size_t i = 0; i < real.count; i++) {
        const unsigned long number = strtoul(real.word[i], NULL, 10);
        best = number <= gpu && number / 10 == gpu / 10 ? real.word[i] : best;
    }
    return gpu ? WORDS(best) : all;
}

static Options nvcc_options(const char *key)
{
    return options_read(project_words(key));
}

Modules modules_of_project(unsigned gpu)
{
    Modules modules = { 0 };
    const Words objects = project_words("sources"), architectures = chosen_architectures(gpu);
    Words sources = project_words("sources");
    const Words embedded = project_words("embedded");
    for (size_t i = 0; i < embedded.count; i++)
        words_add_once(&sources, embedded.word[i]);
    const Options options = nvcc_options("nvcc");
    for (size_t i = 0; i < sources.count * architectures.count; i++) {
        const char *source = sources.word[i / architectures.count];
        const char *architecture = architectures.word[i % architectures.count];
        const bool is_object = words_contain(objects, source);
        modules_add(&modules,
                    (Module){ .source = source,
                              .architecture = architecture,
                              .folder = os_current_folder(),
                              .stem = format("%s/%.10s/sm_%s", project_word("folder"),
                                             hash_text(hash_of(source)), architecture),
                              .is_relocatable = is_object && has_config("rdc"),
                              .is_debug = options_value(&options, "-G") != NULL,
                              .is_for_driver = !is_object
                                      || !words_contain(project_words("real"), architecture)
                                      || (gpu && strtoul(architecture, NULL, 10) / 10 != gpu / 10),
                              .is_for_lto = is_object && has_config("lto") });
    }
    return modules;
}

// A project's own options may make machine code from the PTX of an earlier architecture.
static const char *virtual_architecture(const Module *module)
{
    const Options options = nvcc_options("architecture-flags");
    const char *general = options_value(&options, "-arch");
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = &options.option[i];
        const Words words = words_split(option->value, "=,[]\"\\", NoQuoting);
        if (!words_contain(words, format("sm_%s", module->architecture)))
            continue;
        if (equal(option->name, "-gencode") && words_suffix(words, "compute_"))
            return words_suffix(words, "compute_");
        if (equal(option->name, "-code") && after(general, "compute_"))
            return after(general, "compute_");
    }
    return module->architecture;
}

static Words common_nvcc_flags(const Module *module)
{
    // nvcc warns of -lineinfo beside -G.
    Words flags = WORDS(module->is_debug ? NULL : "-lineinfo");
    if (module->is_relocatable)
        words_add(&flags, "-rdc=true");
    return flags;
}

static Words ptx_command_of(const Module *module)
{
    Words command = project_words("compile");
    words_add_all(&command, WORDS(module->source, module_file(module, MODULE_PTX)));
    words_add_all(&command, project_words("host-flags"));
    if (has_config("clang")) {
        words_add_all(&command,
                      WORDS("-S", "--cuda-device-only", "-Qunused-arguments", "-Xarch_device", "-g",
                            format("--offload-arch=sm_%s", module->architecture),
                            module->is_relocatable ? "-fgpu-rdc" : NULL));
        return words_concat(command, project_words("clang-flags"));
    }
    Words nvcc = project_words("nvcc");
    words_take(&nvcc);
    words_add_all(&command,
                  WORDS("--", "-ptx", format("-arch=compute_%s", virtual_architecture(module))));
    return words_concat(command, words_concat(common_nvcc_flags(module), nvcc));
}

static Words cubin_command_of(const Module *module)
{
    // nvcc goes by the suffix.
    const char *input = module_file(module, ".input.ptx");
    os_copy(module_file(module, MODULE_PTX), input);
    Words command = words_concat(project_words("nvcc"), common_nvcc_flags(module));
    const Words clang = project_words("clang-flags");
    for (size_t i = 0; i + 1 < clang.count; i++) {
        if (equal(clang.word[i], "-Xcuda-ptxas"))
            words_add(&command, format("-Xptxas=%s", clang.word[i + 1]));
    }
    return words_concat(command,
                        WORDS("-cubin", format("-arch=sm_%s", module->architecture), "-Xptxas=-v",
                              input, "-o", module_file(module, MODULE_CUBIN)));
}

static void compile_stale(Modules modules)
{
    Words question = words_concat(project_words("tool"), WORDS("stale"));
    for (size_t i = 0; i < modules.count; i++)
        words_add(&question, module_file(&modules.item[i], MODULE_PTX));
    const Words stale = words_lines(output_of(question));
    Task *tasks = resize(NULL, modules.count * sizeof *tasks);
    size_t count = 0;
    for (const Module *it = modules.item; it < modules.item + modules.count; it++) {
        if (!words_contain(stale, module_file(it, MODULE_PTX)))
            continue;
        os_make_folders(path_folder(it->stem));
        os_remove(module_file(it, MODULE_USAGE));
        tasks[count++] = (Task){ ptx_command_of(it), module_file(it, ".log"), 0 };
    }
    tasks_run(tasks, count);
    // The warnings are the build's to show.
    for (size_t i = 0; i < count; i++) {
        if (tasks[i].status != 0) {
            os_print_in_one_piece(text_read(tasks[i].log));
            exit(EXIT_FAILURE);
        }
    }
}

// A module has its usage file only once its cubin is whole.
static void assemble_missing(Modules modules)
{
    Modules missing = { 0 };
    Task *tasks = resize(NULL, modules.count * sizeof *tasks);
    for (const Module *it = modules.item; it < modules.item + modules.count; it++) {
        if (os_status(module_file(it, MODULE_USAGE)).is_file)
            continue;
        tasks[missing.count] = (Task){ cubin_command_of(it), module_file(it, ".log"), 0 };
        modules_add(&missing, *it);
    }
    tasks_run(tasks, missing.count);
    for (size_t i = 0; i < missing.count; i++) {
        const Module *module = &missing.item[i];
        os_remove(module_file(module, ".input.ptx"));
        if (tasks[i].status == 0) {
            os_rename(tasks[i].log, module_file(module, MODULE_USAGE));
        } else if (!module->is_for_driver) {
            const Words rewrite = WORDS("rewrite", module->source, tasks[i].log);
            os_print_in_one_piece(text_of(output_of(words_concat(project_words("tool"), rewrite))));
            exit(EXIT_FAILURE);
        }
    }
}

void modules_update(Modules modules, bool wants_cubins)
{
    if (modules.count == 0)
        return;
    // An editor makes the report in the background, beside the user's own commands.
    os_make_folders(project_word("folder"));
    const int lock = open(project_word("folder"), O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        die("open", project_word("folder"));
    flock(lock, LOCK_EX);
    compile_stale(modules);
    if (wants_cubins)
        assemble_missing(modules);
    close(lock);
}

// Lists a library's modules for a project that links it: FLAGS ARCHITECTURE STEM SOURCE, with tabs.
int modules_command(Words arguments)
{
    const Modules modules = modules_of_project(
            arguments.count ? (unsigned)strtoul(arguments.word[0], NULL, 10) : 0);
    modules_update(modules, true);
    for (const Module *it = modules.item; it < modules.item + modules.count; it++) {
        printf("module\t%d%d%d%d\t%s\t%s\t%s\n", it->is_relocatable, it->is_debug,
               it->is_for_driver, it->is_for_lto, it->architecture, it->stem, it->source);
    }
    return NotForThisProject;
}

Modules modules_of_libraries(unsigned gpu)
{
    Modules modules = { 0 };
    const Libraries libraries = linked_libraries();
    for (const Library *it = libraries.item; it < libraries.item + libraries.count; it++) {
        const Words lines =
                words_lines(output_of(WORDS("make", "-s", "-C", it->folder, "-f", it->makefile,
                                            "cuda_modules", format("CUDA_GPU=%u", gpu))));
        for (size_t i = 0; i < lines.count; i++) {
            const Words fields = words_split(after(lines.word[i], "module\t"), "\t", NoQuoting);
            if (fields.count != 4 || strlen(fields.word[0]) != 4)
                continue;
            const char *flags = fields.word[0];
            modules_add(&modules,
                        (Module){ fields.word[3], fields.word[1], it->folder,
                                  path_join(it->folder, fields.word[2]), flags[0] == '1',
                                  flags[1] == '1', flags[2] == '1', flags[3] == '1' });
        }
    }
    return modules;
}
