#include "job.h"
#include "facts.h"
#include "files.h"
#include "manifest.h"
#include "record.h"
#include "settings.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"

#include <stdlib.h>

static Job current_job;

static void remove_leftovers(void)
{
    os_remove(current_job.part);
    os_remove(current_job.scratch);
}

void job_explain(const char *activity, const char *output)
{
    if (!manifest_has("verbose"))
        return;
    const char *reason = record_staleness(&(Findings){ 0 }, output, &(Words){ 0 });
    os_print_in_one_piece(text_of(format("CUDA rebuild: %s, because %s\n", activity,
                                         reason ? reason : "make finds it out of date")));
}

static const char *activity_of(const char *rule, const char *source)
{
    static const char *const activities[][2] = { { "dlink", "linking device code" },
                                                 { "emulator", "updating the emulator" },
                                                 { "stub", "making the driver's stub" },
                                                 { "moc", "running moc" } };
    for (size_t i = 0; i < COUNT(activities); i++) {
        if (equal(rule, activities[i][0]))
            return activities[i][1];
    }
    return format("compiling %s", source);
}

const Job *job_begin(const char *rule, const char *source, const char *output)
{
    // A job can outlive a make that was killed.
    os_lock(record_path(output, "lock"));
    settings_require_same_compilers();
    if (!equal(rule, "generators"))
        job_explain(activity_of(rule, source), output);

    current_job = (Job){ .rule = rule,
                         .source = source,
                         .output = output,
                         .part = format("%s.part", output),
                         .scratch = record_path(output, "tmp"),
                         .settings = settings_of_rule(rule) };
    process_defer_signals();
    atexit(remove_leftovers);
    os_remove(record_path(output, "record"));
    os_remove(output);
    remove_leftovers();
    os_make_folders(path_folder(output));
    os_make_folders(current_job.scratch);
    // By the file system's clock, which dates the inputs too.
    current_job.start = os_status(current_job.scratch).changed;
    return &current_job;
}

char *job_file(const Job *job, const char *name)
{
    return path_join(job->scratch, name);
}

int job_run(const Job *job, Words command, Text *printed)
{
    const char *log = job_file(job, "log");
    const int status = process_run(command, LOG_TO(log));
    const Text text = text_read(log);
    text_append(printed, text.data, text.size);
    return status;
}

void job_finish(const Job *job, const Inputs *inputs)
{
    if (os_status(job->part).is_file)
        os_rename(job->part, job->output);
    if (!os_status(job->output).is_file)
        fail("the compiler ended well, but did not write %s", job->output);
    files_forget();
    Text record = record_describe(job->rule, job->settings, inputs, job->start);
    facts_add_output(&record, job->output);
    record_write(job->output, record);
}

int stamp_command(Words arguments)
{
    const char *rule = required_word(&arguments);
    const Job *job = job_begin(rule, "", required_word(&arguments));
    text_write(job->part, (Text){ 0 });
    job_finish(job, &(Inputs){ .binaries = manifest_values(format("inputs:%s", rule)) });
    return EXIT_SUCCESS;
}
