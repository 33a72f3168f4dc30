// Inside device functions, some calls of the C library go to the runtime, and a loop that may be
// waiting for another thread of the block gives that thread a turn now and then.

#include "rewrite.h"

#include "edit.h"
#include "syntax.h"

// The runtime passes a call from host code on to the C library.
static void redirect_call(struct source *source, int name, const char *replacement)
{
    int first = name;
    if (token_is(source, first - 1, "::"))
        first -= token_is(source, first - 2, "std") ? 2 : 1;
    if (first == name - 2 && token_is(source, first - 1, "::"))
        --first;
    // After a word, it is another scope's name, or is being declared.
    const bool is_another =
            token_is_word(source, first - 1) && !token_in(source, first - 1, " return else do ");
    if (is_another || token_in(source, first - 1, " . -> "))
        return;
    edit_remove(source, (struct span){ first, name });
    edit_replace(source, name, replacement);
}

static void let_loop_yield(struct source *source, int keyword, bool reads_shared_state)
{
    const int after = syntax_next(source, keyword + 1);
    struct span condition = { keyword + 2, after - 1 };
    const bool is_empty = token_is(source, after, "{")
            ? token_is(source, after + 1, "}")
            : token_is(source, after, ";") && !token_is(source, keyword - 1, "}");
    if (!is_empty && !reads_shared_state)
        return;
    if (token_is(source, keyword, "for")) {
        // Only a loop with no step can be a wait.
        if (condition.first < condition.end && token_is(source, condition.end - 1, ";"))
            edit_after(source, condition.end - 1, "::cuemu::spin()");
    } else if (syntax_find(source, condition, " = ") == condition.end
               && !token_in(source, condition.first, " false ")
               && !token_is(source, condition.first, "0")) {
        edit_after(source, keyword + 1, "::cuemu::spin(), ");
    }
}

static bool is_ptx(const struct source *source, int opener)
{
    return token_is(source, opener, "(") && source->tokens[opener].partner
            && !token_is(source, opener + 1, "\"\"");
}

void rewrite_device_code(struct source *source, const struct declaration *function, bool has_ptx)
{
    bool reads_shared_state = false;
    for (int i = function->head.first; i < function->body.end; ++i)
        reads_shared_state |= token_in(source, i, " volatile atomicAdd atomicOr load ");
    const bool may_yield = syntax_find(source, function->head, " constexpr ") == function->head.end;

    for (int i = function->body.first; i < function->body.end; ++i) {
        if (!token_is_word(source, i))
            continue;
        if (token_in(source, i, " asm __asm __asm__ ")) {
            const int opener = token_is_word(source, i + 1) ? i + 2 : i + 1;
            if (has_ptx && is_ptx(source, opener)) {
                rewrite_ptx(source, (struct span){ i, syntax_next(source, opener) });
                i = source->tokens[opener].partner;
            }
        } else if (!token_is(source, i + 1, "(")) {
            continue;
        } else if (token_is(source, i, "printf")) {
            redirect_call(source, i, "cuemu_printf");
        } else if (token_is(source, i, "clock") && token_is(source, i + 2, ")")) {
            redirect_call(source, i, "cuemu::clock");
        } else if (token_is(source, i, "__assert_fail")) {
            redirect_call(source, i, "cuemu_assert_fail");
        } else if (may_yield && token_in(source, i, " while for ")) {
            let_loop_yield(source, i, reads_shared_state);
        }
    }
}
