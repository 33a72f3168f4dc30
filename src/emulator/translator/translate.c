// Tokenize, outline, rewrite, write. The output is the device's text, but for function bodies that
// the host reads differently: a host function gets the host's body, and a __host__ __device__
// function gets both, and chooses as it runs.

#include "translate.h"

#include "edit.h"
#include "rewrite.h"
#include "syntax.h"

#include <stdlib.h>

static void remove_specifiers(struct source *source)
{
    for (int i = 1; i < source->end; ++i) {
        if (source->tokens[i].text[0] != '_')
            continue;
        if (syntax_is_specifier(source, i)) {
            edit_remove(source, (struct span){ i, i + 1 });
        } else if (token_is(source, i, "__launch_bounds__") && token_is(source, i + 1, "(")) {
            edit_remove(source, (struct span){ i, syntax_next(source, i + 1) });
            i = syntax_next(source, i + 1) - 1;
        } else if (token_is(source, i, "__noinline__") && !token_in(source, i + 1, " ) , ] ")) {
            edit_replace(source, i, "__attribute__((noinline))");
        }
    }
}

static void rewrite(struct outline *outline, bool is_device_text)
{
    struct source *source = &outline->source;
    int after_kernel = 1;
    remove_repeated_shared(outline);
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (!it->body.end || !runs_on_device(it))
            continue;
        if (it->spaces & SPACE_KERNEL && is_device_text) {
            rewrite_kernel(source, it);
            rewrite_shared(source, (struct span){ after_kernel, it->body.first }, false);
            rewrite_shared(source, it->body, true);
            after_kernel = it->body.end;
        }
        rewrite_device_code(source, it,
                            is_device_text && (it->differs || !(it->spaces & SPACE_HOST)));
    }
    rewrite_shared(source, (struct span){ after_kernel, source->end }, false);
    rewrite_template_calls(outline);
    rewrite_launches(source);
    rewrite_shifts(outline);
    remove_specifiers(source);
}

struct writer
{
    const struct outline *device, *host;
    FILE *output;
};

static void write_marker(const struct source *source, int token, FILE *output)
{
    const struct origin *origin = &source->origins[source->tokens[token].origin];
    fprintf(output, "\n# %u %.*s%s\n", source->tokens[token].line, origin->length, origin->name,
            origin->is_system ? " 3" : "");
}

static void write_at_its_line(const struct source *source, struct span span, FILE *output)
{
    write_marker(source, span.first, output);
    edit_write(source, span, output);
}

static void write_device_body(const struct writer *writer, const struct declaration *function)
{
    const bool is_both = function->spaces & SPACE_HOST;
    fputs(is_both ? "{ if (::cuemu::on_device())" : "", writer->output);
    write_at_its_line(&writer->device->source, function->body, writer->output);
    if (is_both) {
        fputs("\nelse", writer->output);
        write_at_its_line(&writer->host->source, function->twin->body, writer->output);
        fputs("\n}", writer->output);
    }
}

// The lambdas that are marked for the device follow their function in the outline.
static void write_host_body(const struct writer *writer, const struct declaration *function)
{
    const struct outline *host = writer->host;
    struct span rest = function->body;
    for (const struct declaration *lambda = function + 1;
         lambda < host->declarations + host->count && lambda->head.first < rest.end; ++lambda) {
        if (lambda->twin && lambda->twin->body.end && runs_on_device(lambda->twin)) {
            write_at_its_line(&host->source, (struct span){ rest.first, lambda->body.first },
                              writer->output);
            write_device_body(writer, lambda->twin);
            rest.first = lambda->body.end;
        }
    }
    write_at_its_line(&host->source, rest, writer->output);
}

static void write_merged(const struct writer *writer)
{
    const struct source *source = &writer->device->source;
    int written = 0;
    for (int i = 0; i < writer->device->count; ++i) {
        const struct declaration *function = &writer->device->declarations[i];
        const bool is_device_only = runs_on_device(function) && !(function->spaces & SPACE_HOST);
        if (!function->differs || is_device_only || function->body.first < written)
            continue;
        edit_write(source, (struct span){ written, function->body.first }, writer->output);
        edit_write_gap(source, function->body.first, writer->output);
        if (runs_on_device(function))
            write_device_body(writer, function);
        else
            write_host_body(writer, function->twin);
        written = function->body.end;
        write_marker(source, written - 1, writer->output);
        edit_write_gap(source, written, writer->output);
    }
    edit_write(source, (struct span){ written, source->end + 1 }, writer->output);
}

static void read_outline(struct outline *outline, const char *text, size_t size, FILE *messages)
{
    *outline = (struct outline){ 0 };
    source_read(&outline->source, text, size, messages);
    outline_read(outline);
}

static void free_outline(struct outline *outline)
{
    edit_free(&outline->source);
    source_free(&outline->source);
    free(outline->declarations);
}

bool translate(const struct translation *input, FILE *output, FILE *messages)
{
    struct outline device;
    struct outline host;
    read_outline(&device, input->device_text, input->device_size, messages);
    read_outline(&host, input->host_text, input->host_size, messages);
    outline_pair(&device, &host);

    rewrite_symbols(&device, input->is_separable);
    rewrite(&device, true);
    if (!device.source.has_errors)
        rewrite(&host, false);
    const bool succeeded = !device.source.has_errors && !host.source.has_errors;
    if (succeeded)
        write_merged(&(struct writer){ &device, &host, output });

    free_outline(&device);
    free_outline(&host);
    return succeeded;
}
