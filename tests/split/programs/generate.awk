# Writes a program of random kernels: awk -v seed=N -v count=N -f generate.awk
#
# Threads part at will, even around barriers. Each counts the barriers that it has passed, and
# writes and reads the half of shared memory that goes with the count, so there is no race.
# A kernel with warp functions keeps the lanes of each warp together, but for those that return.

function pick(n) {
    seed = (seed * 16807) % 2147483647
    return seed % n
}

function operand(    choice) {
    choice = pick(6)
    if (choice < 3)
        return "v" pick(names)
    if (choice == 3 && counters)
        return "i" pick(counters)
    return choice == 4 ? pick(50) "u" : "t"
}

function value() {
    return "(" operand() " " substr("+-*^|", pick(5) + 1, 1) " " operand() ")"
}

# The same in all lanes of a warp if need be, and often in the whole block.
function key(    choice) {
    choice = pick(4)
    if (choice == 0)
        return "(blockIdx.x + " (counters ? "i" pick(counters) : pick(3)) ")"
    if (choice == 1)
        return "(argument + " pick(3) ")"
    return usesWarps || choice == 2 ? "(t / 32 + " pick(3) ")" : value()
}

function condition() {
    return key() " % " (2 + pick(3)) (pick(2) ? " == 0" : " != 1")
}

function wait(target,    choice) {
    choice = pick(usesWarps ? 7 : 4)
    if (choice < 2)
        return "cells[phase % 2][t] = " value() "; __syncthreads(); " \
            target " += cells[phase++ % 2][(t + " pick(99) ") % size];"
    if (choice == 2)
        return target " ^= pass(cells, phase, " value() ");"
    if (choice == 3)
        return target " += __syncthreads_count(" value() " % 3 == 0); ++phase;"
    if (choice == 4)
        return target " += __ballot_sync(everyLane, " value() " % 2);"
    return target " += __shfl_" (choice == 5 ? "xor" : "down") "_sync(everyLane, " value() ", " pick(32) ");"
}

function loop(depth,    counter, limit, form, body) {
    limit = pick(2) ? 1 + pick(3) : key() " % 4"
    counter = "i" counters++
    form = pick(4)
    body = block(depth + 1, 1)
    --counters
    if (form == 0)
        return "{ unsigned " counter " = 0; while (" counter "++ < " limit ") " body " }"
    if (form == 1)
        return "{ unsigned " counter " = 0; do " body " while (++" counter " < " limit "); }"
    return "for (unsigned " counter " = " (form == 2 ? 0 : key() " % 2") "; " counter " < " limit "; ++" counter ") " body
}

function statement(depth, isInLoop,    choice, first) {
    if (!pick(8))
        return "for (unsigned k = 0; k < " (pick(2) ? 3 : value() " % 4") "; ++k) v" pick(3) " += table[(t + k) % size];"
    if (usesWarps && !counters && !pick(6))
        return "lanes[t] = " value() "; lanes[t] += lanes[t - t % 32 % " (2 + pick(9)) "]; v" pick(3) " += lanes[t - t % 32];"
    choice = pick(depth < 3 ? 12 : 8)
    if (choice < 3)
        return wait("v" pick(3))
    if (choice == 3)
        return "v" pick(3) " = v" pick(3) " * 31 + " value() ";"
    if (choice < 6) {
        first = value()
        return (pick(2) ? "const auto" : "unsigned") " v" names++ " = " first ";"
    }
    if (choice == 6 && isInLoop)
        return "if (" condition() ") " (pick(2) ? "break;" : "continue;")
    if (choice < 8)
        return "if (" value() " % 13 == 5) { out[me] = v0 + v1; return; }"
    if (choice < 10)
        return loop(depth)
    return "if (" condition() ") " block(depth + 1, isInLoop) (pick(2) ? " else " block(depth + 1, isInLoop) : "")
}

function block(depth, isInLoop,    outer, left, text) {
    outer = names
    for (left = 1 + pick(3) + 3 * (depth == 0); left > 0; --left)
        text = text "\n" statement(depth, isInLoop)
    text = text "\nv2 += v" names - 1 ";"
    names = outer
    return "{" text "\n}"
}

BEGIN {
    print "#include \"run.h\""
    print "__device__ unsigned number() { return threadIdx.y * blockDim.x + threadIdx.x; }"
    print "__device__ unsigned pass(unsigned (*cells)[threads], unsigned &phase, unsigned value) {"
    print "cells[phase % 2][number()] = value; __syncthreads(); return cells[phase++ % 2][number() / 2]; }"
    for (kernel = 0; kernel < count; ++kernel) {
        usesWarps = pick(2)
        names = 3
        print "__global__ void random" kernel "(const int *in, int *out, unsigned argument) {"
        print "__shared__ unsigned cells[2][threads], table[threads];"
        print usesWarps ? "__shared__ volatile unsigned lanes[threads];" : ""
        print "const unsigned t = threadIdx.y * blockDim.x + threadIdx.x, size = blockDim.x * blockDim.y;"
        print "unsigned me = blockIdx.x * size + t, phase = 0, v0 = in[me], v1 = t, v2 = 1;"
        print (usesWarps ? "lanes[t] = 0; " : "") "cells[0][t] = cells[1][t] = 0; table[t] = v0; __syncthreads();"
        print block(0, 0) "\nout[me] = v0 + 3 * v1 + 5 * v2 + phase + argument;\n}"
        launches = launches "RUN(random" kernel ", dim3(" (1 + pick(32)) ", " (1 + pick(4)) "), " pick(9) ");\n"
    }
    print "int main() {\n" launches "}"
}
