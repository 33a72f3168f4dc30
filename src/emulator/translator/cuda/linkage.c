// Since CUDA 13, nvcc gives kernels hidden visibility, and template kernels internal linkage. The
// host pass follows, so that what fails to build for a GPU fails here too. Kernels are told apart
// by name alone, so in doubt one stays as it is.

#include "rewrite.h"

#include "edit.h"
#include "names.h"
#include "syntax.h"

#include <string.h>

enum { KEEPS_VISIBILITY = 1, IS_DEFINED = 2 };

// The pragmas of visibility that are in force, for a reader who only moves forward.
struct pragmas
{
    const char *read;
    int depth;
};

static bool is_under_pragma(struct pragmas *pragmas, const struct token *token)
{
    static const char pragma[] = "\n#pragma GCC visibility p";
    for (const char *at; (at = memmem(pragmas->read, (size_t)(token->text - pragmas->read), pragma,
                                      strlen(pragma)));) {
        pragmas->read = at + strlen(pragma);
        pragmas->depth += *pragmas->read == 'u' ? 1 : -1;
    }
    pragmas->read = token->text;
    return pragmas->depth > 0;
}

// A namespace that has no name, or has an attribute.
static bool is_in_special_namespace(const struct outline *outline, int scope)
{
    const struct source *source = &outline->source;
    for (; scope; scope = outline->scopes[scope].parent) {
        const struct span name = outline->scopes[scope].name;
        if (name.first < name.end
                    ? token_in(source, name.first - 1, " ) ] ") || !token_is(source, name.end, "{")
                    : token_is(source, name.first - 1, "namespace"))
            return true;
    }
    return false;
}

static bool states_linkage(const struct source *source, struct span head)
{
    for (int i = head.first; i < head.end; ++i) {
        if (token_in(source, i, " static visibility __visibility__ "))
            return true;
    }
    return false;
}

static bool is_kernel(const struct declaration *it)
{
    return it->name && it->spaces & SPACE_KERNEL;
}

void restrict_linkage(struct outline *outline)
{
    struct source *source = &outline->source;
    const struct declaration *end = outline->declarations + outline->count;
    struct pragmas pragmas = { source->text, 0 };
    struct names kernels = { 0 };
    bool hides = false, has_static_templates = false;
    for (const struct declaration *it = outline->declarations; it < end; ++it) {
        hides |= token_is(source, it->name, "__cuemu_hidden_kernels");
        has_static_templates |= token_is(source, it->name, "__cuemu_static_template_kernels");
        if (!is_kernel(it))
            continue;
        const bool keeps = is_under_pragma(&pragmas, &source->tokens[it->name]) || it->is_nested
                || states_linkage(source, it->head) || is_in_special_namespace(outline, it->scope);
        names_set(&kernels, source, it->name,
                  names_get(&kernels, source, it->name) | (keeps ? KEEPS_VISIBILITY : 0)
                          | (it->body.end ? IS_DEFINED : 0));
    }

    for (const struct declaration *it = outline->declarations; it < end; ++it) {
        if (!is_kernel(it) || it->is_nested)
            continue;
        const int facts = names_get(&kernels, source, it->name);
        const int specifier = syntax_find(source, it->head, " __global__ ");
        if (!syntax_has(source, it->head, " template ")) {
            if (hides && !(facts & KEEPS_VISIBILITY))
                edit_before(source, specifier, "__attribute__((visibility(\"hidden\"))) ");
        } else if (has_static_templates && !(facts & IS_DEFINED)) {
            // clang does not report a call that has a landing pad, as a launch's would.
            edit_before(source, specifier,
                        "__attribute__((nothrow, error(\"since CUDA 13, a file must define each "
                        "template kernel that it launches. Move the definition into a header, or "
                        "add CONFIG += cuda_rdc\"))) ");
        }
    }
    names_free(&kernels);
}
