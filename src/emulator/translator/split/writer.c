// Copies the user's tokens. Each keeps its line, for reports, but counts as part of a system
// header: the kernel's own body is compiled too, and gives the warnings.

#include "writer.h"

#include "../edit.h"

void write_line_of(struct writer *writer, int token)
{
    const struct token *it = &writer->source->tokens[token];
    const struct token *last = &writer->source->tokens[writer->last];
    const struct origin *origin = &writer->source->origins[it->origin];
    if (!writer->last || it->line != last->line || it->origin != last->origin)
        fprintf(writer->output, "\n# %u %.*s 3\n", it->line, origin->length, origin->name);
    writer->last = token;
}

const struct local *result_at(const struct local *scope, struct span text)
{
    while (scope
           && (scope->kind < LOCAL_RESULT || scope->value.first != text.first
               || scope->value.end > text.end))
        scope = scope->outer;
    return scope;
}

// It may have the name of one of the kernel's, which cannot be hidden.
static const struct local *template_parameter_at(const struct writer *writer,
                                                 const struct local *scope, int token)
{
    const struct source *source = writer->source;
    if (!scope->frame->caller || token_in(source, token - 1, " . -> :: "))
        return NULL;
    for (; scope; scope = scope->outer) {
        if ((scope->kind == LOCAL_TEMPLATE_TYPE || scope->kind == LOCAL_TEMPLATE_VALUE)
            && tokens_equal(&source->tokens[scope->variable.name], &source->tokens[token]))
            return scope;
    }
    return NULL;
}

// What stands in for tokens keeps the edits that hang around them.
static void write_around(const struct writer *writer, struct span replaced, const char *prefix,
                         int number, const char *suffix)
{
    if (!writer->is_raw)
        edit_write_before(writer->source, replaced.first, writer->output);
    fprintf(writer->output, " %s%d%s", prefix, number, suffix);
    if (!writer->is_raw)
        edit_write_after(writer->source, replaced.end - 1, writer->output);
}

void write_text(struct writer *writer, const struct local *scope, struct span text)
{
    const struct source *source = writer->source;
    for (int i = text.first; i < text.end; ++i) {
        const struct token *token = &source->tokens[i];
        if (i == text.first || token[-1].text + token[-1].length != token->text)
            fputc(' ', writer->output);
        write_line_of(writer, i);
        const struct local *result = result_at(scope, (struct span){ i, text.end });
        const struct local *parameter = template_parameter_at(writer, scope, i);
        if (result) {
            const bool is_void = result->kind == LOCAL_NO_RESULT;
            write_around(writer, result->value, is_void ? "(void)" : "__cuemu_", result->number,
                         is_void ? "" : ".take(__cuemu_thread)");
            i = result->value.end - 1;
        } else if (parameter) {
            write_around(writer, (struct span){ i, i + 1 }, "__cuemu_", parameter->number, "");
        } else if (token_in(source, i, " __func__ __FUNCTION__ __PRETTY_FUNCTION__ ")) {
            const struct token *name = &source->tokens[scope->frame->name];
            fprintf(writer->output, "\"%.*s\"", name->length, name->text);
        } else if (writer->is_raw) {
            fwrite(token->text, 1, (size_t)token->length, writer->output);
        } else {
            edit_write(source, (struct span){ i, i + 1 }, writer->output);
        }
    }
}
