// Compiles one CUDA source with clang.
#include "cache.h"
#include "clang_passes.h"
#include "nvcc.h"
#include "../base/file.h"
#include "../commands.h"
#include "../messages/ptxas.h"
#include "../os.h"
#include "../tracking/depfile.h"
#include "../tracking/manifest.h"
#include "../tracking/settings.h"

#include <stdlib.h>

// The project's linker may not be one that reads clang's intermediate code.
static const char flags_not_for_clang[] = "-flto -flto=* -f*fat-lto-objects -fuse-linker-plugin";

// With -MD, each pass would overwrite the other's list. This one they add to.
static Words header_list_flags(const Job *job)
{
    return WORDS("-Xclang", "-sys-header-deps", "-Xclang", "-header-include-file", "-Xclang",
                 job_file(job, "headers"));
}

static Words read_clang_headers(const Job *job)
{
    return depfile_of_clang(text_read(job_file(job, "headers")).data);
}

// ccache's depend mode knows only the host's headers, so the text of both passes joins its key.
static int prepare_for_launcher(const Job *job, Compilation *compilation, const char *launcher,
                                Text *printed)
{
    const Streams streams = { NULL, job_file(job, "text"), job_file(job, "log") };
    const Words flags =
            words_concat(WORDS("-E", "-w", "-Qunused-arguments"), header_list_flags(job));
    const int status = process_run(words_concat(compilation->command, flags), streams);
    *printed = text_read(streams.errors);
    cache_use_depend_mode();
    compilation->key = settings_for_cache();
    compilation->key_files = WORDS(streams.output);
    words_insert(&compilation->command, 0, launcher);
    words_add_all(&compilation->command, WORDS("-MD", "-MF", job_file(job, "host.d")));
    return status;
}

// Makes PTX with line information, for the first architecture.
static Words clang_ptx_command(Words command)
{
    Words kept = { 0 };
    for (size_t i = 0; i < command.count; i++) {
        if (!starts_with(command.word[i], "--offload-arch=")
            || !words_suffix(kept, "--offload-arch="))
            words_add(&kept, command.word[i]);
    }
    return words_concat(kept, WORDS("-S", "--cuda-device-only", "-w", "-Xarch_device", "-g"));
}

static int compile_with_clang(const Job *job, const Compilation *compilation, Text *printed,
                              Inputs *inputs)
{
    const ClangPasses passes = clang_passes_prepare(job, compilation->command);
    int status = EXIT_SUCCESS;
    if (clang_passes_run(&passes)) {
        *inputs = inputs_of_compilation(job->source, passes.headers, compilation->flags);
        if (manifest_has("verbose"))
            os_print_in_one_piece(
                    text_of(format("CUDA staging: %s has precompiled headers\n", job->source)));
    } else {
        status = cache_compile(job, compilation, printed, inputs);
    }
    if (status == 0)
        clang_passes_finish(&passes, printed->size == 0);
    return status;
}

int clang_command(Words arguments)
{
    slots_setup();
    const char *launcher = optional_value(&arguments, "--launcher");
    Compilation compilation = { .command = WORDS(required_word(&arguments)),
                                .read_headers = read_clang_headers };
    const char *source = required_word(&arguments), *output = required_word(&arguments);
    const Job *job = job_begin(rule_of_output(output), source, output);
    compilation.flags = arguments;
    for (size_t i = 0; i < arguments.count; i++) {
        if (!matches(arguments.word[i], flags_not_for_clang))
            words_add(&compilation.command, arguments.word[i]);
    }
    words_add_all(&compilation.command, WORDS("-x", "cuda", source));
    const Words for_lines = clang_ptx_command(compilation.command);

    Text printed = { 0 };
    Inputs inputs = { 0 };
    int status = EXIT_SUCCESS;
    if (launcher)
        status = prepare_for_launcher(job, &compilation, launcher, &printed);
    else
        words_add_all(&compilation.command, header_list_flags(job));
    words_add_all(&compilation.command, WORDS("-o", job->part));
    if (!launcher && equal(job->rule, "object"))
        status = compile_with_clang(job, &compilation, &printed, &inputs);
    else if (status == 0)
        status = cache_compile(job, &compilation, &printed, &inputs);
    // clang makes a fatbin only inside an object.
    if (status == 0 && equal(job->rule, "fatbin")) {
        status = job_run(job,
                         WORDS("objcopy", "-I", "elf64-little", "-O", "binary",
                               "--only-section=.nv_fatbin", job->part),
                         &printed);
    }
    if (ptxas_names_code(printed))
        printed = ptxas_place_messages(job, printed, for_lines, (Words){ 0 });
    report_compilation(job, printed, status);
    if (status == 0)
        job_finish(job, &inputs);
    return status;
}
