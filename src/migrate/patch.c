// Each edit is widened to whole lines, so the diff needs no search for common lines.
#include "patch.h"

#include <string.h>

enum { ContextLines = 3 };

// Prints each line behind the sign, and returns their number.
static int add_lines(Text *hunk, const char *sign, const char *start, const char *end)
{
    int count = 0;
    for (; start < end; start = next_line(start), count++) {
        text_add(hunk, sign);
        text_append(hunk, start, (size_t)(next_line(start) - start));
        if (next_line(start)[-1] != '\n')
            text_add(hunk, "\n\\ No newline at end of file\n");
    }
    return count;
}

static const char *lines_after(const char *at, int count)
{
    while (count-- > 0)
        at = next_line(at);
    return at;
}

static const char *lines_before(const Document *document, const char *at, int count)
{
    while (count-- > 0 && at > document->text)
        at = document_line_start(document, at - 1);
    return at;
}

// The whole lines that the next edits change, and their new text.
static Edit take_change(const Document *document, size_t *next)
{
    Edit change = { document_line_start(document, document->edits[*next].start), NULL, NULL };
    do {
        const Edit edit = document->edits[(*next)++];
        const bool is_whole = edit.end == document_line_start(document, edit.end)
                && (*edit.text ? ends_with(edit.text, "\n")
                               : edit.start == document_line_start(document, edit.start));
        change.end = is_whole ? edit.end : next_line(edit.end);
    } while (*next < document->edit_count && document->edits[*next].start <= change.end);
    change.text = document_edited(document, change.start, change.end);
    return change;
}

const char *patch_of(const Document *document, const char *folder)
{
    Text hunks = { 0 };
    const char *counted = document->text;
    int old_line = 1, growth = 0;
    for (size_t next = 0; next < document->edit_count;) {
        const char *at = document_line_start(document, document->edits[next].start);
        at = lines_before(document, at, ContextLines);
        for (; counted < at; counted = next_line(counted))
            old_line++;

        Text hunk = { 0 };
        int common = 0, removed = 0, added = 0;
        do {
            const Edit change = take_change(document, &next);
            common += add_lines(&hunk, " ", at, change.start);
            removed += add_lines(&hunk, "-", change.start, change.end);
            added += add_lines(&hunk, "+", change.text, change.text + strlen(change.text));
            at = change.end;
        } while (next < document->edit_count
                 && document->edits[next].start <= lines_after(at, 2 * ContextLines + 1));
        common += add_lines(&hunk, " ", at, lines_after(at, ContextLines));

        // An empty range is named by the line before it.
        text_add(&hunks,
                 format("@@ -%d,%d +%d,%d @@\n%s", old_line - (common + removed == 0),
                        common + removed, old_line + growth - (common + added == 0), common + added,
                        text_string(hunk)));
        growth += added - removed;
    }
    if (hunks.size == 0)
        return "";
    // A tab ends a name that has spaces.
    const char *name = relative_path(folder, document->path), *tab = strchr(name, ' ') ? "\t" : "";
    return format("--- a/%s%s\n+++ b/%s%s\n%s", name, tab, name, tab, hunks.data);
}
