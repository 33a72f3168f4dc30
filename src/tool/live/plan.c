#include "plan.h"
#include "live.h"
#include "../base/file.h"
#include "../os.h"

#include <string.h>

static const char *live_scratch_file(const char *name)
{
    return format("%s/live-%s", process_scratch(), name);
}

static void insert_live_stage(Plan *plan, size_t at, StageKind kind, Words command)
{
    Stage stage = { .kind = kind, .command = command };
    stage_list_files(&stage);
    plan_insert(plan, at, stage);
}

// The module id is in private names, which must be the same in each version.
static void fix_module_id(Plan *plan, const Job *job)
{
    const char *id = live_id(job);
    const char *file = words_value(plan_stage(plan, Cudafe)->command, "--module_id_file_name");
    text_write(file, text_of(format("_%.8s_4_live_%s", id, id + 8)));
    plan->has_module_id = true;
    for (Stage *stage = plan->stage; stage < plan->stage + plan->count; stage++) {
        Words kept = WORDS(stage->command.word[0]);
        for (size_t i = 1; i < stage->command.count; i++) {
            if (!equal(stage->command.word[i], "--gen_module_id_file"))
                words_add(&kept, stage->command.word[i]);
        }
        stage->command = kept;
    }
}

// Returns the files of facts.
static Words add_ptx_stages(Plan *plan, const Job *job)
{
    Words facts = { 0 };
    for (size_t i = 0; i < plan->count; i++) {
        Stage *cicc = &plan->stage[i];
        if (cicc->kind != Cicc)
            continue;
        const char *ptx = cicc->output;
        cicc->output = cicc->command.word[words_find(cicc->command, "-o") + 1] =
                format("%s.plain", ptx);
        stage_list_files(cicc);
        words_add(&facts, format("%s.facts", ptx));
        const Words files = WORDS(cicc->output, ptx, facts.word[facts.count - 1]);
        insert_live_stage(plan, i + 1, LiveSlots, words_concat(live_command("ptx", job), files));
    }
    return facts;
}

static Words judge_stage_command(const Plan *plan, const Job *job, const char *settings)
{
    const Stage *host = plan_stage(plan, HostCompiler);
    Words command = words_concat(live_judge_command(job, settings),
                                 WORDS(live_scratch_file("judgement"), host->files.word[0]));
    for (const Stage *stage = plan->stage; stage < host; stage++) {
        if (stage->kind == Preprocessor)
            words_add(&command, stage->output);
    }
    words_add(&command, "--");
    for (size_t i = 0; i < host->command.count; i++) {
        if (equal(host->command.word[i], "-o"))
            i++;
        else if (!equal(host->command.word[i], "-c")
                 && !strstr(host->command.word[i], process_scratch()))
            words_add(&command, host->command.word[i]);
    }
    return command;
}

const char *live_extend_plan(Plan *plan, const Job *job, const char *settings)
{
    fix_module_id(plan, job);
    const Words facts = add_ptx_stages(plan, job);
    const char *code = words_suffix(plan_stage(plan, Fatbinary)->command, "--create=");
    const bool is_part = words_find(plan_stage(plan, Cudafe)->command, "--device-c");
    const char *description = live_scratch_file("description");
    const Words offer = WORDS(is_part ? "part" : "whole", job->source,
                              live_scratch_file("judgement"), description, code);
    insert_live_stage(plan, plan->count - 1, LiveOffer, judge_stage_command(plan, job, settings));
    insert_live_stage(plan, plan->count - 1, LiveOffer,
                      words_concat(words_concat(live_command("offer", job), offer), facts));
    plan->host_epilogue = text_read(live_description_header(job));
    return description;
}
