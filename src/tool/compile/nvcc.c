// Compiles one source with nvcc: in stages, as one command, or through a launcher.
#include "nvcc.h"
#include "cache.h"
#include "quoting.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../live/live.h"
#include "../messages/hints.h"
#include "../messages/ptxas.h"
#include "../os.h"
#include "../stages/stages.h"
#include "../tracking/depfile.h"
#include "../tracking/manifest.h"
#include "../tracking/settings.h"

#include <stdlib.h>
#include <string.h>

enum { LongestSourceName = 189 };

typedef struct
{
    const char *launcher, *nvcc;
    bool is_staged;
    size_t threads;
    const Job *job;
    Words nvcc_flags, input;
    Options options;
} NvccRequest;

const char *rule_of_output(const char *output)
{
    return matches(path_suffix(output), "o obj") ? "object" : path_suffix(output);
}

Words nvcc_repeatable_options(const Job *job, const Options *options)
{
    if (options_with_role(options, DriverRole))
        return (Words){ 0 };
    return WORDS("--keep", format("--keep-dir=%s", job->scratch));
}

void report_compilation(const Job *job, Text printed, int status)
{
    Messages messages = messages_of_nvcc(printed, job->source, job->scratch);
    if (status != 0)
        hints_for_compilation(&messages, job->source);
    messages_print(messages);
}

// nvcc names its temporary files after the source, and splits their names at commas.
static Words input_options(const Job *job)
{
    const char *name = path_name(job->source);
    if (!strchr(name, ',') && strlen(name) <= LongestSourceName)
        return WORDS("-x", "cu", job->source, "-o", job->part);
    const char *empty = job_file(job, "source.cu");
    text_write(empty, (Text){ 0 });
    return WORDS("-include", quote_path(job->source), "-x", "cu", empty, "-o", job->part);
}

static Words read_nvcc_headers(const Job *job)
{
    return depfile_of_nvcc(text_read(job_file(job, "headers")).data);
}

// A project's own --threads becomes a limit on what make's job slots allow.
static void limit_processes(const Options *options)
{
    const char *given = options_value(options, "-t");
    if (given && strtoul(given, NULL, 10) > 0)
        slots_limit(strtoul(given, NULL, 10));
}

static bool is_ccache(const char *launcher)
{
    return launcher && starts_with(path_name(launcher), "ccache");
}

static Words whole_command(const NvccRequest *request)
{
    Words command = WORDS(request->nvcc);
    for (size_t i = 0; i < request->nvcc_flags.count; i++) {
        // sccache takes -G for gcc's option of that name, and the next word for its value.
        const char *flag = request->nvcc_flags.word[i];
        words_add(&command, request->launcher && equal(flag, "-G") ? "--device-debug" : flag);
    }
    // sccache chooses the folder for temporary files itself.
    if (!request->launcher || is_ccache(request->launcher))
        words_add_all(&command, nvcc_repeatable_options(request->job, &request->options));
    if (request->launcher) {
        words_insert(&command, 0, request->launcher);
    } else {
        const size_t threads = request->threads > 1 ? slots_claim_free(request->threads) : 1;
        if (threads > 1)
            words_add(&command, format("--threads=%u", (unsigned)threads));
    }
    words_add_all(&command, WORDS("-MD", "-MF", job_file(request->job, "headers")));
    return words_concat(command, request->input);
}

static int compile_whole(const NvccRequest *request, Text *printed, Inputs *inputs)
{
    Compilation compilation = { .command = whole_command(request),
                                .flags = request->options.host_flags,
                                .read_headers = read_nvcc_headers };
    if (is_ccache(request->launcher)) {
        cache_use_depend_mode();
        nvcc_check_cubins_inside_ccache(request->job->scratch);
        compilation.key = settings_for_cache();
        compilation.key_files = words_concat(request->options.files, (Words){ 0 });
        inputs_expand_response_files(request->options.host_flags, &compilation.key_files);
    }
    const int status = cache_compile(request->job, &compilation, printed, inputs);
    slots_claim(0);
    const char *problem =
            status == 0 ? nvcc_cut_cubin(request->job->scratch, request->job->part) : NULL;
    if (problem)
        text_add(printed, problem);
    return problem ? EXIT_FAILURE : status;
}

static int compile_with_nvcc(const NvccRequest *request, Text *printed, Inputs *inputs)
{
    const Job *job = request->job;
    if (!request->is_staged || !equal(job->rule, "object"))
        return compile_whole(request, printed, inputs);

    Staging staging = {
        .nvcc = request->nvcc, .options = &request->options, .input = request->input, .job = job
    };
    const char *reason = stages_compile(&staging);
    if (manifest_has("verbose")) {
        os_print_in_one_piece(text_of(format("CUDA staging: %s is %s%s\n", job->source,
                                             reason ? "not staged: " : "staged",
                                             reason ? reason : text_string(staging.reused))));
    }
    if (reason && live_is_on()) {
        *printed = text_of(format("%s:1:1: error: cuda_live needs to run nvcc's stages itself, and "
                                  "cannot: %s. Build without one of the two.\n",
                                  job->source, reason));
        return EXIT_FAILURE;
    }
    if (reason)
        return compile_whole(request, printed, inputs);
    *printed = staging.printed;
    *inputs = inputs_of_compilation(job->source, staging.headers, request->options.host_flags);
    return staging.status;
}

// One architecture is enough to find a function. The first is the one that lacks most features.
static Text with_ptxas_placed(const NvccRequest *request, Text printed)
{
    Words command = WORDS("NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS=", request->nvcc);
    const char *architecture = NULL;
    for (size_t i = 0; i < request->options.count; i++) {
        const Option *option = &request->options.option[i];
        const char *name = after(strchr(option->value, '_'), "_");
        if (option->role == ArchitectureRole && name && !architecture)
            architecture = format("-arch=sm_%.*s", (int)strspn(name, DIGITS "af"), name);
        if (!option->is_from_file && (equal(option->name, "-rdc") || option->role == PlainRole)
            && !matches(option->name, "-cubin -fatbin"))
            words_add_all(&command, option->words);
    }
    words_add_all(&command, WORDS(architecture));
    Words compile = words_concat(command, WORDS("-ptx", "-lineinfo", "-w"));
    // All but the output.
    words_add_all(&compile, (Words){ request->input.word, request->input.count - 2 });
    return ptxas_place_messages(request->job, printed, compile,
                                words_concat(command, WORDS("-cubin")));
}

int nvcc_command(Words arguments)
{
    slots_setup();
    NvccRequest request = { .launcher = optional_value(&arguments, "--launcher") };
    request.is_staged = optional_switch(&arguments, "--staged");
    const char *threads = optional_value(&arguments, "--threads");
    request.threads = threads ? strtoul(threads, NULL, 10) : 1;
    request.nvcc = required_word(&arguments);
    const char *source = required_word(&arguments), *output = required_word(&arguments);
    request.job = job_begin(rule_of_output(output), source, output);
    request.input = input_options(request.job);

    Words response_files = { 0 };
    const Words host_flags =
            inputs_expand_response_files(words_take_until(&arguments, "--"), &response_files);
    request.nvcc_flags = words_concat(quote_host_flags(host_flags), arguments);
    request.options = options_read(request.nvcc_flags);
    limit_processes(&request.options);

    Text printed = { 0 };
    Inputs inputs = { 0 };
    const int status = compile_with_nvcc(&request, &printed, &inputs);
    if (ptxas_names_code(printed))
        printed = with_ptxas_placed(&request, printed);
    report_compilation(request.job, printed, status);
    if (status != 0)
        return status;
    words_add_all(&inputs.texts, words_concat(request.options.files, response_files));
    job_finish(request.job, &inputs);
    return EXIT_SUCCESS;
}
