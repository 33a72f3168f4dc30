// make cuda-profile: runs the program with trace/trace.c in it, and sums up what the GPU did.
#include "counters.h"
#include "gpu.h"
#include "insight.h"
#include "timeline.h"
#include "tools.h"
#include "base/file.h"
#include "base/path.h"
#include "os.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// All the launches of a kernel, or all the copies in one direction.
typedef struct
{
    const char *name, *title;
    bool is_kernel;
    unsigned long long calls, nanoseconds, size;
} Total;

typedef struct
{
    Table by_name;
    Total **total;
    size_t count;
    unsigned long long origin, nanoseconds;
    Timeline timeline;
    const char *refusal;
    bool is_incomplete;
} Profile;

static const char *toolkit_folder_with(const char *file, Words folders)
{
    static const char *const prefixes[] = { "extras/CUPTI", "." };
    for (size_t i = 0; i < COUNT(prefixes) * folders.count; i++) {
        const char *folder = format("%s/%s/%s", toolkit_root(), prefixes[i / folders.count],
                                    folders.word[i % folders.count]);
        if (os_status(path_join(folder, file)).is_file)
            return folder;
    }
    return NULL;
}

// Where the toolkit has no folder for them, the compiler's own may have CUPTI's files.
static const char *build_tracer(void)
{
    const char *tracer = scratch_file("libtrace.so"), *log = scratch_file("compiler");
    Words command = words_concat(
            project_words("compiler"),
            WORDS("-x", "c", "-std=c11", "-D_GNU_SOURCE", "-w", "-shared", "-fPIC", "-o", tracer,
                  path_join(project_word("kit"), "src/insight/trace/trace.c"), "-x", "none"));
    const Words targets = os_list(path_join(toolkit_root(), "targets"));
    Words includes = WORDS("include"), libraries = WORDS("lib64", "lib");
    for (size_t i = 0; i < targets.count; i++) {
        words_add(&includes, format("targets/%s/include", targets.word[i]));
        words_add(&libraries, format("targets/%s/lib", targets.word[i]));
    }
    static const char *const headers[] = { "cupti.h", "cuda.h" };
    for (size_t i = 0; i < COUNT(headers); i++) {
        const char *folder = toolkit_folder_with(headers[i], includes);
        words_add_all(&command, WORDS(folder ? format("-I%s", folder) : NULL));
    }
    // NVIDIA's wheels have the library only under its versioned name.
    static const char *const names[] = { "libcupti.so", "libcupti.so.13", "libcupti.so.12" };
    Words link = WORDS("-lcupti");
    for (size_t i = COUNT(names); i-- > 0;) {
        const char *folder = toolkit_folder_with(names[i], libraries);
        if (folder)
            link = WORDS(path_join(folder, names[i]), "-Xlinker", "-rpath", "-Xlinker", folder);
    }
    if (process_run(words_concat(command, link), LOG_TO(log)) != 0) {
        os_print_in_one_piece(text_read(log));
        refuse(format("cuda-profile needs CUPTI in %s, and could not build with it. Install the "
                      "package cuda-cupti-dev "
                      "(NVIDIA's repository, conda-forge) or nvidia-cuda-cupti (pip).",
                      toolkit_root()));
    }
    return tracer;
}

static bool parse_activity(char *line, Activity *activity)
{
    char *at = line + strcspn(line, " ");
    if (!matches(line, "kernel* copy* set*") || !*at)
        return false;
    *at++ = '\0';
    activity->kind = line;
    activity->start = strtoull(at, &at, 10);
    activity->end = strtoull(at, &at, 10);
    activity->device = (unsigned)strtoul(at, &at, 10);
    activity->stream = (unsigned)strtoul(at, &at, 10);
    activity->size = strtoull(at, &at, 10);
    activity->name = at + (*at == ' ');
    return true;
}

// A trace can have millions of lines, so none is kept.
static void read_traces(Profile *profile, const char *folder,
                        void (*take)(Profile *, const Activity *))
{
    const Words processes = os_list(folder);
    char *line = NULL;
    size_t capacity = 0;
    for (size_t i = 0; i < processes.count; i++) {
        FILE *trace = fopen(path_join(folder, processes.word[i]), "re");
        if (!trace)
            die("read a trace in", folder);
        bool has_ended = false;
        for (ssize_t length;
             (length = getline(&line, &capacity, trace)) > 0 && line[length - 1] == '\n';) {
            line[length - 1] = '\0';
            Activity activity = { .process = processes.word[i] };
            has_ended |= equal(line, "end");
            profile->is_incomplete |= starts_with(line, "dropped ");
            if (starts_with(line, "refused "))
                profile->refusal = format("%s", after(line, "refused "));
            else if (parse_activity(line, &activity))
                take(profile, &activity);
        }
        profile->is_incomplete |= !has_ended;
        fclose(trace);
    }
    free(line);
}

static void add_to_totals(Profile *profile, const Activity *activity)
{
    Total *total = (Total *)table_get(&profile->by_name, activity->name);
    if (!total) {
        total = resize(NULL, sizeof *total);
        *total = (Total){ .name = format("%s", activity->name),
                          .is_kernel = equal(activity->kind, "kernel") };
        table_set(&profile->by_name, total->name, total);
        profile->total = resize(profile->total, (profile->count + 1) * sizeof(Total *));
        profile->total[profile->count++] = total;
    }
    total->calls++;
    total->size += activity->size;
    total->nanoseconds += activity->end - activity->start;
    profile->nanoseconds += activity->end - activity->start;
    profile->origin = activity->start < profile->origin ? activity->start : profile->origin;
}

// A process that outlives the program may have added lines since the totals were made.
static void add_to_timeline(Profile *profile, const Activity *activity)
{
    const Total *total = table_get(&profile->by_name, activity->name);
    if (total && activity->start >= profile->origin)
        timeline_add(&profile->timeline, activity, total->title);
}

static const char *in_units(double value, double step, Words units)
{
    size_t unit = 0;
    for (; value >= step && unit + 1 < units.count; unit++)
        value /= step;
    return format("%.*f %s", unit == 0 || value >= 100 ? 0 : 2 - (value >= 10), value,
                  units.word[unit]);
}

static const char *duration(unsigned long long nanoseconds)
{
    return in_units((double)nanoseconds, 1000, WORDS("ns", "us", "ms", "s"));
}

static int compare_totals(const void *first, const void *second)
{
    const Total *a = *(Total *const *)first, *b = *(Total *const *)second;
    if (a->is_kernel != b->is_kernel)
        return b->is_kernel - a->is_kernel;
    return a->nanoseconds == b->nanoseconds ? strcmp(a->name, b->name)
                                            : 1 - 2 * (a->nanoseconds > b->nanoseconds);
}

static void print_totals(Profile *profile)
{
    qsort(profile->total, profile->count, sizeof(Total *), compare_totals);
    Words symbols = { 0 };
    for (size_t i = 0; i < profile->count; i++)
        words_add(&symbols, profile->total[i]->name);
    names_prepare(symbols);
    for (size_t i = 0; i < profile->count; i++) {
        Total *total = profile->total[i];
        total->title = name_of(total->name);
        const char *detail = total->is_kernel
                ? format("%s each", duration(total->nanoseconds / total->calls))
                : in_units((double)total->size, 1024, WORDS("bytes", "KiB", "MiB", "GiB"));
        say(total->is_kernel ? gpu_place_of_function(total->name) : (Place){ 0 }, "note",
            format("%s: %s, %s (%s), %.1f%% of the GPU's time", total->title,
                   counted(total->calls, "call"), duration(total->nanoseconds), detail,
                   profile->nanoseconds
                           ? 100.0 * (double)total->nanoseconds / (double)profile->nanoseconds
                           : 0));
    }
}

int profile_command(Words arguments)
{
    const char *tool = words_take(&arguments);
    if (tool && *tool && !equal(tool, "cupti"))
        refuse(format("TOOL= takes cupti, which leaves out ncu, not '%s'.", tool));
    const Words program =
            gpu_program("cuda-profile",
                        "With no GPU, make cuda-report gives each kernel's registers "
                        "and occupancy, and CONFIG += cuda_emulation runs it on the CPU.",
                        arguments);
    if (program.count == 0)
        return NotForThisProject;
    const char *folder = path_join(os_real_path(scratch_file(".")), "traces");
    const Words environment =
            WORDS(format("CUDA_INJECTION64_PATH=%s", os_real_path(build_tracer())),
                  format("QMAKE_CUDA_TRACE_FOLDER=%s", folder));
    const char *timeline =
            format("%s/%s.trace.json", os_current_folder(), path_name(program.word[0]));
    os_remove(timeline);
    os_make_folders(folder);
    const int status = process_run(words_concat(environment, program), INHERITED_STREAMS);

    Profile profile = { .origin = ULLONG_MAX };
    read_traces(&profile, folder, add_to_totals);
    if (profile.refusal) {
        say((Place){ 0 }, "error",
            format("CUPTI could not trace the program: %s", profile.refusal));
        return status != 0 ? status : EXIT_FAILURE;
    }
    if (profile.is_incomplete)
        say((Place){ 0 }, "warning",
            "The profile is incomplete: the program did not end through exit(), or records were "
            "lost.");
    if (profile.count == 0) {
        printf("No kernel and no copy of %s was recorded.\n", path_name(program.word[0]));
        return status;
    }
    print_totals(&profile);
    profile.timeline = timeline_begin(timeline, profile.origin);
    read_traces(&profile, folder, add_to_timeline);
    timeline_finish(&profile.timeline);
    printf("The GPU worked for %s. Perfetto opens the timeline: %s\n",
           duration(profile.nanoseconds), timeline);
    if (status == 0 && profile.total[0]->is_kernel && !(tool && *tool))
        counters_report(program);
    return status;
}
