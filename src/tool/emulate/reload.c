// Offers emulated device code to a running program, under CONFIG += cuda_live.
#include "emulation.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../link/libraries.h"
#include "../live/live.h"
#include "../os.h"
#include "../tracking/manifest.h"

#include <stdlib.h>

bool judge_for_reload(Emulation *it)
{
    const char *host = work_file(it, "host", ".cu.ii");
    Words command = live_judge_command(it->job, hash_text(it->key));
    words_add_all(&command,
                  WORDS(job_file(it->job, "judgement"), host, "--except", it->emulator, host,
                        work_file(it, "device", ".cu.ii"), "--", it->clang));
    words_add_all(&command, words_concat(it->flags.host, WORDS("--")));
    return show_step(it, run_step(it, words_concat(command, translator_command(it)), NULL));
}

static Words library_linker(Words compiler, const char *emulator)
{
    const char *exports = path_join(manifest_value("kit"), "src/live/emulated/exports.map");
    return words_concat(compiler,
                        WORDS("-shared", "-Xlinker", format("--version-script=%s", exports),
                              "-Wl,-z,noexecstack,--no-as-needed",
                              path_join(emulator, "libcuda_emulation.so")));
}

// An ObjectRecord of src/live/emulated.
static char *record_in_assembly(const char *description, const char *tables)
{
    return format(".section .rodata\n.Ldescription: .incbin \"%s\"\n"
                  ".section cuda_live_objects, \"awR\"\n.balign 8\n.quad .Ldescription, %s, "
                  "cuda_live_add\n",
                  description, tables);
}

bool offer_for_reload(Emulation *it, const char *assembly)
{
    const char *description = job_file(it->job, "description");
    Words command = live_command("offer", it->job);
    words_add_all(&command,
                  WORDS(it->flags.is_separable ? "part" : "whole", it->job->source,
                        job_file(it->job, "judgement"), description, work_file(it, "device", ".o"),
                        job_file(it->job, "facts"), "--"));
    if (!it->flags.is_separable)
        words_add_all(&command, library_linker(it->compiler, it->emulator));
    Text text = text_read(assembly);
    text_add(&text,
             record_in_assembly(description, format("__cuda_live_tables_%s", live_id(it->job))));
    text_write(assembly, text);
    return show_step(it, run_step(it, command, NULL));
}

int live_link_command(Words arguments)
{
    const char *emulator = required_word(&arguments), *project = required_word(&arguments);
    const Job *job = job_begin("dlink", project, required_word(&arguments));
    const LinkFiles files = libraries_find(words_take_until(&arguments, "--"));
    const char *description = job_file(job, "description"), *assembly = job_file(job, "record.s");
    const Words inputs = words_concat(files.objects, files.archives);
    Words link = words_concat(live_command("link-emulated", job), WORDS(project, description));
    words_add_all(&link, words_concat(inputs, WORDS("--")));
    text_write(assembly,
               text_of(format(".section .note.GNU-stack, \"\", %%progbits\n%s",
                              record_in_assembly(description, "0"))));
    if (process_run(words_concat(link, library_linker(arguments, emulator)), INHERITED_STREAMS) != 0
        || process_run(words_concat(arguments, WORDS("-c", assembly, "-o", job->part)),
                       INHERITED_STREAMS)
                != 0)
        return EXIT_FAILURE;
    job_finish(job,
               &(Inputs){ .binaries = inputs, .folders = files.folders, .names = files.names });
    return EXIT_SUCCESS;
}
