// The rewrites that make device code mean on a CPU what it means on a GPU. The translator knows no
// types, so most wrap an expression as (::cuemu::tag(), expression), and leave the rest to the C++
// compiler: the front end overloads the comma for the types that matter, and for any other the
// built-in comma changes nothing.

#include "device.h"

#include "rewrite.h"

static void rewrite_expressions(const struct device_text *text)
{
    struct outline *outline = text->outline;
    rewrite_lanes(outline);
    rewrite_shifts(outline);
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
        if (token_is_users(text->source, it->head.end)) {
            rewrite_conversions(text, it);
            rewrite_nans(text, it);
            rewrite_argument_order(text, it);
        }
    }
}

void rewrite_device_code(struct outline *outline, bool keeps_expressions)
{
    struct device_text text = { .outline = outline, .source = &outline->source };
    find_meanings(&text);
    rewrite_waits(outline);
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));)
        rewrite_assembler(text.source, it->body);
    if (!keeps_expressions)
        rewrite_expressions(&text);
    names_free(&text.meanings);
}
