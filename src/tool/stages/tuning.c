#include "tuning.h"
#include "../base/hash.h"
#include "../os.h"

#include <stdlib.h>
#include <string.h>

// fatbinary writes the same wrapper around no code as around any. With that one, the host compiler
// need not wait for ptxas.
static void add_empty_fatbin(Plan *plan)
{
    const Words whole = plan_stage(plan, Fatbinary)->command;
    Stage empty = { .kind = EmptyFatbin };
    for (size_t i = 0; i < whole.count; i++) {
        const char *word = whole.word[i];
        if (starts_with(word, "--create="))
            word = format("--create=%s/empty", process_scratch());
        else if (starts_with(word, "--embedded-fatbin="))
            whole.word[i] = format("--embedded-fatbin=%s/wrapper", process_scratch());
        if (!starts_with(word, "--image"))
            words_add(&empty.command, word);
    }
    plan_insert(plan, plan->count - 1, empty);
}

// A file that defines nothing but main, templates and static names gets a random module id, which
// no guess would meet and no cached object have. From CUDA 13 the front ends take a seed for it.
static void seed_module_id(Plan *plan, Words nvcc)
{
    const char *major =
            words_suffix(plan_stage(plan, Preprocessor)->command, "-D__CUDACC_VER_MAJOR__=");
    if (!major || strtol(major, NULL, 10) < 13
        || words_find(plan_stage(plan, Cudafe)->command, "--frandom-seed"))
        return;

    // Two objects of one source must not share an id.
    Hash seed = hash_of(os_current_folder());
    for (size_t i = 0; i < nvcc.count; i++)
        hash_string(&seed, nvcc.word[i]);

    for (Stage *stage = plan->stage; stage < plan->stage + plan->count; stage++) {
        if (stage->kind == Cudafe || stage->kind == Cicc) {
            words_insert(&stage->command, 1, "--frandom-seed");
            words_insert(&stage->command, 2, format("%u", (unsigned)(seed >> 33)));
        }
    }
}

// Debug information would name the scratch folder, which is another in each run.
static void hide_scratch_folder(Plan *plan)
{
    words_insert(&plan->stage[plan->count - 1].command, 1,
                 format("-fdebug-prefix-map=%s=.", process_scratch()));
}

void tune_plan(Plan *plan, Words nvcc)
{
    seed_module_id(plan, nvcc);
    if (!DefersFatbin)
        return;
    add_empty_fatbin(plan);
    hide_scratch_folder(plan);
    // cudafe++ spends a fifth of its time on page faults, unless its heap is in huge pages.
    if (!getenv("GLIBC_TUNABLES")) {
        words_add(&plan->environment,
                  "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608");
    }
}
