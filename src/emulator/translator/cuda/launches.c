// k<<<grid, block>>>(x) becomes (::cuemu::configuration(grid, block), k(x)). The call stays an
// ordinary one, so deduction, overloads and default arguments work as they do under nvcc.

#include "rewrite.h"

#include "edit.h"
#include "syntax.h"

static bool is_triple(const struct source *source, int token, const char *angle)
{
    return token_is(source, token, angle) && token_is(source, token + 1, angle)
            && token_is(source, token + 2, angle);
}

// Returns the first token of ">>>(", or of whatever shows that there is none.
static int find_closer(const struct source *source, int token)
{
    while (token < source->end && !token_in(source, token, " ; ) } ")
           && !is_triple(source, token, "<")
           && !(is_triple(source, token, ">") && token_is(source, token + 3, "(")))
        token = token_in(source, token, " ( [ { ") ? syntax_next(source, token) : token + 1;
    return token;
}

void rewrite_launches(struct source *source)
{
    int done = 1;
    for (int i = 1; i < source->end; ++i) {
        if (!is_triple(source, i, "<") || token_is(source, i - 1, "operator")
            || source->tokens[i].is_removed)
            continue;
        const int callee = syntax_postfix_start(source, (struct span){ done, i });
        const int closer = find_closer(source, i + 3);
        if (callee == i || !is_triple(source, closer, ">") || !source->tokens[closer + 3].partner) {
            source_fail(source, i, "expected a launch of the form kernel<<<grid, block>>>(...)");
            return;
        }
        edit_before(source, callee, "(::cuemu::configuration(%r), ",
                    (struct span){ i + 3, closer });
        edit_remove(source, (struct span){ i, closer + 3 });
        edit_after(source, source->tokens[closer + 3].partner, ")");
        i = closer + 3;
        done = i + 1;
    }
}
