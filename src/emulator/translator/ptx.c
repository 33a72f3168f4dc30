// The PTX that the toolkit's headers use, and a few instructions that programs often do, become
// calls of the functions in cuemu/device/ptx.h, with the operands as arguments. Any other is
// refused. That error comes from the compiler, and only if the function is used, since headers are
// full of PTX that a program never reaches.

#include "rewrite.h"

#include "edit.h"
#include "syntax.h"

#include <string.h>

enum { LONGEST_TEXT = 160 };

// Spelled without blanks and percent signs.
static const struct
{
    const char *text, *function;
} instructions[] = {
    { "mov.u320,laneid;", "lane_id" },
    { "mov.u320,warpid;", "warp_id" },
    { "mov.u320,lanemask_eq;", "lanes<0, 1, 0>" },
    { "mov.u320,lanemask_lt;", "lanes<1, 0, 0>" },
    { "mov.u320,lanemask_le;", "lanes<1, 1, 0>" },
    { "mov.u320,lanemask_gt;", "lanes<0, 0, 1>" },
    { "mov.u320,lanemask_ge;", "lanes<0, 1, 1>" },
    { "mov.u320,clock;", "time" },
    { "mov.u640,clock64;", "time" },
    { "mov.u640,globaltimer;", "time" },
    { "bfind.u320,1;", "find_top_bit" },
    { "vabsdiff4.u32.u32.u32.add0,1,2,3;", "add_byte_differences" },
    { "trap;", "trap" },
    // cooperative_groups.h
    { "mov.u320,envreg1;", "grid_workspace<32>" },
    { "mov.u320,envreg2;", "grid_workspace<0>" },
    { "atom.add.release.gpu.u320,[1],2;", "fetch_add" },
    { "ld.acquire.gpu.u320,[1];", "poll_grid" },
    { "ld.acquire.cta.u320,[1];", "poll_block" },
    { "atom.or.acq_rel.cta.b320,[1],2;", "fetch_or" },
    { "red.or.release.cta.b32[0],1;", "set_bits" },
    { "red.and.relaxed.cta.b32[0],1;", "keep_bits" },
    { "red.and.release.cta.b32[0],1;", "keep_bits" },
    { "{.reg.u32start;.reg.u64extended;mov.u32start,reserved_smem_offset_1;"
      "cvt.u64.u32extended,start;cvta.shared.u640,extended;}",
      "reserved_shared" },
    { "{.reg.predp;elect.sync0|p,2;@pmov.s321,1;}", "elect" },
    // curand_kernel.h
    { "mul.wide.u320,1,2;", "multiply_wide" },
    { "mad.wide.u320,1,2,3;", "multiply_wide" },
    { "rsqrt.approx.f32.ftz0,1;", "reciprocal_root" },
    { "rcp.approx.f32.ftz0,1;", "reciprocal" },
    { "ex2.approx.f32.ftz0,1;", "power_of_2" },
    { "lg2.approx.f32.ftz0,1;", "logarithm" },
};

static const char *function_for(const struct source *source, struct span literals)
{
    char text[LONGEST_TEXT + 1] = "";
    size_t length = 0;
    for (int i = literals.first; i < literals.end; ++i) {
        const struct token *literal = &source->tokens[i];
        for (int j = 0; j < literal->length && length < LONGEST_TEXT; ++j) {
            if (literal->text[j] == '\\')
                ++j;
            else if (!strchr("\" \t%", literal->text[j]))
                text[length++] = literal->text[j];
        }
    }
    for (size_t i = 0; i < sizeof instructions / sizeof *instructions; ++i) {
        if (strcmp(text, instructions[i].text) == 0)
            return instructions[i].function;
    }
    return NULL;
}

void rewrite_ptx(struct source *source, struct span statement)
{
    const int closer = statement.end - 1;
    struct span literals = { source->tokens[closer].partner + 1, 0 };
    literals.end = syntax_find(source, (struct span){ literals.first, closer }, " : :: ");
    const char *function = function_for(source, literals);
    edit_remove(source, statement);
    if (!function) {
        edit_before(source, statement.first, "::cuemu::inline_ptx()");
        return;
    }
    edit_before(source, statement.first, "::cuemu::ptx::%s(", function);
    const char *separator = "";
    for (int i = literals.end; i < closer; i = syntax_next(source, i)) {
        if (token_is(source, i, "(")) {
            edit_before(source, i, "%s%r", separator, (struct span){ i, syntax_next(source, i) });
            separator = ", ";
        }
    }
    edit_after(source, closer, ")");
}
