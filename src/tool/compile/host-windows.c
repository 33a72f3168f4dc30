// Runs qmake's own command for C or C++ sources with cl, and records what each one read.
#include "cache.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../messages/hints.h"
#include "../os.h"
#include "../tracking/manifest.h"

#include <stdlib.h>
#include <string.h>

// -showIncludes prints "Note: including file: PATH" in the language of the installation.
static const char *included_file(const char *line)
{
    const char *colon = strchr(line, ':');
    if (!colon || !(colon = strchr(colon + 1, ':')) || colon[1] != ' '
        || strcspn(line, "(\\/") < (size_t)(colon - line))
        return NULL;
    const char *path = os_printed_path(colon + 1 + strspn(colon + 1, " "));
    return starts_with(line, "Note: including file:") || os_status(path).is_file ? path : NULL;
}

static Words read_included_files(const Job *job)
{
    const Words lines = words_lines(text_read(job_file(job, "log")).data);
    Words files = { 0 };
    for (size_t i = 0; i < lines.count; i++) {
        const char *file = included_file(lines.word[i]);
        if (file)
            words_add(&files, file);
    }
    return files;
}

static Messages without_included_files(Text printed)
{
    Words lines = words_lines(text_string(printed));
    Text rest = text_of("");
    for (size_t i = 0; i < lines.count; i++) {
        if (!included_file(lines.word[i]))
            text_add(&rest, format("%s\n", lines.word[i]));
    }
    return messages_parse(rest.data);
}

// qmake puts the source last, and Qt's rule for NO_PCH_SOURCES before the output.
static const char *source_among(Words command)
{
    for (size_t i = command.count; i-- > 1;) {
        if (!strchr("-/@", *command.word[i]) && os_status(command.word[i]).is_file)
            return command.word[i];
    }
    return NULL;
}

static int compile_source(const char *rule, Words command, const char *source, const char *output)
{
    const Job *job = job_begin(rule, source, output);
    const Compilation compilation = { .command = words_concat(command, WORDS("-showIncludes")),
                                      .flags = command,
                                      .read_headers = read_included_files };
    Text printed;
    Inputs inputs;
    const int status = cache_compile(job, &compilation, &printed, &inputs);
    Messages messages = words_last_match(command, "-showIncludes /showIncludes")
            ? messages_parse(text_string(printed))
            : without_included_files(printed);
    if (status != 0)
        hints_for_compilation(&messages, source);
    messages_print(messages);
    if (status == 0)
        job_finish(job, &inputs);
    return status;
}

// Each source of a batch gets a run of this tool. -MP, which cl does not take together with
// -showIncludes, says how many may run at once.
static int compile_batch(Words command, Words sources, const char *parallel)
{
    slots_setup();
    const size_t most = parallel ? strtoul(parallel + strlen("-MP"), NULL, 10) : 1;
    if (most > 0)
        slots_limit(most);
    Process *running = resize(NULL, sources.count * sizeof *running);
    size_t count = 0;
    int failure = EXIT_SUCCESS;
    while (count + sources.count > 0) {
        while (sources.count > 0 && count < slots_claim(count + sources.count)) {
            running[count++] = process_start(words_concat(command, WORDS(words_take(&sources))),
                                             (Words){ 0 }, INHERITED_STREAMS);
        }
        process_await(-1, -1);
        for (size_t i = count; i-- > 0;) {
            int status;
            if (!process_ended(running[i], &status))
                continue;
            running[i] = running[--count];
            failure = failure ? failure : status;
        }
    }
    free(running);
    return failure;
}

int host_command(Words arguments)
{
    const char *rule = required_word(&arguments), *output = words_last_match(arguments, "-Fo*");
    if (!output || !words_contain(arguments, "-c"))
        return process_run(arguments, INHERITED_STREAMS);
    output += strlen("-Fo");
    const bool names_folder = !*path_name(output);
    const char *list = names_folder ? after(arguments.word[arguments.count - 1], "@") : NULL;

    Words command = { 0 };
    for (size_t i = 0; i < arguments.count - (list != NULL); i++) {
        if (!matches(arguments.word[i], "-MP* /MP*"))
            words_add(&command, arguments.word[i]);
    }
    const Words sources =
            list ? words_split(text_read_document(list), BLANKS, WindowsQuoting) : (Words){ 0 };
    if (sources.count > 1) {
        const Words tool = words_concat(manifest_names("tool"), WORDS("host", rule));
        return compile_batch(words_concat(tool, command), sources,
                             words_last_match(arguments, "-MP* /MP*"));
    }
    words_add_all(&command, sources);
    const char *source = source_among(command);
    if (!source)
        return process_run(arguments, INHERITED_STREAMS);
    if (names_folder)
        output = format("%s%sobj", output, between(path_name(source), path_suffix(source)));
    return compile_source(rule, command, source, output);
}
