// Runs qmake's own command for a C or C++ source, and records what it read.
#include "cache.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../live/live.h"
#include "../messages/hints.h"
#include "../os.h"
#include "../tracking/depfile.h"

#include <stdlib.h>
#include <string.h>

static const char *host_depfile;

static Words read_host_headers(const Job *job)
{
    (void)job;
    return depfile_of_gcc(text_read(host_depfile).data);
}

// A project that has the compiler list headers for its own rules keeps that file.
static const char *ask_for_headers(Words *command, const Job *job)
{
    const bool lists_already = words_last_match(*command, "-MD -MMD");
    const char *attached = words_last_match(*command, "-MF*");
    for (size_t i = 0; i < command->count; i++) {
        if (equal(command->word[i], "-MMD"))
            command->word[i] = "-MD";
    }
    if (!lists_already)
        words_add(command, "-MD");
    if (attached)
        return equal(attached, "-MF") ? words_value(*command, "-MF") : attached + strlen("-MF");
    const char *file = lists_already ? format("%sd", between(job->output, path_suffix(job->output)))
                                     : job_file(job, "headers");
    words_add_all(command, WORDS("-MF", file));
    return file;
}

// The compiler writes to a file, and so cannot see the terminal.
static bool wants_colour(Words command)
{
    const char *terminal = getenv("TERM");
    return os_errors_go_to_terminal() && terminal && !equal(terminal, "dumb")
            && !words_last_match(command, "-f*diagnostics-color* -f*color-diagnostics");
}

static Text hints_after(Text printed, const char *source)
{
    Messages messages = messages_parse(text_string(printed));
    const size_t count = messages.count;
    hints_for_compilation(&messages, source);
    return messages_format((Messages){ messages.item + count, messages.count - count });
}

int host_command(Words arguments)
{
    const char *rule = required_word(&arguments), *output = words_value(arguments, "-o");
    if (!output)
        return process_run(arguments, INHERITED_STREAMS);
    // For a precompiled header, qmake puts the output last.
    const char *last = arguments.word[arguments.count - 1];
    const char *source = last == output ? arguments.word[words_find(arguments, "-o") - 1] : last;
    const Job *job = job_begin(rule, source, output);

    Compilation compilation = { .command = arguments,
                                .flags = words_concat(arguments, (Words){ 0 }),
                                .read_headers = read_host_headers };
    host_depfile = ask_for_headers(&compilation.command, job);
    if (wants_colour(compilation.command))
        words_add(&compilation.command, "-fdiagnostics-color=always");

    Text printed;
    Inputs inputs;
    const int status = cache_compile(job, &compilation, &printed, &inputs);
    if (status != 0)
        text_add(&printed, text_string(hints_after(printed, source)));
    os_print_in_one_piece(printed);
    if (status == 0 && live_is_on())
        live_note_host_inputs(job, &inputs);
    if (status == 0)
        job_finish(job, &inputs);
    return status;
}
