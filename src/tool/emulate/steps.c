#include "emulation.h"
#include "../base/file.h"
#include "../os.h"

#include <stdlib.h>

const char *work_file(const Emulation *it, const char *pass, const char *suffix)
{
    return job_file(it->job, format("%s%s", pass, suffix));
}

bool run_step(Emulation *it, Words command, const char *output)
{
    const char *log = work_file(it, it->pass, ".log");
    const int status = process_run(command, (Streams){ NULL, output ? output : log, log });
    it->said = text_read(log);
    if (status > 128 && it->said.size == 0)
        it->said = text_of(format("%s died of signal %d\n", command.word[0], status - 128));
    return status == 0;
}

// Both passes read most of the text, so a line that an earlier step printed is left out.
bool show_step(Emulation *it, bool succeeded)
{
    const Words lines = words_lines(text_string(it->said));
    for (size_t i = 0; i < lines.count; i++) {
        if (!table_get(&it->shown_lines, lines.word[i]))
            text_add(&it->shown, format("%s\n", lines.word[i]));
    }
    for (size_t i = 0; i < lines.count; i++)
        table_add(&it->shown_lines, lines.word[i]);
    return succeeded;
}

static Process start_host_pass(Emulation *it, bool (*function)(Emulation *it))
{
    const Process child = process_fork();
    if (child)
        return child;
    it->pass = "host";
    it->shown = (Text){ 0 };
    const bool succeeded = function(it);
    text_write(work_file(it, "host", ".shown"), it->shown);
    _Exit(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}

// The messages are the same in either case: the host pass counts only if the device pass succeeds.
bool run_for_both_passes(Emulation *it, bool (*function)(Emulation *it))
{
    const Process host = slots_claim_free(2) > 1 ? start_host_pass(it, function) : 0;
    it->pass = "device";
    if (!function(it)) {
        if (host)
            process_kill(host);
        return false;
    }
    it->pass = "host";
    if (!host)
        return function(it);
    int status;
    slots_claim(1);
    while (!process_ended(host, &status))
        process_await(-1, -1);
    it->said = status > 128 ? text_of(format("the host pass died of signal %d\n", status - 128))
                            : text_read(work_file(it, "host", ".shown"));
    return show_step(it, status == 0);
}
