#include "cache.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../os.h"

#include <stdlib.h>

void cache_use_depend_mode(void)
{
    static const char *const settings[] = { "DEPEND", "DIRECT", "CPP2" };
    for (size_t i = 0; i < COUNT(settings); i++) {
        os_set_variable(format("CCACHE_%s", settings[i]), "1");
        os_set_variable(format("CCACHE_NO%s", settings[i]), NULL);
    }
}

// ccache hashes the contents of its extra files. One file serves for all, whatever their names.
static void extend_cache_key(const Job *job, Words key, Words files)
{
    static const char *inherited;
    if (!inherited)
        inherited = text_of(getenv("CCACHE_EXTRAFILES") ? getenv("CCACHE_EXTRAFILES") : "").data;
    if (key.count + files.count == 0)
        return;
    Text text = text_of(words_join(key, "\n"));
    for (size_t i = 0; i < files.count; i++) {
        const Text contents = text_read(files.word[i]);
        text_add(&text, format("\n%u\n", (unsigned)contents.size));
        text_append(&text, contents.data, contents.size);
    }
    text_write(job_file(job, "key"), text);
    os_set_variable("CCACHE_EXTRAFILES",
                    format("%s%s%s", job_file(job, "key"), *inherited ? PATH_LIST_SEPARATOR : "",
                           inherited));
}

static bool add_new_words(Words *known, Words words)
{
    const size_t before = known->count;
    for (size_t i = 0; i < words.count; i++)
        words_add_once(known, words.word[i]);
    return known->count > before;
}

// For a direct hit, ccache checks only that the headers of an earlier compilation are unchanged. So
// if another file has the name of one of them, that name joins the key, and ccache is asked again.
int cache_compile(const Job *job, const Compilation *compilation, Text *printed, Inputs *inputs)
{
    const char *log = job_file(job, "cache-results");
    os_set_variable("CCACHE_STATSLOG", log);
    for (Words rivals = { 0 };;) {
        extend_cache_key(job, words_concat(compilation->key, rivals), compilation->key_files);
        os_remove(log);
        *printed = (Text){ 0 };
        const int status = job_run(job, compilation->command, printed);
        if (status != 0)
            return status;
        *inputs = inputs_of_compilation(job->source, compilation->read_headers(job),
                                        compilation->flags);
        if (!file_contains(log, "direct_cache_hit")
            || !add_new_words(&rivals, inputs_rivals(inputs)))
            return EXIT_SUCCESS;
    }
}
