// Compiles one CUDA source for the CPU. As under nvcc, the device pass and the host pass are each
// preprocessed and compiled on their own, both by clang.
// Their objects are then joined into one.
#include "emulation.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../live/live.h"
#include "../messages/hints.h"
#include "../os.h"
#include "../tracking/depfile.h"
#include "../tracking/files.h"

#include <stdlib.h>
#include <string.h>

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
        || (live_is_on() && !offer_for_reload(it, table))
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
    it->key = hash_of(words_join(words_concat(it->job->settings, it->flags.device), "\n"));
    hash_string(&it->key, words_join(it->flags.host, "\n"));
    files_hash_status(&it->key, it->clang);
    // Debug information names it.
    hash_string(&it->key, os_current_folder());
    return run_for_both_passes(it, preprocess_pass) && run_for_both_passes(it, compile_pass)
            && join_passes(it);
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

static void add_excerpts(Messages *messages)
{
    for (size_t i = 0; i < messages->count; i++) {
        const Message *it = &messages->item[i];
        const char *line = it->file && !equal(it->severity, "note") ? message_source_line(it) : "";
        if (*line)
            messages_insert(messages, ++i, (Message){ .text = format("%5s | %s", it->line, line) });
    }
}

int emulate_command(Words arguments)
{
    slots_setup();
    Emulation it = { .launcher = optional_value(&arguments, "--launcher"), .pass = "host" };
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
    add_excerpts(&messages);
    messages_print(messages);
    if (!succeeded)
        return EXIT_FAILURE;
    Inputs inputs = inputs_of_compilation(source, headers_of_passes(&it), own_flags);
    words_add_all(&inputs.texts, words_concat(options.files, response_files));
    words_add(&inputs.binaries, it.clang);
    job_finish(it.job, &inputs);
    return EXIT_SUCCESS;
}
