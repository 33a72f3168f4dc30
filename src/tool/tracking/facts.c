// A fact is a line with tabs between its fields:
//
//   input STATUS CHANGED CONTENTS PATH      a file of the project's
//   output STATUS PATH
//   system STATUS PATH...                   the system's headers
//   found HASH COUNT FOLDER... NAME...      which of the names are in which of the COUNT folders
//   source PATH                             the Makefile still lists this source
//   shared HASH                             stands for the facts in the file HASH.fact
#include "facts.h"
#include "files.h"
#include "manifest.h"
#include "../base/file.h"
#include "../base/path.h"

#include <stdlib.h>
#include <string.h>

enum { FewestSharedInputs = 8 };
static const int64_t garbage_age = 600 * (int64_t)1000000000;

// The inputs in one folder, and the names that they were included by.
typedef struct
{
    Words files, names;
} FolderOfInputs;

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

// Most sources include the same libraries, so what is known of those is stored once.
static void share_facts(Text *record, Text facts)
{
    if (facts.size == 0)
        return;
    const char *hash = hash_text(hash_of(facts.data)), *path = shared_fact_path(hash);
    if (!text_equal(text_read(path), facts))
        text_write(path, facts);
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
    add_fact(record, words_concat(words_concat(head, folders), names));
}

static Words listed_sources(void)
{
    Words sources = manifest_names("sources");
    for (size_t i = 0; i < sources.count; i++)
        sources.word[i] = files_name(sources.word[i]);
    return sources;
}

// A name goes with the first input that ends as it does.
static void add_text_facts(Text *record, const Inputs *inputs, int64_t start)
{
    FolderOfInputs *groups = resize(NULL, inputs->texts.count * sizeof *groups);
    size_t count = 0;
    Table by_folder = { 0 }, by_name = { 0 };
    for (size_t i = 0; i < inputs->texts.count; i++) {
        const char *path = inputs->texts.word[i], *folder = i > 0 ? path_folder(path) : "";
        FolderOfInputs *group = (FolderOfInputs *)table_get(&by_folder, folder);
        if (!group)
            table_set(&by_folder, folder, group = memset(&groups[count++], 0, sizeof *group));
        words_add(&group->files, path);
        if (!table_get(&by_name, path_name(path)))
            table_set(&by_name, path_name(path), group);
    }
    Words other_names = { 0 };
    for (size_t i = 0; i < inputs->names.count; i++) {
        const char *name = inputs->names.word[i];
        FolderOfInputs *group = (FolderOfInputs *)table_get(&by_name, path_name(name));
        const bool is_shared = group && group->files.count >= FewestSharedInputs;
        words_add(is_shared ? &group->names : &other_names, name);
    }

    for (const FolderOfInputs *group = groups; group < groups + count; group++) {
        Text facts = { 0 };
        for (size_t i = 0; i < group->files.count; i++)
            add_input_fact(&facts, group->files.word[i], true, start);
        add_found_fact(&facts, inputs->folders, group->names, start);
        if (group->files.count >= FewestSharedInputs)
            share_facts(record, facts);
        else
            text_add(record, text_string(facts));
    }
    add_found_fact(record, inputs->folders, other_names, start);
}

void facts_add_inputs(Text *record, const Inputs *inputs, int64_t start)
{
    // qmake gives a/main.cpp and b/main.cpp the same object.
    if (inputs->texts.count > 0 && words_contain(listed_sources(), inputs->texts.word[0]))
        add_fact(record, WORDS("source", inputs->texts.word[0]));
    add_text_facts(record, inputs, start);
    for (size_t i = 0; i < inputs->binaries.count; i++)
        add_input_fact(record, inputs->binaries.word[i], false, start);

    Text of_system = { 0 };
    if (inputs->system.count > 0)
        add_fact(
                &of_system,
                words_concat(WORDS("system", status_field(inputs->system, start)), inputs->system));
    add_found_fact(&of_system, inputs->folders, inputs->system_names, start);
    share_facts(record, of_system);
}

void facts_add_output(Text *record, const char *output)
{
    add_fact(record, WORDS("output", hash_text(hash_of_statuses(WORDS(output))), output));
}

static const char damaged_record[] = "its record is damaged";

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
        return damaged_record;
    const Words found = files_found(fields_between(fields, 3, names),
                                    fields_between(fields, names, fields.count));
    if (hash_of(words_join(found, "\t")) == strtoull(fields.word[1], NULL, 16))
        return NULL;
    return found.count > 0 ? format("%s may be found in place of another file", last_changed(found))
                           : "a file that it looked for is gone";
}

// Each prerequisite costs make time, so it hears only of those that it may have a rule for.
static bool may_be_generated(const char *path)
{
    static Words patterns;
    if (patterns.count == 0)
        patterns = words_concat(manifest_values("generated"), WORDS("*"));
    return matches(path_name(path), patterns.word[0]);
}

static Verdict judge_input(Words fields)
{
    const char *path = fields.word[4] = words_join(fields_between(fields, 4, fields.count), "\t");
    return (Verdict){ input_holds(fields) ? NULL : changed_reason(path), WORDS(path),
                      may_be_generated(path) ? WORDS(path) : (Words){ 0 } };
}

static Verdict judge_shared(Table *verdicts, const char *hash)
{
    Text rest = text_read(shared_fact_path(hash));
    Verdict all = { equal(hash_text(hash_of(rest.data)), hash) ? NULL : damaged_record,
                    { 0 },
                    { 0 } };
    for (const char *line; (line = text_take_line(&rest));) {
        const Verdict *verdict = facts_judge(verdicts, line);
        all.reason = all.reason ? all.reason : verdict->reason;
        words_add_all(&all.inputs, verdict->inputs);
        words_add_all(&all.generated, verdict->generated);
    }
    return all;
}

static const char *judge_source(const char *path)
{
    static Table listed;
    const Words sources = listed.count == 0 ? listed_sources() : (Words){ 0 };
    for (size_t i = 0; i < sources.count; i++)
        table_add(&listed, sources.word[i]);
    return table_get(&listed, path) ? NULL : format("it was made from %s", path);
}

static Verdict judge_fact(Table *verdicts, const char *line)
{
    if (starts_with(line, "shared\t"))
        return judge_shared(verdicts, after(line, "shared\t"));
    if (starts_with(line, "source\t"))
        return (Verdict){ .reason = judge_source(after(line, "source\t")) };
    Words fields = WORDS(text_of(line).data);
    for (char *tab = (char *)fields.word[0]; (tab = strchr(tab, '\t'));) {
        *tab++ = '\0';
        words_add(&fields, tab);
    }
    if (fields.count >= 5 && equal(fields.word[0], "input"))
        return judge_input(fields);
    if (fields.count < 3)
        return (Verdict){ .reason = damaged_record };
    if (equal(fields.word[0], "found"))
        return (Verdict){ .reason = judge_found(fields) };
    const Words paths = fields_between(fields, 2, fields.count);
    const bool holds = hash_of_statuses(paths) == strtoull(fields.word[1], NULL, 16);
    return (Verdict){ .reason = holds ? NULL : changed_reason(last_changed(paths)) };
}

const Verdict *facts_judge(Table *verdicts, const char *line)
{
    const Verdict *known = table_get(verdicts, line);
    if (known)
        return known;
    Verdict *verdict = resize(NULL, sizeof *verdict);
    *verdict = judge_fact(verdicts, line);
    table_set(verdicts, line, verdict);
    return verdict;
}

// A young one may be that of a job in another Makefile, which has yet to write its record.
void facts_collect_garbage(void)
{
    const Words names = os_list(manifest_neighbour("."));
    Table named = { 0 };
    for (size_t i = 0; i < names.count; i++) {
        const char *record = ends_with(names.word[i], ".record")
                ? text_read(manifest_neighbour(names.word[i])).data
                : "";
        while ((record = after(strstr(record, "\nshared\t"), "\nshared\t")))
            table_add(&named, format("%s.fact", between(record, record + strcspn(record, "\n"))));
    }
    const int64_t now = os_status(manifest_neighbour(".")).changed;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = manifest_neighbour(names.word[i]);
        if (ends_with(path, ".fact") && !table_get(&named, names.word[i])
            && now - os_status(path).modified > garbage_age)
            os_remove(path);
    }
}
