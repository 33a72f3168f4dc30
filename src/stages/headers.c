#include "headers.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
    Text rule;
    // A search tree of the names in the rule.
    void *names;
    bool with_system_headers;
} Listing;

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void append_name(Text *rule, const char *before, const char *name)
{
    text_append(rule, before, strlen(before));
    for (const char *space; (space = strchr(name, ' ')); name = space + 1) {
        text_append(rule, name, (size_t)(space - name));
        text_append(rule, "\\ ", 2);
    }
    text_append(rule, name, strlen(name));
}

// Turns the inside of a C string into its bytes, in place.
static void unescape_name(char *from)
{
    char *to = from;
    while (*from) {
        if (*from == '\\' && strspn(from + 1, "01234567") >= 3) {
            *to++ = (char)((from[1] - '0') * 64 + (from[2] - '0') * 8 + (from[3] - '0'));
            from += 4;
        } else {
            from += *from == '\\' && from[1];
            *to++ = *from++;
        }
    }
    *to = '\0';
}

// A header begins with the line: # 1 "NAME" 1, and a system header has a 3 after that.
static void list_marker(Listing *listing, char *name)
{
    char *end = strrchr(name, '"');
    if (!end || !starts_with(end, "\" 1") || *name == '<')
        return;
    if (strchr(end, '3') && !listing->with_system_headers)
        return;
    *end = '\0';
    unescape_name(name);
    if (tfind(name, &listing->names, compare_names))
        return;
    tsearch(format("%s", name), &listing->names, compare_names);
    append_name(&listing->rule, " \\\n    ", name);
}

static void list_markers(Listing *listing, const char *path)
{
    static const char marker[] = "\n# 1 \"";
    const Text text = text_read(path);
    char *const end = text.data + text.size;
    for (char *at = text.data; (at = memmem(at, (size_t)(end - at), marker, strlen(marker)));) {
        char *name = at + strlen(marker);
        at = strchrnul(name, '\n');
        char *line = format("%.*s", (int)(at - name), name);
        list_marker(listing, line);
        free(line);
    }
    free(text.data);
}

void headers_list(const Plan *plan, Words nvcc)
{
    const char *path = words_value(nvcc, "-MF");
    if (!path)
        return;
    Listing listing = { .with_system_headers = words_find(nvcc, "-MD") > 0 };
    const size_t output = words_find(nvcc, "-o");
    append_name(&listing.rule, "", nvcc.word[output + 1]);
    append_name(&listing.rule, " : ", nvcc.word[output - 1]);
    for (const Stage *stage = plan->stage; stage < plan->stage + plan->count; stage++) {
        if (stage->kind == Preprocessor)
            list_markers(&listing, words_value(stage->command, "-o"));
    }
    text_append(&listing.rule, "\n", 1);
    text_write(path, listing.rule);
    tdestroy(listing.names, free);
    free(listing.rule.data);
}
