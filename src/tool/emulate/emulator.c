// Brings the emulator in a folder up to date, with the emulator's own makefile. Several projects
// may ask at once.
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../tracking/files.h"
#include "../tracking/job.h"

#include <stdlib.h>
#include <string.h>

// A line for each file that the emulator is made from: its date, its size and its path.
static Words describe_sources(const char *sources, const char *headers, const char *compiler)
{
    const char *name = between(compiler, compiler + strcspn(compiler, " "));
    const Words files = words_concat(
            files_below(sources),
            WORDS(path_join(headers, "cuda_runtime_api.h"), files_program(name, getenv("PATH"))));
    Words lines = { 0 };
    for (size_t i = 0; i < files.count; i++) {
        const FileStatus status = files_status(files.word[i]);
        if (status.is_file) {
            words_add(&lines,
                      format("%lld %llu %s", (long long)status.modified,
                             (unsigned long long)status.size, files.word[i]));
        }
    }
    return lines;
}

static const char *path_of_line(const char *line)
{
    line += strspn(line, "-" DIGITS);
    return *line ? line + 1 + strspn(line + 1, DIGITS) : line;
}

// The list is there only while what the folder holds is whole. make goes by dates, so it can take
// over only if the files are the same ones, and each that has changed is newer than the last build.
static bool make_can_update(const char *list, Words sources)
{
    const Words known = words_lines(text_read(list).data);
    if (known.count != sources.count)
        return false;
    const int64_t built = os_status(list).modified;
    for (size_t i = 0; i < known.count; i++) {
        const char *line = sources.word[i];
        if (!equal(line, known.word[i])
            && (!equal(path_of_line(line), path_of_line(known.word[i]))
                || strtoll(line, NULL, 10) <= built))
            return false;
    }
    return true;
}

static void empty_folder(const char *folder)
{
    const Words names = os_list(folder);
    for (size_t i = 0; i < names.count; i++)
        os_remove(path_join(folder, names.word[i]));
}

// Links give make short names without spaces.
static void link_folder(const char *target, const char *link)
{
    if (!os_status(link).is_folder)
        os_make_link(target, link);
}

int emulator_command(Words arguments)
{
    const char *stamp = required_word(&arguments), *folder = required_word(&arguments);
    const char *sources = required_word(&arguments), *compiler = required_word(&arguments);
    const char *native_compiler = required_word(&arguments);
    Words headers = WORDS(required_word(&arguments));
    words_add_all(&headers, words_take_until(&arguments, "--"));

    os_make_folders(folder);
    os_lock(format("%s.lock", folder));
    const Job *job = job_begin("emulator", "", stamp);
    const char *list = path_join(folder, "inputs");
    const Words described = describe_sources(sources, headers.word[0], compiler);
    const bool is_trusted = make_can_update(list, described);
    os_remove(list);
    if (!is_trusted)
        empty_folder(folder);
    link_folder(sources, path_join(folder, "kit"));
    for (size_t i = 0; i < headers.count; i++)
        link_folder(headers.word[i],
                    format(i > 0 ? "%s/toolkit%u" : "%s/toolkit", folder, (unsigned)i));

    const Words make = WORDS("make", "--no-print-directory", "-s", "-C", folder, "-f",
                             "kit/emulator.mk", format("CUEMU_COMPILER=%s", compiler),
                             format("CUEMU_NATIVE_COMPILER=%s", native_compiler));
    const int status = process_run(words_concat(make, arguments), INHERITED_STREAMS);
    // After an error make has deleted what was unfinished, but not after a signal.
    if (status <= 2)
        text_write(list, text_of(words_join(described, "\n")));
    if (status != 0)
        return status;

    text_write(stamp, (Text){ 0 });
    Inputs parts = { 0 };
    for (size_t i = 0; i < arguments.count; i++)
        words_add(&parts.binaries, path_join(folder, arguments.word[i]));
    // The parts were made after the job's start, and by this job.
    Job finished = *job;
    finished.start = os_status(stamp).changed;
    job_finish(&finished, &parts);
    return EXIT_SUCCESS;
}
