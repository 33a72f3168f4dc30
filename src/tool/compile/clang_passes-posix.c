#include "clang_passes.h"
#include "preamble.h"
#include "../base/file.h"
#include "../os.h"
#include "../stages/reasons.h"
#include "../tracking/depfile.h"
#include "../tracking/files.h"

static const char paired_with_file[] =
        "-o -x -fcuda-include-gpubinary -header-include-file -dependency-file";
static const char for_preprocessor[] = "-D -U -include -imacros";

// It has the hash of the source that was last compiled.
static const char *clang_cache_file(const Job *job)
{
    return format("%s.kept", job->output);
}

static const char *hash_of_source(const Job *job)
{
    return hash_text(hash_of(text_read(job->source).data));
}

static Words without_options(Words command, const char *paired, const char *single)
{
    Words rest = { 0 };
    for (size_t i = 0; i < command.count; i++) {
        if (matches(command.word[i], paired))
            i++;
        else if (!matches(command.word[i], single))
            words_add(&rest, command.word[i]);
    }
    return rest;
}

static void read_clang_plan(ClangPasses *passes, Words command)
{
    Text plan = { 0 };
    const Words folder = WORDS(format("TMPDIR=%s", passes->job->scratch));
    if (job_run(passes->job, words_concat(folder, words_concat(command, WORDS("-###"))), &plan) != 0
        || text_contains(plan, "warning:"))
        return;
    for (const char *line; (line = text_take_line(&plan));) {
        if (!starts_with(line, " \""))
            continue;
        ClangPass step = { .planned = words_split(line, " ", FileQuoting) };
        if (words_find(step.planned, "-cc1")) {
            step.name = format("clang%u", (unsigned)passes->count);
            step.compiler = without_options((Words){ step.planned.word, step.planned.count - 1 },
                                            paired_with_file, "-S -emit-obj -sys-header-deps");
        }
        passes->step = resize(passes->step, ++passes->count * sizeof step);
        passes->step[passes->count - 1] = step;
    }
}

static const char *clang_pass_file(const ClangPasses *passes, const ClangPass *pass,
                                   const char *suffix)
{
    return job_file(passes->job, format("%s%s", pass->name, suffix));
}

static Preprocessing preprocessing_of(const ClangPasses *passes, const ClangPass *pass)
{
    const Words files = WORDS("-E", "-o", clang_pass_file(passes, pass, ".cui"), "-x", "cuda",
                              passes->job->source);
    return (Preprocessing){ passes->job, pass->name, words_concat(pass->compiler, files), { 0 } };
}

static void start_preprocessor(const ClangPasses *passes, ClangPass *pass)
{
    const Preprocessing real = preprocessing_of(passes, pass);
    const Words shortcut = preamble_shortcut(&real);
    pass->takes_shortcut = shortcut.count > 0;
    pass->process = process_start(pass->takes_shortcut ? shortcut : real.command, (Words){ 0 },
                                  LOG_TO(clang_pass_file(passes, pass, ".log")));
}

// Returns whether it has ended well and printed nothing.
static bool await_preprocessor(const ClangPasses *passes, const ClangPass *pass, Words flags)
{
    const Preprocessing real = preprocessing_of(passes, pass);
    const char *log = clang_pass_file(passes, pass, ".log");
    int status;
    while (!process_ended(pass->process, &status))
        process_await(-1, -1);
    if (pass->takes_shortcut && status == 0 && os_status(log).size == 0 && preamble_complete(&real))
        return true;
    if ((pass->takes_shortcut ? process_run(real.command, LOG_TO(log)) : status) != 0
        || os_status(log).size > 0)
        return false;
    preamble_note(&real, flags);
    return true;
}

static bool preprocess_clang_passes(const ClangPasses *passes, Words flags)
{
    const size_t slots = slots_claim_free(passes->count + 1);
    bool succeeded = true;
    for (size_t first = 0, next = 0; first < passes->count;) {
        for (size_t count = 0; next < passes->count && count < slots; next++) {
            if (passes->step[next].name)
                start_preprocessor(passes, &passes->step[next]);
            count += passes->step[next].name != NULL;
        }
        for (; first < next; first++)
            succeeded &= !passes->step[first].name
                    || await_preprocessor(passes, &passes->step[first], flags);
    }
    slots_claim(1);
    return succeeded;
}

static void find_clang_head(ClangPasses *passes, ClangPass *pass, bool is_first_edit)
{
    const Job *job = passes->job;
    Hash key = hash_of(words_join(words_concat(job->settings, pass->compiler), "\n"));
    files_hash_status(&key, pass->planned.word[0]);
    pass->compiler = without_options(pass->compiler, for_preprocessor, "-D* -U*");
    pass->text = text_read(clang_pass_file(passes, pass, ".cui"));
    pass->head = precompiled_find(job, pass->name, key, pass->text,
                                  words_value(pass->compiler, "-resource-dir"));
    pass->head.is_edited |= is_first_edit;
    words_add_all(&passes->headers, depfile_of_preprocessed(pass->text));
}

// A source is being edited once it has itself changed between two builds.
ClangPasses clang_passes_prepare(const Job *job, Words command)
{
    ClangPasses passes = { .job = job };
    const Words last = words_lines(text_read(clang_cache_file(job)).data);
    if (!precompiled_is_allowed() || last.count == 0
        || (last.count == 1 && equal(last.word[0], hash_of_source(job)))
        || reason_in_host_flags(without_options(command, "", "-B*")))
        return passes;
    read_clang_plan(&passes, command);
    if (!preprocess_clang_passes(&passes, command))
        return (ClangPasses){ .job = job };
    for (size_t i = 0; i < passes.count; i++) {
        if (passes.step[i].name)
            find_clang_head(&passes, &passes.step[i], last.count == 1);
    }
    return passes;
}

static Words command_after_head(const ClangPasses *passes, const ClangPass *pass)
{
    const char *rest = clang_pass_file(passes, pass, ".cui");
    text_write(rest, precompiled_rest(pass->text, pass->head.head_size));
    Words command =
            words_concat(pass->compiler, WORDS(words_last_match(pass->planned, "-S -emit-obj")));
    const char *fatbin = words_value(pass->planned, "-fcuda-include-gpubinary");
    if (fatbin)
        words_add_all(&command, WORDS("-fcuda-include-gpubinary", fatbin));
    return words_concat(command,
                        WORDS("-include-pch", format("%s.gch", pass->head.header), "-o",
                              words_value(pass->planned, "-o"), "-x", "cuda-cpp-output", rest));
}

bool clang_passes_run(const ClangPasses *passes)
{
    for (size_t i = 0; i < passes->count; i++) {
        if (passes->step[i].name && !passes->step[i].head.is_ready)
            return false;
    }
    for (const ClangPass *step = passes->step; step < passes->step + passes->count; step++) {
        Text printed = { 0 };
        const Words command = step->name ? command_after_head(passes, step) : step->planned;
        if (job_run(passes->job, command, &printed) != 0 || printed.size > 0)
            return false;
    }
    return passes->count > 0;
}

void clang_passes_finish(const ClangPasses *passes, bool was_silent)
{
    const Job *job = passes->job;
    text_write(clang_cache_file(job),
               text_of(format("%s\n%s", hash_of_source(job), passes->count > 0 ? "edited\n" : "")));
    for (const ClangPass *pass = passes->step; pass < passes->step + passes->count; pass++) {
        if (pass->name && precompiled_note(&pass->head, was_silent)) {
            const Words options =
                    WORDS("-emit-pch", "-fpch-instantiate-templates", "-x", "cuda-cpp-output");
            precompiled_make(&pass->head, (Text){ pass->text.data, pass->head.head_size },
                             words_concat(pass->compiler, options));
        }
    }
}
