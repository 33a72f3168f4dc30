// make cuda-ptx and cuda-sass: a source's code, with its lines in between.
#include "code.h"
#include "insight.h"
#include "tools.h"
#include "base/file.h"
#include "base/path.h"
#include "base/table.h"
#include "os.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
    // The file is as the user wrote it. The line is 0 if none was asked for.
    const char *file;
    unsigned line;
    bool is_sass;
} Request;

// A relative name is taken from the folder where make was started, or from any source folder.
static bool is_requested(const Request *request, const char *path)
{
    static Table verdicts;
    if (!table_get(&verdicts, path)) {
        const char *top = project_answer_file() ? path_folder(project_answer_file()) : ".";
        const char *named =
                path_is_absolute(request->file) ? request->file : path_join(top, request->file);
        const bool is_same = os_status(named).is_file
                ? equal(os_real_path(path), os_real_path(named))
                : ends_with(path, format("/%s", path_tidy(request->file)));
        table_set(&verdicts, path, is_same ? "yes" : "no");
    }
    return equal(table_get(&verdicts, path), "yes");
}

// Lower is better: the line itself, then code that it calls, then a later line, then an earlier.
static unsigned distance_to(const Request *request, const Place *place)
{
    const Place own = place_of_user(place);
    unsigned best = UINT_MAX;
    for (; place; place = place->caller) {
        if (!is_requested(request, place->file))
            continue;
        const unsigned lines = place->line >= request->line ? place->line - request->line
                                                            : UINT_MAX / 4 - place->line;
        const unsigned distance = 2 * lines + !place_equal(*place, own);
        best = distance < best ? distance : best;
    }
    return best;
}

// The index of the first instruction for the requested line, and how well it fits.
static size_t nearest_line(const Request *request, Code code, unsigned *best)
{
    size_t nearest = 0;
    *best = UINT_MAX;
    for (size_t i = 0; i < code.count; i++) {
        const unsigned distance = distance_to(request, code.line[i].place);
        if (distance < *best) {
            *best = distance;
            nearest = i;
        }
    }
    return nearest;
}

// The source that is named, or for a header the one that has the most fitting code from it.
static const char *choose_source(const Request *request, Modules modules)
{
    Words sources = { 0 };
    Modules one_each = { 0 };
    for (const Module *it = modules.item; it < modules.item + modules.count; it++) {
        if (words_contain(sources, it->source))
            continue;
        words_add(&sources, it->source);
        modules_add(&one_each, *it);
    }
    const char *chosen = NULL;
    for (size_t i = 0; i < sources.count; i++) {
        if (!is_requested(request, sources.word[i]))
            continue;
        if (chosen)
            refuse(format("FILE=%s could be %s or %s. Give more of its path.", request->file,
                          chosen, sources.word[i]));
        chosen = sources.word[i];
    }
    if (chosen || (project_answer_file() && matches(request->file, "*.cu *.CU")))
        return chosen;

    modules_update(one_each, false);
    unsigned best = UINT_MAX;
    for (const Module *it = one_each.item; it < one_each.item + one_each.count; it++) {
        unsigned distance;
        nearest_line(request, code_of_ptx(it), &distance);
        chosen = distance < best ? it->source : chosen;
        best = distance < best ? distance : best;
    }
    return chosen;
}

static const char *source_comment(Place place)
{
    static Table files;
    if (!table_get(&files, place.file)) {
        Words *lines = resize(NULL, sizeof *lines);
        *lines = words_lines(text_read_document(place.file));
        table_set(&files, place.file, lines);
    }
    const Words *lines = table_get(&files, place.file);
    const char *text = place.line - 1 < lines->count ? lines->word[place.line - 1] : "";
    return format("// %s:%u: %s", path_name(place.file), place.line, text + strspn(text, BLANKS));
}

static void show_module(const Request *request, const Module *module)
{
    const Code code = request->is_sass ? code_of_cubin(module) : code_of_ptx(module);
    unsigned distance, target = 1;
    const size_t nearest = nearest_line(request, code, &distance);
    Words listing = { 0 };
    Place shown = { 0 };
    for (size_t i = 0; i < code.count; i++) {
        const Place place = place_of_user(code.line[i].place);
        if (i == nearest && request->line)
            target = (unsigned)listing.count + 1;
        if (place.file && !place_equal(place, shown))
            words_add(&listing, source_comment(place));
        // A function opens with a directive, and may be another instance of the same template.
        if (place.file || starts_with(code.line[i].text, ".text.") || equal(code.line[i].text, "{"))
            shown = place;
        words_add(&listing, code.line[i].text);
    }

    const char *name = path_name(module->source), *kind = request->is_sass ? "SASS" : "PTX";
    const char *path = format("%s/%s/%.100s.sm_%s.%s", module->folder, path_folder(module->stem),
                              name, module->architecture, request->is_sass ? "sass" : "ptx");
    const Text text = text_of(format("%s\n", words_join(listing, "\n")));
    text_write(path, text);
    const char *subject = name;
    if (!request->line)
        fputs(text.data, stdout);
    else if (distance < 2)
        subject = format("%s:%u", path_name(request->file), request->line);
    else
        subject = format("%s, where line %u has no code,", path_name(request->file), request->line);
    say((Place){ path, target, NULL }, "note",
        format("the %s of %s for sm_%s%s", kind, subject, module->architecture,
               module->is_for_lto ? ", before link-time optimization" : ""));
}

static Request read_request(Words arguments, Modules modules, bool is_sass)
{
    const char *file = words_take(&arguments), *line = words_take(&arguments);
    Request request = { file ? file : "", line ? (unsigned)strtoul(line, NULL, 10) : 0, is_sass };
    if (line && *line && (line[strspn(line, DIGITS)] || request.line == 0 || strlen(line) > 8))
        refuse(format("LINE= takes the number of a line, not '%s'.", line));
    if (*request.file)
        return request;
    if (project_answer_file() || modules.count == 0
        || !equal(modules.item[0].source, modules.item[modules.count - 1].source))
        refuse(format("Name the source, as in: make cuda-%s FILE=%s LINE=12",
                      is_sass ? "sass" : "ptx",
                      modules.count ? path_name(modules.item[0].source) : "kernel.cu"));
    request.file = modules.item[0].source;
    return request;
}

static int show_listings(Words arguments, bool is_sass)
{
    const Modules all = modules_of_project(0);
    if (project_answer_file() && (all.count == 0 || os_status(project_answer_file()).is_file))
        return NotForThisProject;
    const Request request = read_request(arguments, all, is_sass);
    if (is_sass)
        tool_require("nvdisasm");
    const char *source = choose_source(&request, all);
    if (!source && project_answer_file())
        return NotForThisProject;
    if (!source)
        refuse(format("%s is not a CUDA source of this project, and none has device code from it.",
                      request.file));
    Modules modules = { 0 };
    for (size_t i = 0; i < all.count; i++) {
        if (equal(all.item[i].source, source))
            modules_add(&modules, all.item[i]);
    }
    modules_update(modules, is_sass);
    for (const Module *it = modules.item; it < modules.item + modules.count; it++) {
        if (is_sass && !os_status(module_file(it, MODULE_USAGE)).is_file) {
            os_print_in_one_piece(text_read(module_file(it, ".log")));
            refuse(format("ptxas cannot assemble the PTX of %s by itself.", source));
        }
        show_module(&request, it);
    }
    return EXIT_SUCCESS;
}

int ptx_command(Words arguments)
{
    return show_listings(arguments, false);
}

int sass_command(Words arguments)
{
    return show_listings(arguments, true);
}
