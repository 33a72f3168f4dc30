// What is kept names more to keep, until nothing is added. Names are compared by spelling alone.

#include "unused.h"

#include "candidates.h"

#include <string.h>

// What the compiler looks up by itself, and keywords that may be taken for a function's name.
static const char implied[] = " initializer_list type_info begin end get tuple_size tuple_element "
                              "type strong_ordering weak_ordering partial_ordering __impl "
                              "bad_array_new_length destroying_delete_t nothrow_t terminate "
                              "explicit noexcept sizeof catch asm __asm __asm__ ";

// An explicit instantiation makes members for other files, and a coroutine calls many unseen.
static bool uses_what_it_does_not_name(const struct source *source)
{
    for (int i = 1; i < source->end; ++i) {
        if (token_is_users(source, i)
            && (token_in(source, i, " co_await co_yield co_return ")
                || (token_is(source, i, "template") && token_in(source, i + 1, " class struct "))))
            return true;
    }
    return false;
}

// Notes the words of a candidate, but for those of the candidates within it.
static void keep(struct candidates *list, int number)
{
    const struct source *source = list->source;
    const struct span span = list->all[number].span;
    list->all[number].is_kept = true;
    int inner = number + 1;
    for (int i = span.first; i < span.end; ++i) {
        while (inner < list->count && list->all[inner].span.first < i)
            ++inner;
        if (inner < list->count && list->all[inner].span.first == i)
            i = list->all[inner].span.end - 1;
        else if (token_is_word(source, i))
            list->words[names_get(&list->numbers, source, i)].is_named = true;
    }
}

static void keep_what_is_named(struct candidates *list)
{
    struct source words;
    source_read(&words, implied, strlen(implied), NULL);
    for (int i = 1; i < words.end; ++i)
        list->words[names_get(&list->numbers, &words, i)].is_named = true;
    source_free(&words);

    keep(list, 0);
    for (bool has_added = true; has_added;) {
        has_added = false;
        for (int i = list->count - 1; i > 0; --i) {
            const struct candidate *it = &list->all[i];
            if (!it->is_kept && list->all[it->parent].is_kept && list->words[it->name].is_named
                && list->words[it->subject].is_named) {
                keep(list, i);
                has_added = true;
            }
        }
    }
}

// A pragma about a statement goes with it.
static bool outlasts_declaration(const char *line, size_t length)
{
    static const char *const lasting[] = { "diagnostic", "visibility", "pack", "_options" };
    bool lasts = line[0] == '#' && strncmp(line, "#pragma", strlen("#pragma")) != 0;
    for (size_t i = 0; line[0] == '#' && i < sizeof lasting / sizeof *lasting; ++i)
        lasts |= memmem(line, length, lasting[i], strlen(lasting[i])) != NULL;
    return lasts;
}

static void write_lines_of(const struct source *source, struct span span, FILE *output)
{
    for (const struct token *it = &source->tokens[span.first]; it < &source->tokens[span.end];
         ++it) {
        const char *gap = it->text + it->length;
        const char *end = it + 1 < &source->tokens[span.end] ? it[1].text : gap;
        for (const char *at = it->text; at < end; ++at) {
            if (*at != '\n')
                continue;
            putc_unlocked('\n', output);
            const size_t length = strcspn(at + 1, "\n");
            if (at >= gap && outlasts_declaration(at + 1, length))
                fwrite(at + 1, 1, length, output);
        }
    }
}

void write_without_unused(const char *text, size_t size, FILE *output)
{
    struct source source;
    source_read(&source, text, size, stderr);
    struct candidates list;
    candidates_find(&list, &source);
    const char *written = source.text;
    if (!uses_what_it_does_not_name(&source)) {
        keep_what_is_named(&list);
        for (const struct candidate *it = list.all; it < list.all + list.count; ++it) {
            if (it->is_kept || !list.all[it->parent].is_kept)
                continue;
            const struct token *last = &source.tokens[it->span.end - 1];
            fwrite(written, 1, (size_t)(source.tokens[it->span.first].text - written), output);
            write_lines_of(&source, it->span, output);
            written = last->text + last->length;
        }
    }
    fwrite(written, 1, (size_t)(source.text + source.size - written), output);
    candidates_free(&list);
    source_free(&source);
}
