// The steps around qmake's own link, or its archiving of a static library.
#include "libraries.h"
#include "../base/file.h"
#include "../commands.h"
#include "../messages/hints.h"
#include "../os.h"
#include "../tracking/facts.h"
#include "../tracking/job.h"
#include "../tracking/manifest.h"
#include "../tracking/record.h"
#include "../tracking/settings.h"

#include <stdlib.h>

// The record describes the inputs as they are now, and counts once the last step has ended well.
int before_link_command(Words arguments)
{
    const char *stamp = manifest_value("link");
    settings_require_same_compilers();
    job_explain("linking", stamp);
    os_remove(record_path(stamp, "record"));

    record_adopt(manifest_names("outputs"));
    const LinkFiles files = libraries_find(words_concat(arguments, manifest_names("linked")));
    const Inputs inputs = { .texts = files.scripts,
                            .binaries = words_concat(words_concat(files.objects, files.archives),
                                                     files.shared),
                            .folders = files.folders,
                            .names = files.names };
    text_write(record_path(stamp, "pending"),
               record_describe("link", settings_of_rule("link"), &inputs, INT64_MAX));
    return EXIT_SUCCESS;
}

// For "make install", which takes from here the variables that its own environment lacks.
static void save_environment(void)
{
    Text rules = { 0 };
    const Words variables = manifest_values("variable");
    for (size_t i = 0; i < variables.count; i++) {
        const Words name = words_split(variables.word[i], "=", NoQuoting);
        const char *value = manifest_variable(name.word[0]);
        if (*value) {
            text_add(&rules,
                     format("ifndef %s\ndefine %s :=\n%s\nendef\nexport %s\nendif\n", name.word[0],
                            name.word[0], replaced(value, "$", "$$"), name.word[0]));
        }
    }
    const char *part = record_path(manifest_value("link"), "new");
    text_write(part, rules);
    os_rename(part, manifest_value("environment"));
}

int after_link_command(Words arguments)
{
    (void)arguments;
    const char *stamp = manifest_value("link"), *pending = record_path(stamp, "pending");
    if (manifest_has("environment"))
        save_environment();
    if (os_status(pending).is_file)
        record_write(stamp, text_read(pending));
    os_remove(pending);
    facts_collect_garbage();
    return EXIT_SUCCESS;
}

int link_command(Words arguments)
{
    const char *log = record_path(manifest_value("link"), "log");
#ifdef _WIN32
    const Streams streams = LOG_TO(log);
#else
    const Streams streams = { NULL, NULL, log };
#endif
    const int status = process_run(arguments, streams);
    Messages messages = messages_parse(text_read(log).data);
    os_remove(log);
    if (status != 0)
        hints_for_link(&messages);
    messages_print(messages);
    return status;
}
