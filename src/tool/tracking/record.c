// A record has a line for each fact, with tabs between its fields:
//
//   rule RULE
//   setting "HASH NAME"                     see settings.h
//   input STATUS CHANGED CONTENTS PATH      a file of the project's
//   output STATUS PATH
//   system STATUS PATH...                   the system's headers
//   found HASH COUNT FOLDER... NAME...      which of the names are in which of the COUNT folders
//   shared HASH                             stands for the line in the file HASH.fact
//   end
#include "record.h"
#include "files.h"
#include "settings.h"
#include "manifest.h"
#include "../base/file.h"
#include "../base/path.h"

#include <stdlib.h>
#include <string.h>

char *record_path(const char *output, const char *suffix)
{
    return manifest_neighbour(format("%s.%s", hash_text(hash_of(path_clean(output))), suffix));
}

static Hash hash_of_statuses(Words paths)
{
    Hash hash = 0;
    for (size_t i = 0; i < paths.count; i++)
        files_hash_status(&hash, paths.word[i]);
    return hash;
}

static Hash hash_of_contents(const char *path)
{
    Hash hash = 0;
    const Text text = text_read(path);
    hash_bytes(&hash, text.data, text.size);
    free(text.data);
    return hash;
}

static const char *last_changed(Words paths)
{
    const char *last = NULL;
    for (size_t i = 0; i < paths.count; i++) {
        if (!last || files_status(paths.word[i]).changed > files_status(last).changed)
            last = paths.word[i];
    }
    return last;
}

static char *shared_fact_path(const char *hash)
{
    return manifest_neighbour(format("%s.fact", hash));
}

static void add_fact(Text *record, Words fields)
{
    text_add(record, words_join(fields, "\t"));
    text_add(record, "\n");
}

// Most sources have the same long lists of system headers, so each list is stored once.
static void add_shared_fact(Text *record, Words fields)
{
    const Text fact = text_of(words_join(fields, "\t"));
    const char *hash = hash_text(hash_of(fact.data)), *path = shared_fact_path(hash);
    if (!text_equal(text_read(path), fact))
        text_write(path, fact);
    add_fact(record, WORDS("shared", hash));
}

// No later state has the hash of files that changed while they were being read.
static const char *status_field(Words paths, int64_t start)
{
    return files_status(last_changed(paths)).changed > start ? "0"
                                                             : hash_text(hash_of_statuses(paths));
}

static void add_input_fact(Text *record, const char *path, bool is_text, int64_t start)
{
    const char *contents = is_text ? hash_text(hash_of_contents(path)) : "0";
    add_fact(record,
             WORDS("input", status_field(WORDS(path), start),
                   hash_text((Hash)files_status(path).changed), contents, path));
}

// A tab would end the field.
static Words without_tabs(Words words)
{
    Words fit = { 0 };
    for (size_t i = 0; i < words.count; i++) {
        if (!strchr(words.word[i], '\t'))
            words_add(&fit, words.word[i]);
    }
    return fit;
}

static void add_found_fact(Text *record, Words folders, Words names, int64_t start)
{
    folders = without_tabs(folders);
    names = without_tabs(names);
    if (names.count == 0)
        return;
    const Words found = files_found(folders, names);
    const bool has_new_file = found.count > 0 && files_status(last_changed(found)).changed > start;
    const Words head =
            WORDS("found", has_new_file ? "0" : hash_text(hash_of(words_join(found, "\t"))),
                  format("%u", (unsigned)folders.count));
    add_shared_fact(record, words_concat(words_concat(head, folders), names));
}

Text record_describe(const char *rule, Words settings, const Inputs *inputs, int64_t start)
{
    Text record = { 0 };
    add_fact(&record, WORDS("rule", rule));
    for (size_t i = 0; i < settings.count; i++)
        add_fact(&record, WORDS("setting", settings.word[i]));
    for (size_t i = 0; i < inputs->texts.count; i++)
        add_input_fact(&record, inputs->texts.word[i], true, start);
    for (size_t i = 0; i < inputs->binaries.count; i++)
        add_input_fact(&record, inputs->binaries.word[i], false, start);
    if (inputs->system.count > 0) {
        add_shared_fact(
                &record,
                words_concat(WORDS("system", status_field(inputs->system, start)), inputs->system));
    }
    add_found_fact(&record, inputs->folders, inputs->names, start);
    add_found_fact(&record, inputs->folders, inputs->system_names, start);
    return record;
}

void record_add_output(Text *record, const char *output)
{
    add_fact(record, WORDS("output", hash_text(hash_of_statuses(WORDS(output))), output));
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

static const char *changed_reason(const char *path)
{
    return format(files_status(path).is_file ? "%s has changed" : "%s is gone", path);
}

static Words fields_between(Words fields, size_t start, size_t end)
{
    return (Words){ fields.word + start, end - start };
}

// A file with the same size and date may still be another. Its contents tell, if its inode changed.
static bool input_holds(Words fields)
{
    const char *path = fields.word[4];
    const Hash contents = strtoull(fields.word[3], NULL, 16);
    return hash_of_statuses(fields_between(fields, 4, 5)) == strtoull(fields.word[1], NULL, 16)
            && (!contents || (Hash)files_status(path).changed == strtoull(fields.word[2], NULL, 16)
                || contents == hash_of_contents(path));
}

static const char *judge_found(Words fields)
{
    const size_t names = 3 + strtoul(fields.word[2], NULL, 10);
    if (names > fields.count)
        return "its record is damaged";
    const Words found = files_found(fields_between(fields, 3, names),
                                    fields_between(fields, names, fields.count));
    if (hash_of(words_join(found, "\t")) == strtoull(fields.word[1], NULL, 16))
        return "";
    return found.count > 0 ? format("%s may be found in place of another file", last_changed(found))
                           : "a file that it looked for is gone";
}

// Returns why a fact about files no longer holds, or "".
static const char *judge_fact(const char *line)
{
    const char *hash = after(line, "shared\t");
    if (hash && !equal(hash_text(hash_of(line = text_read(shared_fact_path(hash)).data)), hash))
        return "its record is damaged";
    Words fields = WORDS(text_of(line).data);
    for (char *tab = (char *)fields.word[0]; (tab = strchr(tab, '\t'));) {
        *tab++ = '\0';
        words_add(&fields, tab);
    }
    if (fields.count >= 5 && equal(fields.word[0], "input")) {
        fields.word[4] = words_join(fields_between(fields, 4, fields.count), "\t");
        return input_holds(fields) ? "" : changed_reason(fields.word[4]);
    }
    if (fields.count < 3)
        return "its record is damaged";
    if (equal(fields.word[0], "found"))
        return judge_found(fields);
    const Words paths = fields_between(fields, 2, fields.count);
    if (hash_of_statuses(paths) == strtoull(fields.word[1], NULL, 16))
        return "";
    return changed_reason(last_changed(paths));
}

static const char *judge_fact_once(Findings *findings, const char *line)
{
    const char *verdict = table_get(&findings->verdicts, line);
    if (!verdict)
        table_set(&findings->verdicts, line, verdict = judge_fact(line));
    return verdict;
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

static const char *path_of_input(const char *line)
{
    for (int field = 0; field < 4 && strchr(line, '\t'); field++)
        line = strchr(line, '\t') + 1;
    return line;
}

const char *record_staleness(Findings *findings, const char *output, Words *prerequisites)
{
    Text rest = text_read(record_path(output, "record"));
    const char *rule =
            ends_with(rest.data, "\nend\n") ? after(text_take_line(&rest), "rule\t") : NULL;
    if (!rule)
        return os_status(output).is_file ? "nothing says how it was made" : "it is not built";

    const Words settings = settings_once(findings, rule);
    const char *reason = "";
    for (size_t i = 0; i < settings.count; i++) {
        const char *setting = after(text_take_line(&rest), "setting\t");
        if (!*reason && (!setting || !equal(setting, settings.word[i])))
            reason = format("%s has changed", strchr(settings.word[i], ' ') + 1);
    }
    for (const char *line; (line = text_take_line(&rest)) && !equal(line, "end");) {
        if (starts_with(line, "input\t"))
            words_add(prerequisites, path_of_input(line));
        if (!*reason)
            reason = judge_fact_once(findings, line);
    }
    return *reason ? reason : NULL;
}
