// Compiles one CUDA source for the CPU. As under nvcc, the device pass and the host pass are each
// preprocessed and compiled on their own. Their objects are then joined into one.
#include "flags.h"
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
    const char *emulator, *launcher, *compiler;
    // The program that gives device code its meaning, or NULL if the translator does.
    const char *lowering;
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
            WORDS(it->compiler, "-E", "-isystem", path_join(it->emulator, "include"), "-isystem",
                  path_join(it->emulator, "kit/include/shims"), "-isystem",
                  path_join(it->emulator, "kit/include/frontend"), "-include", "cuemu/prelude.h",
                  "-o", work_file(it, pass, ".cu.ii"), "-x", "c++", it->job->source);
    return run_step(it, words_concat(command, flags), NULL);
}

static bool translate_pass(Emulation *it, const char *pass, Words options)
{
    Words command = WORDS(path_join(it->emulator, "translator"));
    if (it->flags.is_separable)
        words_add(&command, "--separable");
    if (equal(pass, "device"))
        words_add(&command, format("--device=%s", job_file(it->job, "symbols")));
    words_add_all(&command, options);
    words_add(&command, work_file(it, pass, ".cu.ii"));
    return run_step(it, command, work_file(it, pass, ".ii"));
}

// gcov's notes and split debug information stay beside the object, named after it.
static bool compile_pass(Emulation *it, const char *pass, Words flags)
{
    const bool is_device = equal(pass, "device");
    const char *object = is_device ? format("%s.device.part", it->job->output) : it->job->part;
    Words command = WORDS(it->compiler, "-c", work_file(it, pass, ".ii"), "-o", object);
    if (it->launcher)
        words_insert(&command, 0, it->launcher);
    // g++ inlines a function that skips the check of alignment only if it has another check, and
    // device code has no VLAs.
    const Words symbols = words_lines(text_read(job_file(it->job, "symbols")).data);
    if (is_device && words_contain(symbols, "check alignment"))
        words_add_all(&command,
                      WORDS("-fsanitize=alignment,vla-bound", "-fsanitize-recover=alignment"));
    if (!run_step(it, words_concat(command, flags), NULL))
        return false;
    os_copy(object, work_file(it, pass, ".o"));
    os_remove(object);
    return true;
}

static bool has_splits(const Emulation *it)
{
    return it->flags.splits_kernels
            && file_contains(job_file(it->job, "splits"), " is split into ");
}

static const char *write_errors(const Emulation *it)
{
    Text errors = { 0 };
    const Words lines = words_lines(text_string(it->said));
    for (size_t i = 0; i < lines.count; i++) {
        if (!strstr(lines.word[i], ": warning: "))
            text_add(&errors, format("%s\n", lines.word[i]));
    }
    text_write(job_file(it->job, "errors"), errors);
    return job_file(it->job, "errors");
}

static void note_that_none_is_split(const Emulation *it)
{
    const char *file = job_file(it->job, "splits");
    Text notes = { 0 };
    const Words lines = words_lines(text_read(file).data);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.word[i], *claim = strstr(line, " is split into ");
        const char *tag = strrchr(line, '[');
        if (claim && tag) {
            line = format("%s stays on fibers: the split kernels of this file do not compile %s",
                          between(line, claim), tag);
        }
        text_add(&notes, format("%s\n", line));
    }
    text_write(file, notes);
}

static const char *place_of_first_error(Text said, const char *otherwise)
{
    const Messages messages = messages_parse(text_string(said));
    for (const Message *it = messages.item; it < messages.item + messages.count; it++) {
        if (after(it->severity, "error"))
            return format("%s:%s", it->file, it->line);
    }
    return otherwise;
}

// The translator knows no types, so what it writes may not compile. Then the kernels that the
// errors name stay on fibers, then all do, and last no expression is rewritten, so that errors are
// about the user's own text.
static bool compile_device_pass(Emulation *it)
{
    if (has_splits(it)) {
        if (compile_pass(it, "device", it->flags.split))
            return true;
        if (!translate_pass(it, "device",
                            WORDS(format("--split=%s", job_file(it->job, "splits")),
                                  format("--rejected=%s", write_errors(it)))))
            return false;
    }
    if (has_splits(it)) {
        if (compile_pass(it, "device", it->flags.split))
            return true;
        note_that_none_is_split(it);
        if (!translate_pass(it, "device", (Words){ 0 }))
            return false;
    }
    if (compile_pass(it, "device", it->flags.device))
        return true;
    const char *place = place_of_first_error(it->said, it->job->source);
    if (!translate_pass(it, "device", WORDS("--keep-expressions"))
        || !compile_pass(it, "device", it->flags.device))
        return false;
    text_add(&it->said,
             format("%s: warning: the emulator cannot rewrite this expression, so in this file "
                    "casts, shifts, NaNs and the order of arguments are the CPU's, and warps are "
                    "not in lockstep [cuda_emulation]\n",
                    place));
    return true;
}

static bool lower_device_pass(Emulation *it)
{
    const char *parsed = work_file(it, "device", ".bc"), *lowered = work_file(it, "lowered", ".bc");
    Words parse = WORDS(it->compiler, "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes",
                        work_file(it, "device", ".ii"), "-o", parsed);
    if (it->launcher)
        words_insert(&parse, 0, it->launcher);
    const Words lower = words_concat(WORDS(it->lowering, parsed, lowered), it->flags.lowering);
    // Loops that a pragma asks to unroll may since have been cut into regions.
    const Words generate = WORDS(it->compiler, "-c", lowered, "-o", work_file(it, "device", ".o"),
                                 "-Wno-pass-failed");
    return show_step(it, run_step(it, words_concat(parse, it->flags.device), NULL))
            && show_step(it, run_step(it, lower, NULL))
            && run_step(it, words_concat(generate, it->flags.device), NULL);
}

// See cuemu/coverage.h. A header of 24 bytes and the name of a folder come before the functions.
static void join_gcov_notes(const Emulation *it)
{
    enum { HeaderSize = 24, FolderSizeAt = 16 };
    const char *of_device = format("%s.device.gcno", it->job->output);
    const char *of_host = format("%s.gcno", it->job->output);
    const Text notes = text_read(of_device);
    if (notes.size < HeaderSize || !file_contains(work_file(it, "host", ".o"), "cuemu_gcov_join"))
        return;
    uint32_t folder_size;
    memcpy(&folder_size, notes.data + FolderSizeAt, sizeof folder_size);
    const size_t start = HeaderSize + (size_t)folder_size;
    Text both = text_read(of_host);
    if (start < notes.size)
        text_append(&both, notes.data + start, notes.size - start);
    text_write(of_host, both);
    os_remove(of_device);
}

static bool join_passes(Emulation *it)
{
    const char *host = work_file(it, "host", ".o"), *device = work_file(it, "device", ".o");
    const char *table = job_file(it->job, "table.s");
    Words joiner =
            WORDS(path_join(it->emulator, "joiner"), job_file(it->job, "symbols"), host, device);
    if (it->flags.is_separable)
        words_insert(&joiner, 1, "--separable");
    const char *assembled = job_file(it->job, "table.o"), *answer = job_file(it->job, "linker");
    const Words compiler = words_concat(WORDS(it->compiler), it->flags.target);
    join_gcov_notes(it);
    if (!show_step(it, run_step(it, joiner, table))
        || !show_step(
                it,
                run_step(it, words_concat(compiler, WORDS("-c", table, "-o", assembled)), NULL)))
        return false;
    // The linker is run by itself, since a wrapper such as mpicxx adds its libraries to each link.
    if (!run_step(it, words_concat(compiler, WORDS("-print-prog-name=ld")), answer))
        return show_step(it, false);
    const Words lines = words_lines(text_read(answer).data);
    const char *linker = lines.count ? lines.word[0] : "ld";
    return show_step(
            it,
            run_step(it, WORDS(linker, "-r", host, device, assembled, "-o", it->job->part), NULL));
}

static bool run_passes(Emulation *it)
{
    const char *splits = job_file(it->job, "splits");
    const Words device_option = it->lowering ? WORDS("--for-lowering")
            : it->flags.splits_kernels       ? WORDS(format("--split=%s", splits))
                                             : (Words){ 0 };
    if (!show_step(it, preprocess_pass(it, "device", it->flags.device))
        || !show_step(it, preprocess_pass(it, "host", it->flags.host))
        || !show_step(it, translate_pass(it, "device", device_option))
        || !show_step(it, translate_pass(it, "host", (Words){ 0 }))
        || !show_step(it, it->lowering ? lower_device_pass(it) : compile_device_pass(it)))
        return false;
    if (it->flags.tells_of_splits)
        text_add(&it->shown, text_read(splits).data);
    return show_step(it, compile_pass(it, "host", it->flags.host)) && join_passes(it);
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
    it.lowering = optional_value(&arguments, "--lowering");
    const bool is_clang = optional_switch(&arguments, "--clang");
    it.emulator = required_word(&arguments);
    const char *source = required_word(&arguments), *output = required_word(&arguments);
    it.compiler = required_word(&arguments);
    it.job = job_begin("object", source, output);
    Words response_files = { 0 };
    const Words cxx_flags =
            inputs_expand_response_files(words_take_until(&arguments, "--"), &response_files);
    const Options options = options_read(arguments);
    it.flags = flags_of_passes(cxx_flags, &options,
                               it.lowering        ? CompilerClangAndLowering
                                       : is_clang ? CompilerClang
                                                  : CompilerGcc);

    const bool succeeded = run_passes(&it);
    Messages messages = messages_parse(text_string(it.shown));
    if (!succeeded)
        hints_for_compilation(&messages, source);
    messages_print(messages);
    if (!succeeded)
        return EXIT_FAILURE;
    Inputs inputs = inputs_of_compilation(source, headers_of_passes(&it), it.flags.host);
    words_add_all(&inputs.texts, words_concat(options.files, response_files));
    job_finish(it.job, &inputs);
    return EXIT_SUCCESS;
}
