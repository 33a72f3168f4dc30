// Copies the user's tokens. Each keeps its line, for reports, but counts as part of a system
// header: the kernel's own body is compiled too, and gives the warnings.

#include "writer.h"

#include "allocate.h"
#include "edit.h"

#include <ctype.h>
#include <stdlib.h>

void write_line_of(struct writer *writer, int token)
{
    const struct token *it = &writer->source->tokens[token];
    const struct token *last = &writer->source->tokens[writer->last];
    const struct origin *origin = &writer->source->origins[it->origin];
    if (!writer->last || it->line != last->line || it->origin != last->origin)
        fprintf(writer->output, "\n# %u %.*s 3\n", it->line, origin->length, origin->name);
    writer->last = token;
}

// A callee's template parameter may have the name of one of the kernel's, which cannot be hidden.
static void write_word(const struct writer *writer, const struct local *scope, struct token word)
{
    const struct local *it = scope->frame->caller ? scope : NULL;
    while (it
           && !((it->kind == LOCAL_TEMPLATE_TYPE || it->kind == LOCAL_TEMPLATE_VALUE)
                && tokens_equal(&writer->source->tokens[it->variable.name], &word)))
        it = it->outer;
    if (it)
        fprintf(writer->output, "__cuemu_%d", it->number);
    else
        fwrite(word.text, 1, (size_t)word.length, writer->output);
}

// An edit may have copied the user's words.
static void write_edit(const struct writer *writer, const struct local *scope, struct text edit)
{
    for (size_t i = 0, end; i < edit.length; i = end) {
        for (end = i; end < edit.length
             && (isalnum((unsigned char)edit.bytes[end]) || edit.bytes[end] == '_');)
            ++end;
        const bool is_member = i && (edit.bytes[i - 1] == '.' || edit.bytes[i - 1] == ':');
        end += end == i;
        if (is_member)
            fwrite(edit.bytes + i, 1, end - i, writer->output);
        else
            write_word(writer, scope,
                       (struct token){ .text = edit.bytes + i, .length = (int)(end - i) });
    }
}

static void write_token(const struct writer *writer, const struct local *scope, int token,
                        bool is_raw)
{
    const struct source *source = writer->source;
    const struct token *it = &source->tokens[token];
    const struct token *function = &source->tokens[scope->frame->name];
    if (!is_raw && it->edit)
        write_edit(writer, scope, it->edit->before);
    if (token_in(source, token, " __func__ __FUNCTION__ __PRETTY_FUNCTION__ ")) {
        fprintf(writer->output, "\"%.*s\"", function->length, function->text);
        return;
    }
    if (!is_raw && it->is_removed)
        fputc(' ', writer->output);
    else if (token_in(source, token - 1, " . -> :: "))
        fwrite(it->text, 1, (size_t)it->length, writer->output);
    else
        write_word(writer, scope, *it);
    if (!is_raw && it->edit)
        write_edit(writer, scope, it->edit->after);
}

// Opens the wrappers that hold an item and lie in the text, and counts where each must close. The
// innermost around a call that has been taken apart may be the one that ordered its arguments.
static void open_wrappers(const struct writer *writer, const struct local *scope, struct span item,
                          struct span text, int *closers)
{
    const struct token *tokens = writer->source->tokens;
    const bool is_ordered = item.end > item.first + 1 && tokens[tokens[item.end - 1].partner].edit;
    for (const struct wrapper *it = tokens[item.first].edit ? tokens[item.first].edit->wrappers
                                                            : NULL;
         it && it->end >= item.end; it = it->inner) {
        const bool is_innermost = it->end == item.end && (!it->inner || it->inner->end < item.end);
        if (it->end <= text.end && !it->is_for_fibers && !(is_ordered && is_innermost)) {
            write_edit(writer, scope, it->text);
            ++closers[it->end - text.first];
        }
    }
}

// The ordering of a call's arguments moves some into an edit.
static bool is_moved_away(const struct source *source, struct span text)
{
    while (text.first < text.end && source->tokens[text.first].is_removed
           && !source->tokens[text.first].edit)
        ++text.first;
    return span_is_empty(text);
}

static void write_rank(const struct writer *writer, const struct local *scope, struct span call,
                       enum query query)
{
    const struct token *tokens = writer->source->tokens;
    if (!writer->is_raw && tokens[call.first].edit)
        write_edit(writer, scope, tokens[call.first].edit->before);
    fputs(" ::cuemu::split::rank(__cuemu_thread", writer->output);
    if (query == QUERY_TILE_RANK)
        fprintf(writer->output, " %% %.*s.num_threads()", tokens[call.first].length,
                tokens[call.first].text);
    fputc(')', writer->output);
    if (!writer->is_raw && tokens[call.end - 1].edit)
        write_edit(writer, scope, tokens[call.end - 1].edit->after);
}

void write_text(struct writer *writer, const struct local *scope, struct span text)
{
    if (span_is_empty(text))
        return;
    const bool is_raw = writer->is_raw || is_moved_away(writer->source, text);
    int *closers = allocated(calloc((size_t)(text.end - text.first) + 1, sizeof *closers));
    for (struct span item = { .end = text.first }; (item.first = item.end) < text.end;) {
        const struct token *token = &writer->source->tokens[item.first];
        const struct local *result = result_at(scope, (struct span){ item.first, text.end });
        const enum query query = query_at(writer->plan, scope, item.first);
        const bool is_rank = query == QUERY_BLOCK_RANK || query == QUERY_TILE_RANK;
        item.end = result ? result->value.end : item.first + (is_rank ? QUERY_TOKENS : 1);
        if (item.first == text.first || token[-1].text + token[-1].length != token->text)
            fputc(' ', writer->output);
        write_line_of(writer, item.first);
        if (!is_raw)
            open_wrappers(writer, scope, item, text, closers);
        if (!result && is_rank)
            write_rank(writer, scope, item, query);
        else if (!result)
            write_token(writer, scope, item.first, is_raw);
        else if (result->kind == LOCAL_RESULT)
            fprintf(writer->output, " __cuemu_%d.take(__cuemu_thread)", result->number);
        else
            fputs(" (void)0", writer->output);
        for (int left = closers[item.end - text.first]; left; --left)
            fputc(')', writer->output);
    }
    free(closers);
}
