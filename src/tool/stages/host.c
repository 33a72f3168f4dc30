#include "host.h"
#include "../base/file.h"
#include "../base/path.h"

#include <stdlib.h>

// Stands for the scratch folder in a cached stub.
static const char scratch_mark[] = "\001";

static Hash key_of_stub(const HostStage *host)
{
    Hash key = host->key;
    hash_string(&key, "stub");
    return key;
}

static const char *stub_in(const HostStage *host, const char *folder)
{
    const char *name = words_value(plan_stage(host->plan, Cudafe)->command, "--stub_file_name");
    return path_join(folder, path_name(name ? name : "stub"));
}

static const char *host_source(const HostStage *host)
{
    return plan_stage(host->plan, HostCompiler)->files.word[0];
}

// Has copies of the source and the stub, where cicc does not write.
static const char *own_folder(void)
{
    return format("%s/own", process_scratch());
}

HostStage host_stage(const Plan *plan, const Job *job, Hash plan_key)
{
    HostStage host = { .plan = plan, .job = job, .key = plan_key };
    Result stub;
    if (DefersFatbin && reuse_peek(key_of_stub(&host), &stub)) {
        const char *text = between(stub.output.data, stub.output.data + stub.output.size);
        host.last_stub = text_of(replaced(text, scratch_mark, process_scratch()));
    }
    return host;
}

// Nothing is precompiled if clang is the host compiler.
static Precompiled find_head(const HostStage *host, Text source)
{
    const bool is_gcc = !words_find(plan_stage(host->plan, Cudafe)->command, "--clang");
    return precompiled_find(host->job, "host", host->key, is_gcc ? source : (Text){ 0 }, NULL);
}

static Words command_in_own_folder(const HostStage *host, bool uses_head)
{
    Words command = words_concat(plan_stage(host->plan, HostCompiler)->command, (Words){ 0 });
    command.word[words_find(command, host_source(host))] =
            path_join(own_folder(), path_name(host_source(host)));
    words_add_all(
            &command,
            WORDS("-iquote", process_scratch(), format("-fdebug-prefix-map=%s=.", own_folder())));
    if (uses_head) {
        words_insert(&command, 1, "-include");
        words_insert(&command, 2, host->head.header);
    }
    return command;
}

void host_prepare(HostStage *host, Task *task, bool has_stub)
{
    task->state = Ready;
    if (!DefersFatbin)
        return;
    const char *stub = stub_in(host, own_folder());
    os_make_folders(own_folder());
    text_write(stub, has_stub ? text_read(stub_in(host, process_scratch())) : host->last_stub);
    task->guesses_stub = !has_stub;
    const Text source = text_read(host_source(host));
    if (!host->head.job)
        host->head = find_head(host, source);
    task->keys = keys_of_host_compiler(host->key, host->plan, own_folder());
    task->output = format("%s/host", process_scratch());
    if (!task_reuse(task)) {
        task->uses_head = host->head.is_ready && !host->has_tried_head;
        if (task->uses_head || task->guesses_stub) {
            text_write(path_join(own_folder(), path_name(host_source(host))),
                       task->uses_head ? precompiled_rest(source, host->head.head_size) : source);
            task->command = command_in_own_folder(host, task->uses_head);
        }
    }
    free(source.data);
}

// Lines matter only to a result that shows them.
static void check_stub(HostStage *host, Task *task)
{
    const Keys guess = keys_of_stub(stub_in(host, own_folder()));
    const Keys real = keys_of_stub(stub_in(host, process_scratch()));
    const bool has_ended = task->state == Done || task->state == Failed;
    if (guess.code_and_lines == real.code_and_lines
        || (guess.code == real.code && has_ended && !task_shows_lines(task)))
        task->guesses_stub = false;
    else if (guess.code != real.code || has_ended
             || words_last_match(task->stage->command, "-g -g1 -g2 -g3 -ggdb*"))
        task_reset(task);
}

void host_check(HostStage *host, Task *task, bool has_stub)
{
    if (task->guesses_stub && has_stub)
        check_stub(host, task);
    const bool has_spoken =
            task->state == Failed || (task->state == Done && task->result.messages.size > 0);
    if (task->uses_head && !task->guesses_stub && has_spoken) {
        host->has_tried_head = true;
        task_reset(task);
    }
}

static Words precompiling_command(const HostStage *host)
{
    const Words planned = plan_stage(host->plan, HostCompiler)->command;
    Words command = { 0 };
    for (size_t i = 0; i < planned.count; i++) {
        if (equal(planned.word[i], "-o"))
            i++;
        else if (!equal(planned.word[i], host_source(host)))
            words_add(&command, planned.word[i]);
    }
    return words_concat(command, WORDS("-x", "c++-header"));
}

void host_finish(HostStage *host, const Task *task)
{
    if (!DefersFatbin)
        return;
    const char *stub = text_read(stub_in(host, process_scratch())).data;
    reuse_add(key_of_stub(host),
              (Result){ .output = text_of(replaced(stub, process_scratch(), scratch_mark)) });
    // The scratch folder goes with this process.
    const Text source = host->head.is_edited && !host->head.is_ready ? text_read(host_source(host))
                                                                     : (Text){ 0 };
    if (precompiled_note(&host->head, task->result.messages.size == 0)) {
        precompiled_make(&host->head, (Text){ source.data, host->head.head_size },
                         words_concat(host->plan->environment, precompiling_command(host)));
    }
}
