// Compiles one CUDA source for the CPU. As under nvcc, the device pass and the host pass are each
// preprocessed and compiled on their own, both by clang.
// Their objects are then joined into one.
#include "flags.h"
#include "toolchain.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../base/table.h"
#include "../commands.h"
#include "../messages/hints.h"
#include "../os.h"
#include "../tracking/depfile.h"
#include "../tracking/job.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
    const Job *job;
    const char *emulator, *launcher, *clang, *lowering;
    // The project's own.
    Words compiler;
    Toolchain toolchain;
    PassFlags flags;
    // What the last step printed, and what the user is to see.
    Text said, shown;
    Table shown_lines;
} Emulation;

static const char *work_file(const Emulation *it, const char *pass, const char *suffix)
{
    return job_file(it->job, format("%s%s", pass, suffix));
}

static bool run_step(Emulation *it, Words command, const char *output)
{
    const char *log = job_file(it->job, "log");
    const int status = process_run(command, (Streams){ NULL, output ? output : log, log });
    it->said = text_read(log);
    if (status > 128 && it->said.size == 0)
        it->said = text_of(format("%s died of signal %d\n", command.word[0], status - 128));
    return status == 0;
}

// Both passes read most of the text, so a line that an earlier step printed is left out.
static bool show_step(Emulation *it, bool succeeded)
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

static bool preprocess_pass(Emulation *it, const char *pass, Words flags)
{
    const Words command =
            WORDS(it->clang, "-E", "-isystem", path_join(it->emulator, "include"), "-isystem",
                  path_join(it->emulator, "kit/include/shims"), "-isystem",
                  path_join(it->emulator, "kit/include/frontend"), "-include", "cuemu/prelude.h",
                  "-o", work_file(it, pass, ".cu.ii"), "-x", "c++", it->job->source);
    return run_step(it, words_concat(command, flags), NULL);
}

static bool translate_pass(Emulation *it, const char *pass)
{
    Words command = WORDS(path_join(it->emulator, "translator"));
    if (it->flags.is_separable)
        words_add(&command, "--separable");
    if (equal(pass, "device"))
        words_add(&command, format("--device=%s", job_file(it->job, "symbols")));
    words_add(&command, work_file(it, pass, ".cu.ii"));
    return run_step(it, command, work_file(it, pass, ".ii"));
}

// Notes for gcov get their name from the output's.
static bool compile_text(Emulation *it, const char *pass, const char *output, Words flags)
{
    Words command = WORDS(it->clang, "-c", work_file(it, pass, ".ii"), "-o", output);
    if (it->flags.counts_lines) {
        words_add_all(&command,
                      WORDS("--coverage", "-fprofile-update=atomic", "-Xclang",
                            "-coverage-version=B11*", "-fprofile-exclude-files=frontend/cuemu/"));
    } else if (it->launcher) {
        words_insert(&command, 0, it->launcher);
    }
    const bool succeeded = show_step(it, run_step(it, words_concat(command, flags), NULL));
    if (succeeded)
        os_copy(output, work_file(it, pass, equal(pass, "host") ? ".o" : ".bc"));
    os_remove(output);
    return succeeded;
}

static bool compile_device_pass(Emulation *it)
{
    const char *lowered = work_file(it, "lowered", ".bc");
    const Words parse =
            words_concat(WORDS("-emit-llvm", "-Xclang", "-disable-llvm-passes"), it->flags.device);
    const Words lower = WORDS(it->lowering, work_file(it, "device", ".bc"), lowered);
    // Loops that a pragma asks to unroll may since have been cut into regions.
    const Words generate = WORDS(it->clang, "-c", lowered, "-o", work_file(it, "device", ".o"),
                                 "-Wno-pass-failed");
    return compile_text(it, "device", format("%s.device.part", it->job->output), parse)
            && show_step(it, run_step(it, words_concat(lower, it->flags.lowering), NULL))
            && show_step(it, run_step(it, words_concat(generate, it->flags.device), NULL));
}

// See src/emulator/coverage.
static bool join_gcov_notes(Emulation *it)
{
    const char *of_host = format("%s.gcno", it->job->output), *joined = job_file(it->job, "gcno");
    const char *of_device = format("%s.device.gcno", it->job->output);
    const Words command = WORDS(path_join(it->emulator, "gcov_notes"),
                                path_join(it->emulator, "gcov_version.gcno"), of_host, of_device);
    if (!show_step(it, run_step(it, command, joined)))
        return false;
    os_copy(joined, of_host);
    os_remove(of_device);
    return true;
}

static bool join_passes(Emulation *it)
{
    const char *host = work_file(it, "host", ".o"), *device = work_file(it, "device", ".o");
    const char *table = job_file(it->job, "table.s"), *assembled = job_file(it->job, "table.o");
    Words joiner =
            WORDS(path_join(it->emulator, "joiner"), job_file(it->job, "symbols"), host, device);
    if (it->flags.is_separable)
        words_insert(&joiner, 1, "--separable");
    const Words assemble = WORDS(it->clang, "-c", table, "-o", assembled, "-Qunused-arguments");
    if (!show_step(it, run_step(it, joiner, table))
        || !show_step(it, run_step(it, words_concat(assemble, it->toolchain.flags), NULL)))
        return false;

    // The linker is run by itself, since a wrapper such as mpicxx adds its libraries to each link.
    const char *answer = job_file(it->job, "linker");
    if (!run_step(it, words_concat(it->compiler, WORDS("-print-prog-name=ld")), answer))
        return show_step(it, false);
    const Words lines = words_lines(text_read(answer).data);
    Words link = WORDS(lines.count ? lines.word[0] : "ld", "-r", host, device, assembled, "-o",
                       it->job->part);
    if (it->flags.counts_lines && it->toolchain.is_gcc) {
        if (!join_gcov_notes(it))
            return false;
        words_add(&link, path_join(it->emulator, "gcov_counters.o"));
    }
    return show_step(it, run_step(it, link, NULL));
}

static bool read_toolchain(Emulation *it, Words project_flags)
{
    if (!run_step(it, toolchain_probe(it->compiler, project_flags), NULL))
        return show_step(it, false);
    it->toolchain = toolchain_read(text_string(it->said));
    words_add_all(&it->flags.host, it->toolchain.flags);
    words_add_all(&it->flags.device, it->toolchain.flags);
    return true;
}

static bool run_passes(Emulation *it)
{
    return show_step(it, preprocess_pass(it, "device", it->flags.device))
            && show_step(it, preprocess_pass(it, "host", it->flags.host))
            && show_step(it, translate_pass(it, "device"))
            && show_step(it, translate_pass(it, "host")) && compile_device_pass(it)
            && compile_text(it, "host", it->job->part, it->flags.host) && join_passes(it);
}

// The emulator's own headers belong to the settings.
static Words headers_of_passes(const Emulation *it)
{
    const Words all =
            words_concat(depfile_of_preprocessed(text_read(work_file(it, "device", ".cu.ii"))),
                         depfile_of_preprocessed(text_read(work_file(it, "host", ".cu.ii"))));
    Words headers = { 0 };
    for (size_t i = 0; i < all.count; i++) {
        if (!path_below(all.word[i], it->emulator))
            words_add(&headers, all.word[i]);
    }
    return headers;
}

int emulate_command(Words arguments)
{
    Emulation it = { .launcher = optional_value(&arguments, "--launcher") };
    it.emulator = required_word(&arguments);
    it.lowering = path_join(it.emulator, required_word(&arguments));
    it.clang = required_word(&arguments);
    const char *source = required_word(&arguments), *output = required_word(&arguments);
    it.compiler = words_take_until(&arguments, "--");
    it.job = job_begin("object", source, output);
    Words response_files = { 0 }, cxx_flags = { 0 };
    for (size_t i = 1; i < it.compiler.count; i++) {
        if (cxx_flags.count || it.compiler.word[i][0] == '-')
            words_add(&cxx_flags, it.compiler.word[i]);
    }
    words_add_all(&cxx_flags, words_take_until(&arguments, "--"));
    cxx_flags = inputs_expand_response_files(cxx_flags, &response_files);
    const Options options = options_read(arguments);
    it.flags = flags_of_passes(cxx_flags, &options);

    const Words own_flags = words_concat(it.flags.host, (Words){ 0 });
    const bool succeeded =
            read_toolchain(&it, words_concat(cxx_flags, options.host_flags)) && run_passes(&it);
    Messages messages = messages_parse(text_string(it.shown));
    if (!succeeded)
        hints_for_compilation(&messages, source);
    messages_print(messages);
    if (!succeeded)
        return EXIT_FAILURE;
    Inputs inputs = inputs_of_compilation(source, headers_of_passes(&it), own_flags);
    words_add_all(&inputs.texts, words_concat(options.files, response_files));
    words_add(&inputs.binaries, it.clang);
    job_finish(it.job, &inputs);
    return EXIT_SUCCESS;
}
