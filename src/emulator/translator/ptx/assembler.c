// In device code, an asm statement is PTX.

#include "rewrite.h"

#include "syntax.h"

static bool is_ptx(const struct source *source, int opener)
{
    return token_is(source, opener, "(") && source->tokens[opener].partner
            && !token_is(source, opener + 1, "\"\"");
}

void rewrite_assembler(struct source *source, struct span body)
{
    for (int i = body.first; i < body.end; ++i) {
        const int opener = token_is_word(source, i + 1) ? i + 2 : i + 1;
        if (token_in(source, i, " asm __asm __asm__ ") && is_ptx(source, opener)) {
            rewrite_ptx(source, (struct span){ i, syntax_next(source, opener) });
            i = source->tokens[opener].partner;
        }
    }
}
