#include "precompiled.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../os.h"
#include "../tracking/manifest.h"
#include "../tracking/record.h"

#include <stdlib.h>
#include <string.h>

// For each build folder.
static const uint64_t most_precompiled_bytes = (uint64_t)1 << 30;

// Null unless the line is a marker with a name.
static const char *name_in_marker(const char *line)
{
    if (line[0] != '#' || line[1] != ' ')
        return NULL;
    const char *name = line + 2 + strspn(line + 2, DIGITS " ");
    return *name == '"' ? between(name + 1, name + 1 + strcspn(name + 1, "\"\n")) : NULL;
}

bool precompiled_is_allowed(void)
{
    return !manifest_has("no-staging");
}

bool precompiled_may_serve(const Job *job)
{
    return precompiled_is_allowed() && os_status(format("%s.kept", job->output)).is_file;
}

static bool is_system_header(const char *name, const char *folder)
{
    return (folder && path_below(name, folder)) || inputs_is_in_system(name);
}

size_t precompiled_head_size(Text text, const char *folder)
{
    size_t size = 0;
    const char *known = "";
    for (size_t at = text.size; at-- > 1;) {
        const char *name = text.data[at - 1] == '\n' ? name_in_marker(text.data + at) : NULL;
        if (name && !equal(name, known) && is_system_header(name, folder))
            return size;
        size = name ? at : size;
        known = name ? name : known;
    }
    return 0;
}

static const char *note_file(const Precompiled *precompiled)
{
    return record_path(precompiled->job->output, format("%s-head", precompiled->pass));
}

// The state that such a pragma sets may not outlast precompilation. System headers restore it.
static bool has_lasting_pragma(Text head, const char *folder)
{
    const char *file = "";
    for (Text rest = text_of(between(head.data, head.data + head.size)); rest.size > 0;) {
        const char *line = text_take_line(&rest), *name = name_in_marker(line);
        file = name ? name : file;
        if (starts_with(line, "#pragma ") && !matches(line, "*diagnostic* *unroll* *once")
            && !is_system_header(file, folder))
            return true;
    }
    return false;
}

Precompiled precompiled_find(const Job *job, const char *pass, Hash settings, Text text,
                             const char *folder)
{
    const size_t head_size = precompiled_head_size(text, folder);
    Precompiled found = { .job = job, .pass = pass, .folder = folder, .head_size = head_size };
    if (head_size < SmallestPrecompiledHead)
        return found;
    hash_bytes(&settings, text.data, head_size);
    hash_bytes(&found.rest, text.data + head_size, text.size - head_size);
    found.header = record_path(job->output, format("%s-%s.h", pass, hash_text(settings)));

    const Words note =
            words_lines(precompiled_may_serve(job) ? text_read(note_file(&found)).data : "");
    const bool has_same_head = note.count == 2 && equal(note.word[0], found.header);
    found.is_ready = has_same_head && os_status(format("%s.gch", found.header)).is_file;
    found.is_edited = has_same_head && !equal(note.word[1], hash_text(found.rest));
    return found;
}

Text precompiled_rest(Text text, size_t head_size)
{
    static const char pragma[] = "\n#pragma GCC diagnostic";
    Text rest = text_of(between(text.data, text.data + strcspn(text.data, "\n")));
    const char *end = text.data + head_size;
    for (const char *at = text.data;
         (at = text_find((Text){ (char *)at, (size_t)(end - at) }, pragma)); at++)
        text_append(&rest, at, 1 + strcspn(at + 1, "\n"));

    // A marker cannot leave a file that was entered in the head.
    for (const char *line = end, *next; *line; line = next + (*next == '\n')) {
        next = line + strcspn(line, "\n");
        const char *flags = line[0] == '#' && line[1] == ' ' ? next : NULL;
        while (flags && flags > line && flags[-1] != '"')
            flags--;
        const bool nests = flags > line && flags[0] == ' ' && (flags[1] == '1' || flags[1] == '2');
        text_add(&rest, "\n");
        text_append(&rest, line, (size_t)((nests ? flags : next) - line));
        if (nests)
            text_append(&rest, flags + 2, (size_t)(next - flags - 2));
    }
    text_add(&rest, "\n");
    return rest;
}

bool precompiled_note(const Precompiled *precompiled, bool was_silent)
{
    if (!precompiled->header)
        return false;
    text_write(note_file(precompiled),
               text_of(was_silent ? format("%s\n%s\n", precompiled->header,
                                           hash_text(precompiled->rest))
                                  : ""));
    return was_silent && precompiled->is_edited && !precompiled->is_ready
            && !os_status(format("%s.gch", precompiled->header)).is_file
            && !os_status(format("%s.failed", precompiled->header)).is_file
            && process_detach(
                    manifest_neighbour(format("precompiling-%s.lock", precompiled->pass)));
}

static void remove_precompiled(const char *header)
{
    os_remove(format("%s.gch", header));
    os_remove(format("%s.failed", header));
    os_remove(header);
}

void precompiled_remove(const Precompiled *precompiled)
{
    remove_precompiled(precompiled->header);
}

void precompiled_make_room(const char *header)
{
    const char *own = between(path_name(header), strrchr(header, '-') + 1);
    for (uint64_t total = UINT64_MAX; total > most_precompiled_bytes;) {
        const Words names = os_list(manifest_neighbour("."));
        const char *oldest = NULL;
        total = 0;
        for (size_t i = 0; i < names.count; i++) {
            const char *path = manifest_neighbour(names.word[i]);
            if (!matches(names.word[i], "*-*.h"))
                continue;
            if (starts_with(names.word[i], own) && !equal(path, header))
                remove_precompiled(path);
            total += os_status(path).size + os_status(format("%s.gch", path)).size;
            if (os_status(path).is_file
                && (!oldest || os_status(path).modified < os_status(oldest).modified))
                oldest = path;
        }
        if (oldest && total > most_precompiled_bytes)
            remove_precompiled(oldest);
    }
}

void precompiled_make(const Precompiled *precompiled, Text head, Words command)
{
    const char *header = precompiled->header;
    const char *part = manifest_neighbour(format("precompiling-%s", precompiled->pass));
    const char *log = format("%s.log", part);
    text_write(header, head);
    const int status = has_lasting_pragma(head, precompiled->folder)
            ? EXIT_FAILURE
            : process_run(words_concat(command, WORDS(header, "-o", part)), LOG_TO(log));
    if (status == 0 && os_status(log).size == 0)
        os_rename(part, format("%s.gch", header));
    else
        text_write(format("%s.failed", header), text_read(log));
    os_remove(part);
    os_remove(log);
    precompiled_make_room(header);
    _Exit(EXIT_SUCCESS);
}
