// Inline PTX is refused. The error comes from the compiler, and only if the function is used,
// since headers are full of PTX that a program never reaches.

#include "rewrite.h"

#include "edit.h"

void rewrite_ptx(struct source *source, struct span statement)
{
    edit_remove(source, statement);
    edit_before(source, statement.first, "::cuemu::inline_ptx()");
}
