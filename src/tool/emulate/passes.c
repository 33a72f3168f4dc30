// Makes the object of each pass. The host's is cached, since an edit to a kernel leaves its text
// alone.
#include "emulation.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../compile/preamble.h"
#include "../compile/precompiled.h"
#include "../live/live.h"
#include "../os.h"
#include "../stages/reasons.h"
#include "../stages/reuse.h"
#include "../tracking/manifest.h"

static bool is_device_pass(const Emulation *it)
{
    return equal(it->pass, "device");
}

static const char *pass_file(const Emulation *it, const char *suffix)
{
    return work_file(it, it->pass, suffix);
}

static Words flags_of_pass(const Emulation *it)
{
    return is_device_pass(it) ? it->flags.device : it->flags.host;
}

static void explain_pass(const Emulation *it, const char *what)
{
    if (manifest_has("verbose"))
        os_print_in_one_piece(text_of(
                format("CUDA staging: the %s pass of %s %s\n", it->pass, it->job->source, what)));
}

static bool may_cache(const Emulation *it)
{
    return precompiled_is_allowed() && !it->launcher && !it->flags.counts_lines
            && !reason_in_host_flags(flags_of_pass(it));
}

bool preprocess_pass(Emulation *it)
{
    const Words command =
            WORDS(it->clang, "-E", "-isystem", path_join(it->emulator, "include"), "-isystem",
                  path_join(it->emulator, "kit/include/shims"), "-isystem",
                  path_join(it->emulator, "kit/include/frontend"), "-include", "cuemu/prelude.h",
                  "-o", pass_file(it, ".cu.ii"), "-x", "c++", it->job->source);
    const Preprocessing real = {
        it->job, it->pass, words_concat(command, flags_of_pass(it)), { 0 }
    };
    const Words shortcut = may_cache(it) ? preamble_shortcut(&real) : (Words){ 0 };
    if (shortcut.count > 0 && run_step(it, shortcut, NULL) && it->said.size == 0
        && preamble_complete(&real)) {
        explain_pass(it, "has a cached preamble");
        return true;
    }
    if (!show_step(it, run_step(it, real.command, NULL)))
        return false;
    if (may_cache(it) && it->said.size == 0)
        preamble_note(&real, real.command);
    return true;
}

Words translator_command(const Emulation *it)
{
    Words command = WORDS(path_join(it->emulator, "translator"));
    if (it->flags.is_separable)
        words_add(&command, "--separable");
    if (is_device_pass(it))
        words_add(&command, format("--device=%s", job_file(it->job, "symbols")));
    return command;
}

static bool translate_pass(Emulation *it, Words options)
{
    const Words command = words_concat(translator_command(it), options);
    return run_step(it, words_concat(command, WORDS(pass_file(it, ".cu.ii"))),
                    pass_file(it, ".ii"));
}

static Words front_end_command(const Emulation *it)
{
    Words command = WORDS(it->clang, "-c");
    if (is_device_pass(it))
        words_add_all(&command, WORDS("-emit-llvm", "-Xclang", "-disable-llvm-passes"));
    return words_concat(command, flags_of_pass(it));
}

static const char *front_end_output(const Emulation *it)
{
    return pass_file(it, is_device_pass(it) ? ".bc" : ".o");
}

// Notes for gcov get their name from the output's.
static bool compile_text(Emulation *it, Words options)
{
    const char *output =
            is_device_pass(it) ? format("%s.device.part", it->job->output) : it->job->part;
    Words command = words_concat(front_end_command(it), options);
    words_add_all(&command, WORDS(pass_file(it, ".ii"), "-o", output));
    if (it->flags.counts_lines) {
        words_add_all(&command,
                      WORDS("--coverage", "-fprofile-update=atomic", "-Xclang",
                            "-coverage-version=B11*", "-fprofile-exclude-files=frontend/cuemu/"));
    } else if (it->launcher) {
        words_insert(&command, 0, it->launcher);
    }
    const bool succeeded = run_step(it, command, NULL);
    if (succeeded)
        os_copy(output, front_end_output(it));
    os_remove(output);
    return succeeded;
}

// The key of the host's object is that of its translated text.
static bool compile_unless_cached(Emulation *it, Text text, Words options)
{
    if (is_device_pass(it) || !may_cache(it) || text_contains(text, ".incbin")
        || text_contains(text, ".include"))
        return compile_text(it, options);
    Hash key = it->key;
    hash_bytes(&key, text.data, text.size);
    Result result;
    if (reuse_find(key, &result)) {
        explain_pass(it, "is reused");
        text_write(front_end_output(it), result.output);
        it->said = (Text){ 0 };
        text_append(&it->said, result.messages.data, result.messages.size);
        return true;
    }
    if (!compile_text(it, options))
        return false;
    if (options.count == 0 || it->said.size == 0)
        reuse_add(key, (Result){ text_read(front_end_output(it)), it->said });
    return true;
}

// The translator may treat a header otherwise because of what follows it.
static bool compile_after_head(Emulation *it, const Precompiled *head)
{
    if (!translate_pass(it, WORDS("--keep-unused")) || it->said.size > 0)
        return false;
    const Text text = text_read(pass_file(it, ".ii"));
    const size_t size = precompiled_head_size(text, it->emulator);
    if (!text_equal((Text){ text.data, size }, text_read(head->header))) {
        precompiled_remove(head);
        return false;
    }
    text_write(pass_file(it, ".ii"), precompiled_rest(text, size));
    const Words options =
            WORDS("-Xclang", "-include-pch", "-Xclang", format("%s.gch", head->header));
    if (!compile_unless_cached(it, text, options) || it->said.size > 0)
        return false;
    explain_pass(it, "has precompiled headers");
    return true;
}

// The job's scratch folder goes with the job.
NO_RETURN static void precompile_head(const Emulation *it, const Precompiled *head,
                                      Text preprocessed)
{
    const char *input = manifest_neighbour(format("precompiling-%s.ii", it->pass));
    Words translate = words_concat(translator_command(it), WORDS("--keep-unused", input));
    if (is_device_pass(it))
        translate.word[translate.count - 3] = "--device=/dev/null";
    text_write(input, preprocessed);
    process_run(translate, (Streams){ NULL, head->header, NULL });
    os_remove(input);
    Text text = text_read(head->header);
    text.size = precompiled_head_size(text, it->emulator);
    const Words options = WORDS("-Xclang", "-emit-pch", "-Xclang", "-fpch-instantiate-templates",
                                "-x", "c++-cpp-output");
    precompiled_make(head, text, words_concat(front_end_command(it), options));
}

static bool run_front_end(Emulation *it)
{
    const Text preprocessed = may_cache(it) ? text_read(pass_file(it, ".cu.ii")) : (Text){ 0 };
    const Precompiled head =
            precompiled_find(it->job, it->pass, it->key, preprocessed, it->emulator);
    if (head.is_ready && compile_after_head(it, &head)) {
        precompiled_note(&head, true);
        return true;
    }
    if (!show_step(it, translate_pass(it, (Words){ 0 }))
        || !show_step(it, compile_unless_cached(it, text_read(pass_file(it, ".ii")), (Words){ 0 })))
        return false;
    if (precompiled_note(&head, it->said.size == 0))
        precompile_head(it, &head, preprocessed);
    return true;
}

static bool lower_device_pass(Emulation *it)
{
    const char *lowered = work_file(it, "lowered", ".bc");
    Words lower =
            words_concat(WORDS(it->lowering, front_end_output(it), lowered), it->flags.lowering);
    if (live_is_on())
        words_add_all(&lower,
                      WORDS("--live", live_id(it->job), "--facts", job_file(it->job, "facts")));
    // Loops that a pragma asks to unroll may since have been cut into regions.
    const Words generate =
            WORDS(it->clang, "-c", lowered, "-o", pass_file(it, ".o"), "-Wno-pass-failed");
    return show_step(it, run_step(it, lower, NULL))
            && show_step(it, run_step(it, words_concat(generate, it->flags.device), NULL));
}

bool compile_pass(Emulation *it)
{
    if (is_device_pass(it))
        return run_front_end(it) && lower_device_pass(it);
    const char *cache = format("%s.kept", it->job->output);
    reuse_load(cache);
    if (!run_front_end(it))
        return false;
    if (may_cache(it))
        reuse_save(cache);
    return !live_is_on() || judge_for_reload(it);
}
