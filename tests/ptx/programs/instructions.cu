// Runs each line of instructions.inc on random operands. All lines share their registers, which one
// asm statement declares for the rest.

#include "results.h"

enum { THREADS = 128, BLOCKS = 8 };

struct Operands
{
    uint64_t longs[3], doubles[3];
    uint32_t words[3], counts[2], floats[3], halves[3], bfloats[3];
};

struct Result
{
    uint64_t wide;
    uint32_t word;
    uint16_t half, predicates;
};

// A GPU does not define which NaN a double becomes.
#define ANY_NAN "setp.nan.f64 p, D, D; @p mov.b64 D, 0;"

#define LOAD(type, a, b, c, constraint, from)                                            \
  asm volatile("mov." type " " a ", %0; mov." type " " b ", %1; mov." type " " c ", %2;" \
               :                                                                         \
               : constraint((from)[0]), constraint((from)[1]), constraint((from)[2]))

// Inputs: A B C and a b c and ha hb hc are integers of 64, 32 and 16 bits, n and m small ones,
// X Y Z doubles, x y z floats, u v w pairs of halves and hu hv hw single ones, i j k and hi hj hk
// the same for bfloat16, and r a predicate. G and S are the thread's 16 bytes of global and shared
// memory. Outputs: D, d, h, p and q. E, e and f are spare.
__global__ void run(int line, const Operands *operands, ulonglong2 *global, Result *results)
{
    __shared__ ulonglong2 shared[THREADS];
    const unsigned thread = blockIdx.x * THREADS + threadIdx.x;
    const Operands &in = operands[thread];
    global[thread] = shared[threadIdx.x] = { in.longs[1], in.longs[2] };
    __syncthreads();

    asm volatile(".reg .b64 A, B, C, X, Y, Z, G, D, E; .reg .pred p, q, r;"
                 ".reg .b32 a, b, c, n, m, x, y, z, u, v, w, i, j, k, S, d, e, f;"
                 ".reg .b16 ha, hb, hc, hu, hv, hw, hi, hj, hk, h;");
    LOAD("b64", "A", "B", "C", "l", in.longs);
    LOAD("b64", "X", "Y", "Z", "l", in.doubles);
    LOAD("b32", "a", "b", "c", "r", in.words);
    LOAD("b32", "x", "y", "z", "r", in.floats);
    LOAD("b32", "u", "v", "w", "r", in.halves);
    LOAD("b32", "i", "j", "k", "r", in.bfloats);
    asm volatile("mov.b32 n, %0; mov.b32 m, %1; mov.b64 G, %2; mov.b32 S, %3;"
                 "mov.b32 {ha, _}, a; mov.b32 {hb, _}, b; mov.b32 {hc, _}, c;"
                 "mov.b32 {hu, _}, u; mov.b32 {hv, _}, v; mov.b32 {hw, _}, w;"
                 "mov.b32 {hi, _}, i; mov.b32 {hj, _}, j; mov.b32 {hk, _}, k;"
                 "setp.lt.u32 r, n, m; mov.b64 D, 0; mov.b32 d, 0; mov.b16 h, 0;"
                 "mov.pred p, 0; mov.pred q, 0;"
                 :
                 : "r"(in.counts[0]), "r"(in.counts[1]), "l"(global + thread),
                   "r"(unsigned(__cvta_generic_to_shared(shared + threadIdx.x))));

#define PTX(text)  \
  if (line-- == 0) \
    asm volatile(text ::: "memory");
#include "instructions.inc"
#undef PTX

    Result &out = results[thread];
    asm volatile("mov.b64 %0, D; mov.b32 %1, d; mov.b16 %2, h;"
                 "selp.b16 %3, 1, 0, p; @q add.u16 %3, %3, 2;"
                 : "=l"(out.wide), "=r"(out.word), "=h"(out.half), "=h"(out.predicates));
}

static Operands randomOperands(Random &random)
{
    Operands in = {};
    for (int i = 0; i < 3; ++i) {
        in.longs[i] = random.integer(64);
        in.words[i] = uint32_t(random.integer(random.below(4) ? 32 : 16));
        in.counts[i % 2] = random.below(16) ? random.below(70) : random.below(600);
        in.doubles[i] = random.real(11, 52);
        in.floats[i] = uint32_t(random.real(8, 23));
        for (int shift = 0; shift < 32; shift += 16) {
            in.halves[i] |= uint32_t(random.real(5, 10) << shift);
            in.bfloats[i] |= uint32_t(random.real(8, 7) << shift);
        }
    }
    if (random.below(12) == 0) {
        const uint32_t sign = random.below(2) << 31;
        in.longs[1] = in.longs[0], in.words[1] = in.words[0], in.doubles[1] = in.doubles[0];
        in.floats[1] = in.floats[0] ^ sign, in.halves[1] = in.halves[0] ^ sign;
    }
    return in;
}

int main()
{
    static const char *const lines[] = {
#define PTX(text) text,
#include "instructions.inc"
    };
    auto *operands = managed<Operands>(BLOCKS * THREADS);
    auto *global = managed<ulonglong2>(BLOCKS * THREADS);
    auto *results = managed<Result>(BLOCKS * THREADS);
    Random random;
    for (int i = 0; i < BLOCKS * THREADS; ++i)
        operands[i] = randomOperands(random);
    report("operands", operands, BLOCKS * THREADS * sizeof *operands);
    int number = 0;
    for (const char *line : lines) {
        run<<<BLOCKS, THREADS>>>(number++, operands, global, results);
        report(line, results, BLOCKS * THREADS * sizeof *results);
    }
}
