// nvcc takes "pair = {};" for a half2. In standard C++ that is ambiguous, as the toolkit's class
// can also be assigned its raw form. So the class gets an operator that empty braces match best.

#include "rewrite.h"

#include "edit.h"

void add_empty_assignments(struct outline *outline)
{
    struct source *source = &outline->source;
    for (int i = 0; i < outline->scope_count; ++i) {
        const struct span name = outline->scopes[i].name;
        if (!outline->scopes[i].is_class
            || !token_in(source, name.first, " __half2 __nv_bfloat162 ")
            || !token_is(source, name.end, "{"))
            continue;
        edit_after(source, name.end,
                   " enum class __cuemu_braces {}; " UNCOUNTED
                   "%t &operator=(__cuemu_braces) { return *this = %t(); }",
                   name.first, name.first);
    }
}
