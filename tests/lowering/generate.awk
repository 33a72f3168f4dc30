# Usage: awk -v seed=N -v count=N -f generate.awk >random.cu
#
# Writes random kernels without races, so that any order of the threads gives one answer. They have
# classes, references and temporaries that live across barriers, and loops of every kind.
#
# A level says who runs a statement together: 0 the block, 1 a warp, 2 nobody.

function below(n) { return int(rand() * n) }
function one_of(list,    items) { return items[1 + below(split(list, items, "#"))] }
function variable() { return "v" below(3) }

function leaf(level) {
    if (counters && below(3) == 0) {
        counter = below(counters)
        if (counter_level[counter] <= level)
            return counter_name[counter]
    }
    level = below(level + 1)
    if (level == 0)
        return one_of("n#blockIdx.x#blockDim.x#in[n]#" below(9) "u#" below(9) "u")
    return level == 1 ? "warp" : one_of("t#threadIdx.x#threadIdx.y#in[t]#v0#v1#v2#box.value#row[v0 % 4]")
}

function value(level, depth,    a, b) {
    if (depth == 0 || below(4) == 0)
        return leaf(level)
    a = value(level, depth - 1)
    b = value(level, depth - 1)
    return one_of("(" a " + " b ")#(" a " * 3 ^ " b ")#(" a " >> " b " % 40)#(" a " / (" b " % 5 + 1))#" \
        "least(" a " + 1, " b " + 2)#(Wide(" a ") + Wide(" b ")).folded()")
}

function condition(level) {
    if (level == 2 && below(2))
        return one_of("threadIdx.x#int(threadIdx.x)") " " one_of("<#>=#==#!=#>#<=") " int(" value(0, 1) " % 40) - 3"
    return value(level, 1) " % " (2 + below(2)) " == 0"
}

function statements(level, depth,    count, text) {
    for (count = 1 + below(3); count > 0; --count)
        text = text statement(level, depth) "\n"
    return text
}

function with_counter(name, level, depth, own_level,    text) {
    counter_name[counters + 0] = name
    counter_level[counters++] = own_level
    text = statements(level, depth)
    if (below(2))
        text = text "if (" condition(level) ") " one_of("break#continue") ";\n" statements(level, depth)
    --counters
    return text
}

function loop(level, depth,    name) {
    name = "i" names++
    if (below(3) == 0)
        return "for (unsigned " name " = t; " name " < 150 + n; " name " += 61 + n) {\n" \
            "v1 += in[" name "];\n" with_counter(name, 2, depth, 2) "}"
    return "{ unsigned " name " = 0;\nfor (; " name " < " value(level, 1) " % 4; ++" name ") {\n" \
        with_counter(name, level, depth, level) "}\n" variable() " += " name "; }"
}

function warp_function() {
    return one_of("__shfl_xor_sync(~0u, " value(2, 1) ", " 1 + below(31) ")#" \
        "__shfl_sync(~0u, " value(2, 1) ", " value(2, 1) ", 16)#" \
        "unsigned(__shfl_up_sync(~0u, Wide(" value(2, 1) ").bits, 3) >> 20)#" \
        "__shfl_down_sync(t % 32 < 16 ? 0xffffu : 0xffff0000u, " value(2, 1) ", 2, 16)#" \
        "__ballot_sync(~0u, " condition(2) ")#__match_any_sync(~0u, " value(2, 1) " % 3)#" \
        "__reduce_" one_of("add#min#max#xor") "_sync(~0u, " value(2, 1) ")")
}

function meeting(level, depth) {
    if (level == 1 || below(2)) {
        if (below(4))
            return variable() " += " warp_function() ";"
        return "if (" condition(2) ") { " statement(2, depth) " v0 += __shfl_sync(~0u, v1, 3); }\n" \
            "else { v2 ^= __shfl_sync(~0u, v0, 17); " statement(2, depth) " }"
    }
    return one_of(variable() " += __syncthreads_count(" condition(2) ");#" \
        variable() " += Board{ cells, t }.swap(" value(2, 2) ", " value(2, 1) ");#" \
        "if (" condition(2) ") cells[t] += " value(2, 1) ";\n__syncthreads(); v1 += cells[t / 2]; __syncthreads();#" \
        "atomicAdd(&cells[" value(2, 1) " % 8], v0); __syncthreads(); v2 += cells[t % 8]; __syncthreads();#" \
        "if (" condition(1) ") { " statement(1, depth) " __syncthreads(); } else { __syncthreads(); " statement(1, depth) " }")
}

function statement(level, depth,    kind, inner, name) {
    kind = depth == 0 ? below(4) : below(10)
    inner = level + below(3 - level) * below(2)
    if (kind < 2 && level < 2)
        return meeting(level, 0)
    if (kind < 4)
        return one_of(variable() "#box.value#row[" value(2, 0) " % 4]") " += " value(2, 2) ";"
    if (kind < 6)
        return loop(inner, depth - 1)
    if (kind == 6)
        return "if (" condition(inner) ") {\n" statements(inner, depth - 1) "} else {\n" statements(inner, depth - 1) "}"
    if (kind == 7)
        return "switch (" value(inner, 1) " % 4) {\ncase 0: { " statement(inner, depth - 1) " }\ncase 1: { " \
            statement(inner, depth - 1) " } break;\ncase 3: " (below(4) ? "v0 += 5;" : "return;") "\n}"
    name = "r" names++
    if (kind == 8)
        return "{ const Box &" name " = Box(log, " value(2, 1) ");\n" statements(level, depth - 1) "v0 += " name ".value; }"
    return "{ unsigned &" name " = " condition(2) " ? v1 : row[2];\n[&] {\n" statements(level, 0) "}();\n" name " += 7; }"
}

BEGIN {
    srand(seed)
    print "#include \"random.cuh\""
    for (kernel = 0; kernel < count; ++kernel) {
        print "__global__ void k" kernel "(const unsigned *in, unsigned *out, unsigned n) {"
        print "BEGIN_KERNEL\n" statements(0, 3) statements(0, 2) meeting(0, 1) "\n}"
    }
    print "int main() {"
    for (kernel = 0; kernel < count; ++kernel)
        print "run(\"k" kernel "\", k" kernel ");"
    print "}"
}
