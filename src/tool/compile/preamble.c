// The cache is one file: the macros, a zero, and the text.
#include "preamble.h"
#include "macros.h"
#include "precompiled.h"
#include "../base/file.h"
#include "../os.h"
#include "../tracking/depfile.h"
#include "../tracking/files.h"
#include "../tracking/manifest.h"
#include "../tracking/record.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
    Text text;
    // Of the preamble.
    size_t size, lines;
} SplitSource;

static const char *after_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// A wrong guess, as for a directive in a comment, is found out before the cache is made.
static SplitSource split_source(const Job *job)
{
    SplitSource source = { .text = text_read(job->source) };
    size_t depth = 0, lines = 0;
    bool has_include = false;
    for (const char *line = source.text.data; *line; line = after_line(line)) {
        const char *directive = after(line + strspn(line, " \t"), "#");
        directive = directive ? directive + strspn(directive, " \t") : "";
        depth += starts_with(directive, "if");
        depth -= depth > 0 && starts_with(directive, "endif");
        has_include |= starts_with(directive, "include");
        lines++;
        if (has_include && depth == 0) {
            source.size = (size_t)(after_line(line) - source.text.data);
            source.lines = lines;
            has_include = false;
        }
    }
    return source;
}

static const char *output_of(const Preprocessing *it)
{
    return words_value(it->command, "-o");
}

static const char *cache_of(const Preprocessing *it, const SplitSource *source)
{
    Hash key = hash_of(os_current_folder());
    hash_bytes(&key, source->text.data, source->size);
    files_hash_status(&key, it->command.word[0]);
    for (size_t i = 0; i < it->command.count; i++) {
        if (it->command.word[i] != output_of(it))
            hash_string(&key, it->command.word[i]);
    }
    return record_path(it->job->output, format("%s_text-%s.h", it->pass, hash_text(key)));
}

// What the record of the headers goes by.
static const char *recorded_name(const Preprocessing *it)
{
    return format("%s.%s-preamble", it->job->output, it->pass);
}

// The rest is read from another file, and finds no macro pushed.
static bool depends_on_more_than_macros(const SplitSource *source)
{
    static const char *const words[] = { "_include",  "_INCLUDE",      "_embed",
                                         "pop_macro", "__BASE_FILE__", "__TIMESTAMP__" };
    const Text rest = { source->text.data + source->size, source->text.size - source->size };
    for (size_t i = 0; i < COUNT(words); i++) {
        if (text_contains(rest, words[i]))
            return true;
    }
    return strlen(source->text.data) != source->text.size;
}

// The first marker of a text names the source.
static const char *quoted_source(const char *text)
{
    const char *name = text + strcspn(text, "\"\n");
    return between(name, name + strcspn(name, "\n"));
}

// The last line shows whether the rest has used __COUNTER__, which the preamble may have too.
static Words command_for_rest(const Preprocessing *it, const SplitSource *source, Text cache,
                              const char *output)
{
    const char *input = format("%s.rest", output), *head = cache.data + strlen(cache.data) + 1;
    text_write(input,
               text_of(format("%s# %u %s\n%s\n\n__COUNTER__\n", cache.data,
                              (unsigned)source->lines + 1, quoted_source(head),
                              source->text.data + source->size)));
    Words command = { 0 };
    for (size_t i = 0; i < it->command.count; i++) {
        const char *word = it->command.word[i];
        if (matches(word, "-include -imacros"))
            i++;
        else
            words_add(&command,
                      equal(word, it->job->source)    ? input
                              : word == output_of(it) ? output
                                                      : word);
    }
    return command;
}

// Empty if the rest is not what the real command would have given.
static Text text_of_rest(const char *output, const char *head)
{
    const Text text = text_read(output);
    char *start = text_find(text, format(" %s\n", quoted_source(head))),
         *end = text.data + text.size;
    while (start && start[-1] != '\n')
        start--;
    while (start && end > start && strchr(BLANKS, end[-1]))
        end--;
    if (!start || end - start < 2 || memcmp(end - 2, "\n0", 2) != 0
        || depfile_of_preprocessed((Text){ start, (size_t)(end - start) }).count > 0)
        return (Text){ 0 };
    return text_of(between(start, end - 1));
}

// The cache may be removed at any moment, so the head is put aside.
Words preamble_shortcut(const Preprocessing *it)
{
    if (!precompiled_may_serve(it->job) || !words_contain(it->command, it->job->source))
        return (Words){ 0 };
    const SplitSource source = split_source(it->job);
    const char *path = cache_of(it, &source);
    if (!os_status(path).is_file || depends_on_more_than_macros(&source)
        || record_staleness(&(Findings){ 0 }, recorded_name(it), &(Words){ 0 }))
        return (Words){ 0 };
    const Text cache = text_read(path);
    const size_t start = strlen(cache.data) + 1;
    if (start >= cache.size)
        return (Words){ 0 };
    text_write(output_of(it), (Text){ cache.data + start, cache.size - start });
    const Words command = command_for_rest(it, &source, cache, format("%s.short", output_of(it)));
    free(cache.data);
    return command;
}

bool preamble_complete(const Preprocessing *it)
{
    Text text = text_read(output_of(it));
    const Text rest = text_of_rest(format("%s.short", output_of(it)), text.data);
    text_append(&text, rest.data, rest.size);
    text_write(output_of(it), text);
    free(text.data);
    return rest.size > 0;
}

// Where the preamble's part of a preprocessor's output ends, or 0.
static size_t end_of_preamble(Text text, size_t lines)
{
    const char *leaving = format(" %s 2\n", quoted_source(text.data)), *line = NULL;
    for (char *at = text.data;
         (at = text_find((Text){ at, (size_t)(text.data + text.size - at) }, leaving)); at++)
        line = at;
    while (line && line[-1] != '\n')
        line--;
    const char *first = line;
    for (size_t number = 0; line && *line; line = after_line(line), number++) {
        if (starts_with(line, "# "))
            number = strtoul(line + 2, NULL, 10) - 1;
        if (line != first && number + starts_with(line, "# ") > lines)
            break;
    }
    return line ? (size_t)(line - text.data) : 0;
}

// Covers each line of code, its number, and whether it counts as a system header's. gcc does not
// say that of the first line, if it comes after such a header.
static Hash hash_of_lines(const char *text, size_t number)
{
    Hash hash = 0;
    bool is_of_system = false;
    for (const char *line = text; *line; line = after_line(line), number++) {
        const char *whole = between(line, line + strcspn(line, "\n"));
        if (starts_with(line, "# ")) {
            number = strtoul(line + 2, NULL, 10) - 1;
            is_of_system = strrchr(whole, '"') && strchr(strrchr(whole, '"'), '3');
        } else if (whole[strspn(whole, BLANKS)]) {
            hash_number(&hash, 2 * number + (hash && is_of_system));
            hash_string(&hash, whole);
        }
    }
    return hash;
}

// Empty after a failure or a message.
static Text quiet_output(const Preprocessing *it, Words command, const char *output)
{
    const char *log = format("%s.log", output);
    const bool is_quiet = process_run(words_concat(it->environment, command), LOG_TO(log)) == 0
            && os_status(log).size == 0;
    os_remove(log);
    return is_quiet ? text_read(output) : text_of("");
}

static Text with_option(const Preprocessing *it, const char *option, const char *output)
{
    Words command = words_concat(it->command, WORDS(option));
    command.word[words_find(command, "-o") + 1] = output;
    return quiet_output(it, command, output);
}

// Empty unless it gives the text that the real command gave.
static Text checked_cache(const Preprocessing *it, const SplitSource *source, Text text, size_t end,
                          const char *work)
{
    const Text directives = with_option(it, "-dD", work);
    const size_t point = end_of_preamble(directives, source->lines);
    if (point == 0)
        return (Text){ 0 };
    Text cache = macros_at(text_of(between(directives.data, directives.data + point)),
                           text_of(directives.data + point), with_option(it, "-dM", work));
    text_append(&cache, "", 1);
    text_append(&cache, text.data, end);
    if (quiet_output(it, command_for_rest(it, source, cache, work), work).size == 0)
        return (Text){ 0 };
    const Text rest = text_of_rest(work, text.data);
    const size_t first = source->lines + 1;
    const bool is_right = rest.size > 0
            && hash_of_lines(rest.data, first) == hash_of_lines(text.data + end, first);
    return is_right ? cache : (Text){ 0 };
}

NO_RETURN static void make_cache(const Preprocessing *it, const SplitSource *source, Text text,
                                 size_t end, Words flags)
{
    const char *path = cache_of(it, source),
               *work = manifest_neighbour(format("precompiling-%s_text", it->pass));
    const Words headers = depfile_of_preprocessed((Text){ text.data, end });
    bool includes_itself = false;
    for (size_t i = 0; i < headers.count; i++)
        includes_itself |= equal(os_real_path(headers.word[i]), os_real_path(it->job->source));
    const Text cache = includes_itself ? (Text){ 0 } : checked_cache(it, source, text, end, work);
    // The next edit will try again.
    if (os_status(it->job->source).changed > it->job->start)
        _Exit(EXIT_SUCCESS);

    os_remove(record_path(recorded_name(it), "record"));
    text_write(work, cache);
    os_rename(work, path);
    os_remove(format("%s.rest", work));
    precompiled_make_room(path);
    files_forget();
    Inputs inputs = inputs_of_compilation(it->job->source, headers, flags);
    words_take(&inputs.texts);
    record_write(recorded_name(it),
                 record_describe(it->job->rule, it->job->settings, &inputs, it->job->start));
    _Exit(EXIT_SUCCESS);
}

// A cache that is empty and up to date says that none can be made.
void preamble_note(const Preprocessing *it, Words flags)
{
    if (!precompiled_is_allowed() || os_status(output_of(it)).size < SmallestPrecompiledHead
        || !words_contain(it->command, it->job->source))
        return;
    const SplitSource source = split_source(it->job);
    const Text text = text_read(output_of(it));
    const size_t end = end_of_preamble(text, source.lines);
    Hash head = 0;
    hash_bytes(&head, text.data, end);
    const char *file = record_path(it->job->output, format("%s_text-head", it->pass));
    const Words note = words_lines(text_read(file).data);
    const char *whole = hash_text(hash_of(source.text.data));
    text_write(file, text_of(format("%s\n%s\n", hash_text(head), whole)));
    const bool is_edited = precompiled_may_serve(it->job)
            && (note.count != 2
                || (equal(note.word[0], hash_text(head)) && !equal(note.word[1], whole)));
    if (end > 0 && is_edited && !depends_on_more_than_macros(&source)
        && (!os_status(cache_of(it, &source)).is_file
            || record_staleness(&(Findings){ 0 }, recorded_name(it), &(Words){ 0 }))
        && process_detach(manifest_neighbour(format("precompiling-%s_text.lock", it->pass))))
        make_cache(it, &source, text, end, flags);
    free(text.data);
}
