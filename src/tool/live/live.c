#include "live.h"
#include "../base/file.h"
#include "../base/hash.h"
#include "../base/path.h"
#include "../os.h"
#include "../stages/sections.h"
#include "../tracking/manifest.h"

bool live_is_on(void)
{
    return manifest_has("live");
}

const char *live_id(const Job *job)
{
    return hash_text(hash_of(path_clean(path_join(os_real_path("."), job->output))));
}

Words live_command(const char *name, const Job *job)
{
    return WORDS(manifest_value("live"), name, live_id(job));
}

Words live_judge_command(const Job *job, const char *settings)
{
    return words_concat(live_command("judge", job),
                        WORDS(manifest_sibling("manifest"), job->source,
                              format("%lld", (long long)job->start), settings));
}

const char *live_description_header(const Job *job)
{
    const char *header = job_file(job, "live.h");
    text_write(header, text_read(path_join(manifest_value("kit"), "src/live/description.h")));
    return header;
}

void live_describe(const Job *job, const char *description)
{
    if (!elf_fill_section(text_read(job->part), ".cuda_live", text_read(description), job->part))
        fail("the object of %s has no place for cuda_live's description", job->source);
}

void live_note_host_inputs(const Job *job, const Inputs *inputs)
{
    Text list = { 0 };
    for (size_t i = 0; i < inputs->texts.count; i++)
        text_add(&list, format("%s\n", os_real_path(inputs->texts.word[i])));
    const char *folder = path_folder(manifest_value("live"));
    os_make_folders(folder);
    text_write(job_file(job, "reads"), list);
    os_rename(job_file(job, "reads"), format("%s/%s.reads", folder, live_id(job)));
}
