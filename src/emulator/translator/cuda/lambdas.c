// A lambda in host code that is marked __device__ gets a type around its own, as under nvcc:
//
//   ::cuemu::extend<2, ::cuemu::lambda_kind::device>([=] __device__ (int i) { ... })
//
// The number counts such lambdas in their function. Unlike the number that the compiler gives, it
// is the same in both passes, so a kernel that takes the lambda has one name.

#include "rewrite.h"

#include "edit.h"
#include "syntax.h"

// The '[' of a lambda, given its first specifier, or 0.
static int introducer(const struct source *source, int specifier)
{
    int last = specifier - 1;
    while (token_in(source, last, " mutable noexcept "))
        --last;
    if (token_is(source, last, ")") && source->tokens[last].partner)
        last = source->tokens[last].partner - 1;
    const int opener = source->tokens[last].partner;
    return token_is(source, last, "]") && !token_is(source, opener + 1, "[") ? opener : 0;
}

void rewrite_lambdas(struct outline *outline)
{
    struct source *source = &outline->source;
    int number = 0;
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        number = it->is_local ? number : 0;
        const int start =
                it->is_local && runs_on_device(it) ? introducer(source, it->head.first) : 0;
        if (!start)
            continue;
        const char *kind = runs_on_host(it)            ? "host_device"
                : syntax_has(source, it->head, " -> ") ? "device_with_result"
                                                       : "device";
        edit_before(source, start, "::cuemu::extend<%d, ::cuemu::lambda_kind::%s>(", ++number,
                    kind);
        edit_after(source, it->body.end - 1, ")");
    }
}
