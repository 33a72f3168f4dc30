// Properties of the translator, on seeded random text.

#include "translate.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { ROUNDS = 3000 };

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct text
{
    char *bytes;
    size_t size;
};

static unsigned seed = 20251;

static const char *pick(const char *const *choices, size_t count)
{
    return choices[(size_t)rand_r(&seed) % count];
}

static struct text translated(struct text text, bool is_for_device)
{
    struct text output = { 0 };
    struct text messages = { 0 };
    FILE *output_file = open_memstream(&output.bytes, &output.size);
    FILE *message_file = open_memstream(&messages.bytes, &messages.size);
    const struct translation input = { .text = text.bytes,
                                       .size = text.size,
                                       .symbols = is_for_device ? message_file : NULL };
    const bool succeeded = translate(&input, output_file, message_file);
    fclose(output_file);
    fclose(message_file);
    if (!succeeded)
        fail_msg("%s\nin\n%s", messages.bytes, text.bytes);
    free(messages.bytes);
    return output;
}

static void host_text_without_cuda_is_unchanged(void **state)
{
    (void)state;
    static const char *const pieces[] = { "a",
                                          "printf",
                                          "while",
                                          "asm",
                                          "template",
                                          "struct",
                                          "namespace",
                                          "extern",
                                          "volatile",
                                          "(",
                                          ")",
                                          "[",
                                          "]",
                                          "{",
                                          "}",
                                          ";",
                                          ",",
                                          "::",
                                          "->",
                                          "=",
                                          "...",
                                          "< a",
                                          "<< a",
                                          ">",
                                          ">>>",
                                          "operator<< <T>",
                                          "1'000",
                                          "1e+5",
                                          "'<'",
                                          "'\\''",
                                          "'\"'",
                                          "\"k<<<1, 1>>>()\"",
                                          "\"\\\"__global__\"",
                                          "R\"x(\n)\" __shared__ <<<\n)x\"",
                                          "/* __device__ <<< */",
                                          "// __shared__\n",
                                          "\n",
                                          "\n# 7 \"a <<< b.h\" 1\n",
                                          "\n#pragma omp parallel\n",
                                          "__attribute__((__noinline__))",
                                          "__device__x",
                                          "\xc3\xa9",
                                          "\t" };
    for (int round = 0; round < ROUNDS; ++round) {
        struct text input;
        FILE *file = open_memstream(&input.bytes, &input.size);
        for (int i = 0; i < round % 80; ++i)
            fprintf(file, "%s ", pick(pieces, COUNT(pieces)));
        fclose(file);
        const struct text output = translated(input, false);
        assert_string_equal(output.bytes, input.bytes);
        free(input.bytes);
        free(output.bytes);
    }
}

// Each space may become a line break or a line marker. An @ becomes a word that names its own line,
// and a $ a word of host code.
static const char *const declarations[] = {
    "__global__ void k ( int a , float * , int k = 1 < 2 ) { @ ; return ; @ ; }",
    "template < class T , int = 2 , class ... U > static __global__ void __launch_bounds__ ( 1 , 2 "
    ") k ( T t , U ... u ) { @ ; }",
    "__global__ void s ( ) { static __shared__ int a [ 2 ] , * b ; @ ; extern __shared__ alignas ( "
    "8 ) char c [ ] ; @ ; }",
    "void h ( ) { a :: k < T > << < g , ( b >> 1 ) >> > ( @ ) ; @ ; ( * p ) <<< 1 , 1 >>> ( ) ; }",
    "__device__ int d ( volatile int * v ) { while ( * v ) { } std :: printf ( @ ) ; asm ( \"x\" : "
    ": ) ; @ ; }",
    "namespace n { __constant__ int c [ 2 ] = { @ } , e ; }",
    "struct S { __host__ __device__ S ( ) : m { 1 } { $ ; @ ; } int m ; } ; int v = @ ;",
    "int host ( ) { @ ; $ ; f ( [ ] __device__ ( ) { $ ; @ ; } ) ; @ ; }",
    "\n#pragma unroll 4\n int w = @ ;"
};

static struct text program(unsigned program_seed)
{
    struct text text;
    FILE *file = open_memstream(&text.bytes, &text.size);
    int line = 1;
    seed = program_seed;
    for (int i = 0; i < 6; ++i) {
        for (const char *at = pick(declarations, COUNT(declarations)); *at; ++at) {
            const int dice = *at == ' ' && at[-1] != 'a' && at[-1] != 'l' ? rand_r(&seed) % 16 : -1;
            if (dice == 0)
                fprintf(file, "\n# %d \"k.cu\"\n", line += 20);
            else if (dice == 1 || dice == 2 || *at == '\n')
                fputc('\n', file), ++line;
            else if (*at == '@')
                fprintf(file, "row_%d", line);
            else if (*at == '$')
                fputs("of_host", file);
            else
                fputc(*at, file);
        }
        fputc(' ', file);
    }
    fclose(file);
    return text;
}

// Returns how many words were checked.
static int check_lines(const char *text)
{
    int checked = 0;
    long line = 1;
    for (const char *at = text; *at; ++at) {
        if (strncmp(at, "\n# ", 3) == 0) {
            line = strtol(at + 3, NULL, 10) - 1;
        } else if (strncmp(at, "\n#line ", 7) == 0) {
            line = strtol(at + 7, NULL, 10) - 1;
        } else if (*at == '\n') {
            ++line;
        } else if (strncmp(at, "row_", 4) == 0) {
            if (strtol(at + 4, NULL, 10) != line)
                fail_msg("%.10s is at line %ld in\n%s", at, line, text);
            ++checked;
        }
    }
    return checked;
}

static void lines_never_move_and_no_cuda_is_left(void **state)
{
    (void)state;
    static const char *const gone[] = { "__global__", "__device__",        "__shared__",
                                        "<<<",        "__launch_bounds__", "pragma" };
    for (unsigned round = 0; round < ROUNDS; ++round) {
        const bool is_for_device = round % 2;
        const struct text input = program(round);
        const struct text output = translated(input, is_for_device);
        const int checked = check_lines(output.bytes);
        assert_true(!is_for_device || checked >= check_lines(input.bytes));
        assert_int_equal(!strstr(output.bytes, "of_host"), !strstr(input.bytes, "of_host"));
        for (size_t i = 0; i < COUNT(gone); ++i)
            assert_null(strstr(output.bytes, gone[i]));
        free(input.bytes);
        free(output.bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(host_text_without_cuda_is_unchanged),
                                        cmocka_unit_test(lines_never_move_and_no_cuda_is_left) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
