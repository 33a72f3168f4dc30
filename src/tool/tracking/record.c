// A record is "rule RULE", a line for each setting (see settings.h), facts (see facts.c), and
// "end".
#include "record.h"
#include "facts.h"
#include "manifest.h"
#include "settings.h"
#include "../base/file.h"
#include "../base/hash.h"
#include "../base/path.h"
#include "../os.h"

#include <string.h>

char *record_path(const char *output, const char *suffix)
{
    return manifest_neighbour(format("%s.%s", hash_text(hash_of(path_clean(output))), suffix));
}

Text record_describe(const char *rule, Words settings, const Inputs *inputs, int64_t start)
{
    Text record = text_of(format("rule\t%s\n", rule));
    for (size_t i = 0; i < settings.count; i++)
        text_add(&record, format("setting\t%s\n", settings.word[i]));
    facts_add_inputs(&record, inputs, start);
    return record;
}

void record_write(const char *output, Text record)
{
    text_add(&record, "end\n");
    text_write(record_path(output, "new"), record);
    os_rename(record_path(output, "new"), record_path(output, "record"));
}

void record_adopt(Words outputs)
{
    const Text record = record_describe("cxx", settings_of_rule("cxx"), &(Inputs){ 0 }, 0);
    for (size_t i = 0; i < outputs.count; i++) {
        if (!file_contains(record_path(outputs.word[i], "record"), "\noutput\t"))
            record_write(outputs.word[i], text_of(record.data));
    }
}

static Words settings_once(Findings *findings, const char *rule)
{
    const Words *known = table_get(&findings->settings, rule);
    if (known)
        return *known;
    Words *settings = resize(NULL, sizeof *settings);
    *settings = settings_of_rule(rule);
    table_set(&findings->settings, rule, settings);
    return *settings;
}

const char *record_staleness(Findings *findings, const char *output, Words *prerequisites)
{
    Text rest = text_read(record_path(output, "record"));
    const char *rule =
            ends_with(rest.data, "\nend\n") ? after(text_take_line(&rest), "rule\t") : NULL;
    if (!rule)
        return os_status(output).is_file ? "nothing says how it was made" : "it is not built";

    const Words settings = settings_once(findings, rule);
    const char *reason = NULL;
    for (size_t i = 0; i < settings.count; i++) {
        const char *setting = after(text_take_line(&rest), "setting\t");
        if (!reason && (!setting || !equal(setting, settings.word[i])))
            reason = format("%s has changed", strchr(settings.word[i], ' ') + 1);
    }
    Words facts = { 0 };
    for (const char *line; (line = text_take_line(&rest)) && !equal(line, "end");) {
        words_add(&facts, line);
        reason = reason ? reason : facts_judge(&findings->verdicts, line)->reason;
    }
    for (size_t i = 0; i < facts.count; i++) {
        const Verdict *verdict = facts_judge(&findings->verdicts, facts.word[i]);
        words_add_all(prerequisites, reason ? verdict->inputs : verdict->generated);
    }
    return reason;
}
