// Runs while nmake or jom reads the Makefile. It writes the manifest, and then the rules that say
// which outputs are stale and which inputs make may have to generate before them.
#include "files.h"
#include "makefile.h"
#include "manifest.h"
#include "record.h"
#include "settings.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"

#include <stdlib.h>
#include <string.h>

// The Makefile defines CUDA_HASH.
static const char *name_for_nmake(const char *path)
{
    const char *name = replaced(replaced(path, "/", "\\"), "$", "$$");
    return format("\"%s\"", replaced(name, "#", "$(CUDA_HASH)"));
}

static void add_dependent(Text *rules, const char *target, const char *dependent)
{
    text_add(rules, format("%s: %s\r\n", name_for_nmake(target), dependent));
}

// A deleted header must not stop make. A name that is no file is as old as what it depends on.
static void tolerate_if_missing(Text *rules, const char *path)
{
    if (*path_suffix(path) && !files_status(path).is_file)
        add_dependent(rules, path, "$(CUDA_PROGRAM)");
}

// qmake has listed the headers of C and C++ sources, each list after its source.
static void tolerate_lost_files(Text *rules, const Makefile *makefile, bool sources_too)
{
    for (const MakeRule *rule = makefile->rule; rule < makefile->rule + makefile->count; rule++) {
        if (!sources_too && !words_last_match(rule->targets, "*.obj"))
            continue;
        for (size_t i = sources_too ? 0 : 1; i < rule->dependents.count; i++) {
            if (!matches(rule->dependents.word[i], "*.obj *.lib"))
                tolerate_if_missing(rules, rule->dependents.word[i]);
        }
    }
}

static bool is_among(const Table *files, const char *path)
{
    return files->count > 0 && table_get(files, path_key(path_tidy(path)));
}

static bool has_replaced_input(const MakeRule *rule, FileStatus made, const Table *forced)
{
    for (size_t i = 0; i < rule->dependents.count; i++) {
        const FileStatus input = files_status(rule->dependents.word[i]);
        if ((input.is_file && input.modified <= made.modified && input.changed > made.changed)
            || is_among(forced, rule->dependents.word[i]))
            return true;
    }
    return false;
}

// For the rules that keep no record, such as moc's: make misses an input that an older file has
// replaced. Returns their targets, which may not look new afterwards either, since "copy" keeps a
// date.
static Table force_where_replaced(Text *rules, const Makefile *makefile)
{
    const Words others = words_concat(manifest_names("outputs"), manifest_names("target"));
    Table forced = { 0 };
    size_t known;
    do {
        known = forced.count;
        for (const MakeRule *rule = makefile->rule; rule < makefile->rule + makefile->count;
             rule++) {
            const char *target = rule->targets.count == 1 ? rule->targets.word[0] : "";
            const FileStatus made = files_status(target);
            if (made.is_file && *path_suffix(target) && has_replaced_input(rule, made, &forced)
                && !words_contain(others, target)
                && table_add(&forced, path_key(path_tidy(target))))
                add_dependent(rules, target, "FORCE");
        }
    } while (forced.count > known);
    return forced;
}

// There are no order-only rules, so only an output that is made anyway waits for all generated
// headers. Those come after the tool's own stamps.
static bool add_rules_of_output(Text *rules, Findings *findings, const Table *forced,
                                const char *output)
{
    Words inputs = { 0 };
    bool is_stale = record_staleness(findings, output, &inputs) != NULL;
    for (size_t i = 0; i < inputs.count; i++)
        is_stale |= is_among(forced, inputs.word[i]);
    const bool is_stamp = starts_with(path_tidy(output), path_tidy(manifest_neighbour("")));
    if (is_stale)
        add_dependent(rules, output, is_stamp ? "FORCE" : "cuda_headers FORCE");
    for (size_t i = 0; i < inputs.count; i++) {
        // A source that is gone gets no rule, so that make says so.
        const bool is_source = i == 0 && is_stale;
        if (is_source && !files_status(inputs.word[i]).is_file)
            continue;
        tolerate_if_missing(rules, inputs.word[i]);
        add_dependent(rules, output, name_for_nmake(inputs.word[i]));
    }
    return is_stale;
}

static void add_staleness(Text *rules, const Makefile *makefile)
{
    const Words outputs = manifest_names("outputs");
    const Table forced = force_where_replaced(rules, makefile);
    Findings findings = { 0 };
    bool needs_link = false;
    for (size_t i = 0; i < outputs.count; i++)
        needs_link |= add_rules_of_output(rules, &findings, &forced, outputs.word[i]);
    const char *stamp = manifest_value("link");
    if (needs_link || record_staleness(&findings, stamp, &(Words){ 0 }))
        add_dependent(rules, stamp, "FORCE");
}

static bool has_other_environment(void)
{
    const Words seen = manifest_values("seen");
    for (size_t i = 0; i < seen.count; i++) {
        const char *value = strchr(seen.word[i], '=') + 1;
        const char *now = getenv(between(seen.word[i], value - 1));
        if (!equal(value, now ? now : ""))
            return true;
    }
    return false;
}

static void write_if_other(const char *path, Text text)
{
    if (!os_status(path).is_file || !text_equal(text_read(path), text))
        text_write(path, text);
}

static void check_makefile(const char *path, const char *manifest)
{
    const Makefile makefile = makefile_read(path);
    write_if_other(manifest, makefile.manifest);
    manifest_load(manifest);

    const bool is_outdated =
            !getenv("CUDA_RESTARTED") && (settings_need_qmake() || has_other_environment());
    if (is_outdated)
        text_write(manifest_sibling("outdated"), (Text){ 0 });
    else
        os_remove(manifest_sibling("outdated"));

    Text rules = text_of("");
    if (manifest_has("link")) {
        tolerate_lost_files(&rules, &makefile, is_outdated);
        if (!is_outdated)
            add_staleness(&rules, &makefile);
    }
    // Without a byte order mark, nmake would take the system's code page, and jom Latin-1.
    const char *text = os_to_utf8(rules.data);
    write_if_other(manifest_sibling("rules"),
                   equal(text, rules.data) ? rules : text_of(format("\xef\xbb\xbf%s", text)));
}

// The first run of a new tool notes the state of its sources.
static bool is_built_from(const char *stamp, const char *sources)
{
    Hash hash = 0;
    const Words files = files_below(sources);
    for (size_t i = 0; i < files.count; i++) {
        if (files_status(files.word[i]).is_file)
            files_hash_status(&hash, files.word[i]);
    }
    if (!os_status(stamp).is_file)
        text_write(stamp, text_of(hash_text(hash)));
    return equal(text_read(stamp).data, hash_text(hash));
}

int prepare_command(Words arguments)
{
    const char *stamp = required_word(&arguments);
    if (!is_built_from(stamp, required_word(&arguments)))
        fail("its sources have changed");
    const char *makefile = words_take(&arguments);
    if (makefile)
        check_makefile(makefile, required_word(&arguments));
    return EXIT_SUCCESS;
}
