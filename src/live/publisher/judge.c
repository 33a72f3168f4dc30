// Keeps this version's view under the name "new", and writes the offer's lines that it settles:
// input, fits, and refuses, as yet with just a place and a reason.
#include "publisher.h"
#include "tokens.h"
#include "versions.h"
#include "view.h"

#include "base/file.h"
#include "base/path.h"
#include "commands.h"
#include "os.h"
#include "tracking/depfile.h"
#include "tracking/inputs.h"
#include "tracking/manifest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static Words project_files(const char *source, Words preprocessed)
{
    const char *emulator = optional_value(&preprocessed, "--except");
    Words headers = { 0 }, files = { 0 };
    for (size_t i = 0; i < preprocessed.count; i++) {
        for (Words read = depfile_of_preprocessed(text_read(preprocessed.word[i]));
             read.count > 0;) {
            const char *header = words_take(&read);
            if (!emulator || !path_below(header, emulator))
                words_add(&headers, header);
        }
    }
    const Words texts = inputs_of_compilation(source, headers, (Words){ 0 }).texts;
    for (size_t i = 0; i < texts.count; i++) {
        if (os_status(texts.word[i]).is_file)
            words_add_once(&files, os_real_path(texts.word[i]));
    }
    return files;
}

// cuda-tool lists them for each C and C++ object of a live build.
static Words files_of_host_sources(void)
{
    const Words names = os_list(live_folder);
    Words files = { 0 };
    for (size_t i = 0; i < names.count; i++) {
        const char *list = path_join(live_folder, names.word[i]);
        const Words read = words_lines(ends_with(list, ".reads") ? text_read(list).data : "");
        for (size_t j = 0; j < read.count; j++)
            words_add_once(&files, read.word[j]);
    }
    return files;
}

// Without optimisation, the assembly has each function that host code can reach, and no other.
static const char *place_of_used_function(Difference difference, Words translator)
{
    const Words compiler = words_take_until(&translator, "--");
    const char *marked = format("%s/marked.cpp", process_scratch());
    const char *source = translator.count ? format("%s/marked.ii", process_scratch()) : marked;
    const char *assembly = format("%s/marked.s", process_scratch());
    text_write(marked, difference.marked);
    if (translator.count
        && process_run(words_concat(translator, WORDS(marked)),
                       (Streams){ NULL, source, "/dev/null" })
                != 0)
        return difference.place;
    const Words options = WORDS("-S", "-O0", "-g0", "-w", source, "-o", assembly);
    if (process_run(words_concat(compiler, options), LOG_TO("/dev/null")) != 0)
        return difference.place;
    const char *place = after(strstr(text_read(assembly).data, VIEW_MARK), VIEW_MARK);
    return place ? between(place, place + strcspn(place, "\"\n")) : NULL;
}

static const char *verdict_on(const char *id, const char *stamp, const View *edited, Words compiler)
{
    const char *top = format("%s:1", view_paths(edited).word[0]);
    const Text settings = text_read(version_file(id, stamp, "settings"));
    if (settings.size == 0)
        return format("refuses %s %s\tthe running program is from a much earlier build\n", stamp,
                      top);
    if (!text_equal(settings, text_read(version_file(id, "new", "settings"))))
        return format("refuses %s %s\tthe compiler or its flags have changed\n", stamp, top);

    const View running = { text_read(version_file(id, stamp, "host")), edited->has_device_code,
                           text_read(version_file(id, stamp, "sources")) };
    const Difference difference = view_compare(&running, edited, files_of_host_sources());
    const char *place = difference.marked.size ? place_of_used_function(difference, compiler)
                                               : difference.place;
    return place ? format("refuses %s %s\tthis edit changes what host code sees\n", stamp, place)
                 : format("fits %s\n", stamp);
}

int judge_command(Words arguments)
{
    const char *id = required_word(&arguments);
    manifest_load(required_word(&arguments));
    const char *source = required_word(&arguments);
    const int64_t start = strtoll(required_word(&arguments), NULL, 10);
    const char *settings = required_word(&arguments), *output = required_word(&arguments);
    const Text text = text_read(required_word(&arguments));
    const Words files = project_files(source, words_take_until(&arguments, "--"));
    View view = { .has_device_code = words_contain(arguments, "--") };
    view.host = view.has_device_code ? text : host_text_of(text);

    Text judgement = { 0 };
    for (size_t i = 0; i < files.count; i++) {
        view_add_source(&view, files.word[i]);
        // One that was saved during the compilation matches no date.
        const FileStatus status = os_status(files.word[i]);
        text_add(&judgement,
                 format("input %" PRId64 " %" PRIu64 " %s\n",
                        status.changed > start ? -1 : status.modified, status.size, files.word[i]));
    }
    os_make_folders(version_file(id, "new", "."));
    text_write(version_file(id, "new", "host"), view.host);
    text_write(version_file(id, "new", "sources"), view.sources);
    text_write(version_file(id, "new", "settings"), text_of(settings));

    const Words running = versions_running(id);
    for (size_t i = 0; i < running.count; i++)
        text_add(&judgement, verdict_on(id, running.word[i], &view, arguments));
    text_write(output, judgement);
    return EXIT_SUCCESS;
}
