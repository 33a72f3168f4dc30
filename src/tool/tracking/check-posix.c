// Runs while make reads the Makefile, and prints lines for it: which outputs are stale, which
// inputs make may have to generate before them, and whether qmake must run again.
#include "files.h"
#include "manifest.h"
#include "record.h"
#include "settings.h"
#include "../commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// $(shell) joins lines, so the Makefile splits them again at this.
#define LINE_END "|"

// Null for a name that make cannot spell. Its record still follows such a file.
static const char *name_for_make(const char *path)
{
    if (strpbrk(path, "\t\r;|%*?[\\()"))
        return NULL;
    if (!strpbrk(path, " #:$="))
        return path;
    return replaced(replaced(escaped(path, " #:"), "$", "$$"), "=", "$(EQ)");
}

static void print_prerequisites(const char *target, Words prerequisites, bool is_stale)
{
    printf("%s:%s", target, is_stale ? " FORCE" : "");
    Words missing = { 0 };
    for (size_t i = 0; i < prerequisites.count; i++) {
        const char *name = name_for_make(prerequisites.word[i]);
        if (!name)
            continue;
        printf(" %s", name);
        if (!files_status(prerequisites.word[i]).is_file)
            words_add(&missing, name);
    }
    fputs(LINE_END, stdout);
    // An empty rule keeps a deleted header from stopping make.
    if (missing.count > 0)
        printf("%s:" LINE_END, words_join(missing, " "));
}

// An input that was replaced by an older file must look new to make, for the rules of moc, uic and
// rcc.
static void print_replaced(const char *output, Words prerequisites)
{
    const int64_t made = files_status(output).modified;
    for (size_t i = 0; i < prerequisites.count; i++) {
        const FileStatus status = files_status(prerequisites.word[i]);
        const char *name = name_for_make(prerequisites.word[i]);
        if (name && status.modified <= made && status.changed > made)
            printf(".PHONY: %s" LINE_END, name);
    }
}

// qmake has written the output's name in the same way.
static bool check_output(Findings *findings, const char *output)
{
    Words prerequisites = { 0 };
    const bool is_stale = record_staleness(findings, output, &prerequisites) != NULL;
    const char *target = replaced(replaced(escaped(output, " \t#:"), "$", "$$"), "=", "$(EQ)");
    print_prerequisites(target, prerequisites, is_stale);
    if (is_stale)
        print_replaced(output, prerequisites);
    return is_stale;
}

int check_command(Words arguments)
{
    (void)arguments;
    const Words outputs = manifest_names("outputs");
    Findings findings = { 0 };
    bool needs_link = false;
    for (size_t i = 0; i < outputs.count; i++)
        needs_link |= check_output(&findings, outputs.word[i]);
    const char *stamp = manifest_value("link");
    if (*stamp && (needs_link || record_staleness(&findings, stamp, &(Words){ 0 })))
        printf("%s: FORCE" LINE_END, stamp);
    if (settings_need_qmake())
        fputs("CUDA_OUTDATED = yes" LINE_END, stdout);
    puts("CUDA_CHECKED = yes");
    return EXIT_SUCCESS;
}
