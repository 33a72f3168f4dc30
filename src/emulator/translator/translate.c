// Tokenize, outline, rewrite, write.

#include "translate.h"

#include "allocate.h"
#include "edit.h"
#include "rewrite.h"
#include "syntax.h"
#include "unused/unused.h"

#include <stdlib.h>

static void remove_specifiers(struct source *source)
{
    for (int i = 1; i < source->end; ++i) {
        if (source->tokens[i].text[0] != '_' || source->tokens[i].is_removed)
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

static void rewrite_for_both(struct outline *outline, const struct translation *input)
{
    struct source *source = &outline->source;
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (it->body.end && it->spaces & SPACE_KERNEL)
            rewrite_kernel(source, it, input->symbols);
    }
    rewrite_symbols(outline, input->is_separable);
    rewrite_shared(outline);
    rewrite_lambdas(outline);
    rewrite_launches(source);
    rewrite_template_calls(outline);
    rewrite_switches(outline);
    rewrite_cleared_arrays(outline);
    add_empty_assignments(outline);
}

static void rewrite_for_device(struct outline *outline, const struct translation *input)
{
    list_symbols(outline, input->is_separable, input->symbols);
    drop_host_code(outline);
    drop_undeclared_usings(outline);
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));)
        rewrite_assembler(&outline->source, it->body);
}

static void write_result(struct outline *outline, FILE *output)
{
    char *text = NULL;
    size_t size = 0;
    FILE *all = allocated(open_memstream(&text, &size));
    edit_write(&outline->source, (struct span){ 0, outline->source.end + 1 }, all);
    fclose(all);
    write_without_unused(text, size, output);
    free(text);
}

bool translate(const struct translation *input, FILE *output, FILE *messages)
{
    struct outline outline = { 0 };
    struct source *source = &outline.source;
    source_read(source, input->text, input->size, messages);
    outline_read(&outline);

    if (!input->symbols) {
        restrict_linkage(&outline);
        drop_device_code(&outline);
    }
    rewrite_for_both(&outline, input);
    if (input->symbols)
        rewrite_for_device(&outline, input);
    remove_specifiers(source);

    const bool succeeded = !source->has_errors;
    if (succeeded && input->keeps_unused)
        edit_write(source, (struct span){ 0, source->end + 1 }, output);
    else if (succeeded)
        write_result(&outline, output);
    outline_free(&outline);
    edit_free(source);
    source_free(source);
    return succeeded;
}
