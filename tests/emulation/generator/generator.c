// Usage: generator FIRST COUNT >kernels.cu
//
// Writes a program of small random kernels, each from the seed that is its number. The program
// prints a digest of what each computes. A GPU and the emulator must print the same, when products
// are not fused (--fmad=false). With fusing, they may choose different products.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { STATEMENTS = 7, DEEPEST = 3 };

// In a pattern, a capital after '@' stands for a random piece of that kind:
//   U unsigned   W unsigned long long   F float   D double   B bool   S statement   C a count to 70
// and a small letter for a variable of that kind.
static const char *const unsigneds[] = { "(@U + @U)",
                                         "(@U - @U)",
                                         "(@U * @U)",
                                         "(@U ^ @U)",
                                         "(@U & @U)",
                                         "(@U | @U)",
                                         "~@U",
                                         "(@U / (@U | 1))",
                                         "(@U % (@U | 1))",
                                         "(@U << @C)",
                                         "(@U >> @C)",
                                         "unsigned(int(@U) >> @C)",
                                         "unsigned(int(@U) / int(@U % 99 + 1))",
                                         "(@B ? @U : @U)",
                                         "unsigned(@F)",
                                         "(unsigned)(int)@F",
                                         "unsigned(static_cast<int>(@D))",
                                         "(unsigned)@D",
                                         "unsigned((short)(@F))",
                                         "unsigned((unsigned char)(@F))",
                                         "unsigned(@W)",
                                         "unsigned(@W >> 32)",
                                         "unsigned(__popc(@U))",
                                         "unsigned(__clz(@U))",
                                         "unsigned(__ffs(@U))",
                                         "__brev(@U)",
                                         "__umulhi(@U, @U)",
                                         "unsigned(__mulhi(@U, @U))",
                                         "__umul24(@U, @U)",
                                         "unsigned(__mul24(@U, @U))",
                                         "__byte_perm(@U, @U, @U)",
                                         "__funnelshift_l(@U, @U, @U)",
                                         "__funnelshift_rc(@U, @U, @C)",
                                         "min(@U, @U)",
                                         "unsigned(max(int(@U), int(@U)))",
                                         "__usad(@U, @U, @U)",
                                         "__vaddus4(@U, @U)",
                                         "__vabsdiffs2(@U, @U)",
                                         "unsigned(__float2int_rn(@F))",
                                         "__float2uint_ru(@F)",
                                         "unsigned(__double2int_rd(@D))",
                                         "rounded(@F)" };
static const char *const wides[] = { "(@W + @W)",
                                     "(@W * @U)",
                                     "(@W << @C)",
                                     "(@W >> @C)",
                                     "wide((long long)@W >> @C)",
                                     "wide(@U)",
                                     "wide(int(@U))",
                                     "wide(@F)",
                                     "(wide)(long long)@D",
                                     "wide((long long)(@F))",
                                     "static_cast<wide>(@D)",
                                     "__umul64hi(@W, @W)",
                                     "__brevll(@W)",
                                     "(@W / (@W | 1))" };
static const char *const floats[] = { "(@F + @F)",
                                      "(@F - @F)",
                                      "(@F * @F)",
                                      "(@F / @F)",
                                      "(@F * @F + @F)",
                                      "(@F - @F * @F)",
                                      "(-@F)",
                                      "sqrtf(@F)",
                                      "fabsf(@F)",
                                      "fminf(@F, @F)",
                                      "fmaxf(@F, @F)",
                                      "floorf(@F)",
                                      "ceilf(@F)",
                                      "rintf(@F)",
                                      "roundf(@F)",
                                      "truncf(@F)",
                                      "fmaf(@F, @F, @F)",
                                      "fmodf(@F, @F)",
                                      "float(@U)",
                                      "float(int(@U))",
                                      "float(@W)",
                                      "float(@D)",
                                      "(@B ? @F : @F)",
                                      "__saturatef(@F)",
                                      "__fadd_rz(@F, @F)",
                                      "__fmul_ru(@F, @F)",
                                      "__fmul_rn(@F, @F)",
                                      "__int2float_rd(@U)",
                                      "fdimf(@F, @F)",
                                      "ldexpf(@F, @C)" };
static const char *const doubles[] = { "(@D + @D)",       "(@D * @D)",  "(@D / @D)",
                                       "(@D * @D - @D)",  "sqrt(@D)",   "double(@F)",
                                       "double(int(@U))", "double(@W)", "fmax(@D, @D)",
                                       "fmin(@D, @D)",    "floor(@D)",  "fma(@D, @D, @D)" };
static const char *const booleans[] = { "(@U < @U)",       "(int(@U) >= int(@U))", "(@F < @F)",
                                        "(@F != @F)",      "(@D >= @D)",           "(@U % 3 == 0)",
                                        "(@B && @B)",      "(@B || @B)",           "!@B",
                                        "bool(isnan(@F))", "bool(isinf(@D))" };
// Any lane may run these without the others.
static const char *const statements[] = {
    "@u = @U;",
    "@u += @U;",
    "@u = @F;",
    "@u <<= @C;",
    "@u >>= @C;",
    "@w = @W;",
    "@w = @D;",
    "@f = @F;",
    "@f += @F * @F;",
    "@d = @D;",
    "{ const int whole = @F; @u ^= whole; }",
    "if (@B) { @S @S } else { @S }",
    "for (unsigned i = @U % 4; i > 0; --i) { @S }",
    "switch (@U % 4) { case 0: @S break; case 2: @S default: @S }",
    "@u ^= mixed(next(state), @u, next(state));"
};
// The whole block runs these.
static const char *const collectives[] = {
    "tile[t] = @U; __syncthreads(); @u = tile[@U % 64]; __syncthreads();",
    "tile[t] = 0; __syncthreads(); atomicAdd(&tile[@U % 8], @U); __syncthreads(); @u = tile[t % "
    "8]; __syncthreads();",
    "tile[t] = @U; __syncthreads(); atomicMax(&tile[@U % 8], @U); __syncthreads(); @u = tile[t % "
    "8]; __syncthreads();",
    "tile[t] = @U; __syncthreads(); for (unsigned step = 32; step; step /= 2) { if (t < step) "
    "tile[t] += tile[t + step]; __syncthreads(); } @u ^= tile[0]; __syncthreads();",
    "@u += __syncthreads_count(@B);",
    "@u = __shfl_sync(~0U, @U, @U % 64);",
    "@f = __shfl_xor_sync(~0U, @F, @U % 32);",
    "@u = __shfl_up_sync(~0U, @U, @U % 32, 8);",
    "@d = __shfl_down_sync(~0U, @D, @U % 32, 16);",
    "@w = __shfl_sync(~0U, @W, @U, 4);",
    "@u ^= __ballot_sync(~0U, @B);",
    "@u += __all_sync(~0U, @B);",
    "@u ^= __match_any_sync(~0U, @U % 5);",
    "{ const bool goes = @B; const unsigned mask = __ballot_sync(~0U, goes); if (goes) @u = "
    "__shfl_sync(mask, @U, __ffs(mask) - 1); }",
    "if (t * 7 % 5 < 2) @u ^= active(); __syncwarp(); @u += active();"
};

static uint64_t state;

static size_t below(size_t limit)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % limit;
}

static void expand(const char *pattern, int depth);

#define EXPAND_ONE_OF(patterns, depth) expand((patterns)[below(COUNT(patterns))], depth)

static void write_variable(char kind)
{
    printf("%c%zu", kind, below(kind == 'u' || kind == 'f' ? 3 : 1));
}

static void write_piece(char kind, int depth)
{
    const int is_leaf = depth >= DEEPEST || below(4) == 0;
    if (kind == 'S')
        expand(statements[below(depth >= DEEPEST - 1 ? 10 : COUNT(statements))], depth);
    else if (kind == 'C')
        printf("counts[(t + %zu) %% 64]", below(64));
    else if (kind == 'B')
        expand(booleans[below(is_leaf ? 6 : COUNT(booleans))], depth);
    else if (kind >= 'a' || is_leaf)
        write_variable((char)(kind | ' '));
    else if (kind == 'U')
        EXPAND_ONE_OF(unsigneds, depth);
    else if (kind == 'W')
        EXPAND_ONE_OF(wides, depth);
    else if (kind == 'F')
        EXPAND_ONE_OF(floats, depth);
    else
        EXPAND_ONE_OF(doubles, depth);
}

static void expand(const char *pattern, int depth)
{
    for (const char *at = pattern; *at; ++at) {
        if (*at == '@')
            write_piece(*++at, depth + 1);
        else
            putchar(*at);
    }
}

static void write_kernel(long number)
{
    state = (uint64_t)number * 0x9e3779b97f4a7c15U;
    printf("__global__ void kernel%ld(Values *all, const unsigned *counts)\n{\n"
           "    __shared__ unsigned tile[64] __attribute__((unused));\n"
           "    const unsigned t = threadIdx.x;\n"
           "    unsigned u0 = all[t].u[0], u1 = all[t].u[1], u2 = all[t].u[2], state = u0;\n"
           "    float f0 = all[t].f[0], f1 = all[t].f[1], f2 = all[t].f[2];\n"
           "    wide w0 = all[t].w;\n    double d0 = all[t].d;\n",
           number);
    for (int i = 0; i < STATEMENTS; ++i) {
        fputs("    ", stdout);
        if (number % 2 && below(3) == 0)
            EXPAND_ONE_OF(collectives, 1);
        else
            EXPAND_ONE_OF(statements, 0);
        putchar('\n');
    }
    puts("    all[t] = { { u0, u1, u2 ^ state }, { f0, f1, f2 }, w0, d0 };\n}\n");
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: generator FIRST COUNT\n", stderr);
        return EXIT_FAILURE;
    }
    const long first = strtol(argv[1], NULL, 10);
    const long end = first + strtol(argv[2], NULL, 10);
    puts("#include \"harness.cuh\"\n");
    for (long number = first; number < end; ++number)
        write_kernel(number);
    puts("int main(int argc, char **)\n{");
    for (long number = first; number < end; ++number)
        printf("    run(%ld, kernel%ld, argc > 1);\n", number, number);
    puts("}");
    return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
