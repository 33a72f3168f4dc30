#include "edit.h"

#include "allocate.h"

#include <stdarg.h>
#include <stdlib.h>

static void append_exactly(struct text *text, char byte)
{
    text->bytes = allocate_one_more(text->bytes, text->length, 1);
    text->bytes[text->length++] = byte;
}

static void append(struct text *text, char byte)
{
    append_exactly(text, (char)(byte == '\n' ? ' ' : byte));
}

static void append_string(struct text *text, const char *string)
{
    while (*string)
        append(text, *string++);
}

static void append_span(struct text *text, const struct source *source, struct span span)
{
    for (int i = span.first; i < span.end; ++i) {
        const struct token *token = &source->tokens[i];
        if (i > span.first && token[-1].text + token[-1].length != token->text)
            append(text, ' ');
        for (int j = 0; j < token->length; ++j)
            append(text, token->text[j]);
    }
}

static void append_format(struct text *text, const struct source *source, const char *format,
                          va_list values)
{
    for (; *format; ++format) {
        if (*format != '%') {
            append_exactly(text, *format);
        } else if (*++format == 's') {
            append_string(text, va_arg(values, const char *));
        } else if (*format == 'r') {
            append_span(text, source, va_arg(values, struct span));
        } else if (*format == 't') {
            const int token = va_arg(values, int);
            append_span(text, source, (struct span){ token, token + 1 });
        } else {
            char digits[16];
            snprintf(digits, sizeof digits, "%d", va_arg(values, int));
            append_string(text, digits);
        }
    }
}

static struct edit *edit_of(struct source *source, int token)
{
    if (!source->tokens[token].edit)
        source->tokens[token].edit = allocated(calloc(1, sizeof(struct edit)));
    return source->tokens[token].edit;
}

void edit_before(struct source *source, int token, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    append_format(&edit_of(source, token)->before, source, format, values);
    va_end(values);
}

void edit_after(struct source *source, int token, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    append_format(&edit_of(source, token)->after, source, format, values);
    va_end(values);
}

void edit_replace(struct source *source, int token, const char *text)
{
    source->tokens[token].is_removed = true;
    edit_after(source, token, "%s", text);
}

void edit_remove(struct source *source, struct span span)
{
    for (int i = span.first; i < span.end; ++i)
        source->tokens[i].is_removed = true;
}

static void write_text(const struct text *text, FILE *output)
{
    if (text->length)
        fwrite(text->bytes, 1, text->length, output);
}

static void write_gap(const struct token *token, FILE *output)
{
    const char *gap = token[-1].text + token[-1].length;
    fwrite(gap, 1, (size_t)(token->text - gap), output);
}

void edit_write(const struct source *source, struct span span, FILE *output)
{
    for (int i = span.first; i < span.end; ++i) {
        const struct token *token = &source->tokens[i];
        if (i > span.first)
            write_gap(token, output);
        if (token->edit)
            write_text(&token->edit->before, output);
        // Blanks keep the columns of what follows.
        for (const char *at = token->text; at < token->text + token->length; ++at)
            putc_unlocked(token->is_removed && *at != '\n' ? ' ' : *at, output);
        if (token->edit)
            write_text(&token->edit->after, output);
    }
}

void edit_free(struct source *source)
{
    for (int i = 0; i <= source->end; ++i) {
        struct edit *edit = source->tokens[i].edit;
        if (edit) {
            free(edit->before.bytes);
            free(edit->after.bytes);
            free(edit);
        }
    }
}
