// make cuda-report: each kernel's resources and occupancy, on its line.
#include "insight.h"
#include "modules.h"
#include "tools.h"
#include "usage.h"
#include "base/file.h"
#include "os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
    Place place;
    const char *symbol, *severity, *figures;
    unsigned architecture;
} Entry;

typedef struct
{
    Entry *entry;
    size_t count;
    // All that a device link may need. From architectures to what nvlink said.
    Modules linked;
    Table links;
} Report;

static unsigned number_of(const char *architecture)
{
    return (unsigned)strtoul(architecture, NULL, 10);
}

// In relocatable code, only the device link settles a kernel's registers and shared memory. The
// table is empty if the link needs code that is not here.
static const Table *usage_after_link(Report *report, const char *architecture)
{
    if (table_get(&report->links, architecture))
        return table_get(&report->links, architecture);
    const Words own = project_words("nvcc");
    Words command = words_concat(own.count ? own : WORDS(format("%s/bin/nvcc", toolkit_root())),
                                 WORDS("-dlink", "-cubin", format("-arch=sm_%s", architecture),
                                       "-Xnvlink=-v", "-o", scratch_file("linked.cubin")));
    for (const Module *it = report->linked.item; it < report->linked.item + report->linked.count;
         it++) {
        if (it->is_relocatable && equal(it->architecture, architecture))
            words_add(&command, module_file(it, MODULE_CUBIN));
    }
    const char *log = scratch_file("link");
    Table *table = resize(NULL, sizeof *table);
    *table = usage_read(process_run(command, LOG_TO(log)) == 0 ? text_read_document(log) : "");
    table_set(&report->links, architecture, table);
    return table;
}

// The product of a directive such as ".maxntid 16, 16, 1", or 0.
static unsigned threads_in(const PtxFunction *kernel, const char *directive)
{
    const Words sizes = words_split(words_suffix(kernel->text, directive), ", ", NoQuoting);
    unsigned threads = sizes.count > 0;
    for (size_t i = 0; i < sizes.count; i++)
        threads *= (unsigned)strtoul(sizes.word[i], NULL, 10);
    return threads;
}

static bool mentions_any(const PtxFunction *kernel, Words names)
{
    for (size_t i = 0; names.count > 0 && i < kernel->text.count; i++) {
        // The next function's arrays are declared before it.
        if (starts_with(kernel->text.word[i], ".extern "))
            continue;
        const Words operands = words_split(kernel->text.word[i], BLANKS ",;[]+", NoQuoting);
        for (size_t j = 1; j < operands.count; j++) {
            if (words_contain(names, operands.word[j]))
                return true;
        }
    }
    return false;
}

// Each is declared as ".extern .shared .align 4 .b8 NAME[];".
static Words dynamic_shared_arrays(const Ptx *ptx)
{
    Words names = { 0 };
    for (size_t i = 0; i < ptx->lines.count; i++) {
        const char *line = ptx->lines.word[i];
        if (starts_with(line, ".extern .shared ") && ends_with(line, "[];"))
            words_add(&names, between(strrchr(line, ' ') + 1, strrchr(line, '[')));
    }
    return names;
}

static const char *describe_spills(const Usage *usage)
{
    if (usage->spill_stores + usage->spill_loads == 0)
        return "no spills";
    return format("%u bytes of spill stores, %u bytes of spill loads", usage->spill_stores,
                  usage->spill_loads);
}

static const char *describe_occupancy(const Module *module, const PtxFunction *kernel,
                                      Resources resources)
{
    const unsigned required = threads_in(kernel, ".reqntid "),
                   bound = threads_in(kernel, ".maxntid ");
    Occupancy occupancy;
    if (!occupancy_of(number_of(module->architecture), resources, required ? required : bound,
                      &occupancy))
        return "qmake-cuda does not know this architecture's occupancy";
    const char *basis = bound ? "__launch_bounds__" : "the best block size";
    return format("occupancy %u%% at %u threads (%s), limited by %s", occupancy.percent,
                  occupancy.threads, required ? "its required block size" : basis, occupancy.limit);
}

static const char *describe_kernel(Report *report, const Module *module, const PtxFunction *kernel,
                                   const Usage *own, bool is_dynamic)
{
    const Usage *usage = own;
    if (module->is_relocatable)
        usage = table_get(usage_after_link(report, module->architecture), kernel->symbol);
    if (!usage) {
        return format(
                "at least %s, %s; shared memory and occupancy depend on the program's device link",
                counted(own->resources.registers, "register"), describe_spills(own));
    }
    Resources resources = usage->resources;
    // From Hopper on, nvlink counts the driver's part too.
    if (usage != own && number_of(module->architecture) >= 90 && resources.shared_bytes >= 1024)
        resources.shared_bytes -= 1024;
    return format("%s, %s, %s%u bytes of shared memory%s; %s",
                  counted(resources.registers, "register"), describe_spills(own),
                  usage->stack_bytes ? format("%u bytes of stack, ", usage->stack_bytes) : "",
                  resources.shared_bytes,
                  is_dynamic ? " (dynamic shared memory is not counted)" : "",
                  describe_occupancy(module, kernel, resources));
}

static void add_entry(Report *report, const Module *module, Entry entry)
{
    const char *remark = module->is_debug ? " (debug code, -G)" : "";
    entry.figures =
            format(" on sm_%s%s: %s", module->architecture,
                   module->is_for_lto ? " (before link-time optimization)" : remark, entry.figures);
    entry.architecture = number_of(module->architecture);
    report->entry = resize(report->entry, (report->count + 1) * sizeof entry);
    report->entry[report->count++] = entry;
}

// A device function that was not inlined has an entry only if it spills.
static void add_module(Report *report, const Module *module)
{
    const Ptx ptx = ptx_read(module_file(module, MODULE_PTX));
    const Table usages = usage_read(text_read_document(module_file(module, MODULE_USAGE)));
    const Words arrays = dynamic_shared_arrays(&ptx);
    for (const PtxFunction *it = ptx.function; it < ptx.function + ptx.count; it++) {
        const Usage *usage = table_get(&usages, it->symbol);
        const bool spills = usage && usage->spill_stores + usage->spill_loads > 0;
        if (!it->is_kernel && !spills)
            continue;
        Entry entry = { module_place_of(module, it), it->symbol, spills ? "warning" : "note",
                        "no figures, because ptxas cannot assemble this file's PTX by itself", 0 };
        if (usage && it->is_kernel)
            entry.figures = describe_kernel(report, module, it, usage, mentions_any(it, arrays));
        else if (usage)
            entry.figures = describe_spills(usage);
        add_entry(report, module, entry);
    }
}

// The user's own kernels come before those of Thrust and its like.
static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    const int orders[] = { place_is_foreign(a->place) - place_is_foreign(b->place),
                           strcmp(a->place.file, b->place.file),
                           (int)a->place.line - (int)b->place.line, strcmp(a->symbol, b->symbol),
                           (int)a->architecture - (int)b->architecture };
    for (size_t i = 0; i < COUNT(orders); i++) {
        if (orders[i] != 0)
            return orders[i];
    }
    return 0;
}

// A header's kernel is in each module that uses it.
static void print_report(Report *report)
{
    qsort(report->entry, report->count, sizeof *report->entry, compare_entries);
    Words symbols = { 0 };
    for (size_t i = 0; i < report->count; i++)
        words_add(&symbols, report->entry[i].symbol);
    names_prepare(symbols);
    Table printed = { 0 };
    for (const Entry *it = report->entry; it < report->entry + report->count; it++) {
        const char *text = format("%s%s", name_of(it->symbol), it->figures);
        if (table_add(&printed, format("%s:%u:%s", it->place.file, it->place.line, text)))
            say(it->place, it->severity, text);
    }
}

int report_command(Words arguments)
{
    (void)arguments;
    Report report = { .linked = modules_of_project(0) };
    modules_update(report.linked, true);
    // At the top of a subdirs build, each library reports on itself.
    const size_t own = report.linked.count;
    if (!project_answer_file() || words_contain(project_words("config"), "rdc")) {
        const Modules more = modules_of_libraries(0);
        for (size_t i = 0; i < more.count; i++)
            modules_add(&report.linked, more.item[i]);
    }
    for (size_t i = 0; i < (project_answer_file() ? own : report.linked.count); i++)
        add_module(&report, &report.linked.item[i]);
    if (report.count > 0)
        print_report(&report);
    else if (project_answer_file())
        return NotForThisProject;
    else
        printf("%s has no kernels.\n", project_word("project"));
    return EXIT_SUCCESS;
}
