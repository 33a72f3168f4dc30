# Usage: awk -v seed=N -f respell.awk PROGRAM.cu PROGRAM.cu >respelled.cu
#
# Says the same in other words: names that libraries have for functions, typedefs, auto, and
# barriers, indices and values behind functions, lambdas, operators and destructors. It reads the
# program twice, first for the words that are taken.

function below(n) { return int(rand() * n) }
function one_of(list,    items) { return items[1 + below(split(list, items, "#"))] }

function new_name(word,    name) {
    if (!(word in renamed)) {
        name = one_of("data#value#gamma#load#test#exchange#width#y1#fetch_next#atomic_count#tile_sync")
        renamed[word] = name in taken ? word : name
        taken[name]
    }
    return renamed[word]
}

function respell_word(word, before) {
    if (before ~ /(\.|->|::)$/)
        return word
    if (word in locals)
        return new_name(word)
    if (word == "float" && below(2))
        return "Real"
    return word
}

# String literals stay as they are.
function respell_words(line,    done, word) {
    while (match(line, /"([^"\\]|\\.)*"|[A-Za-z0-9_]+/)) {
        done = done substr(line, 1, RSTART - 1)
        word = substr(line, RSTART, RLENGTH)
        line = substr(line, RSTART + RLENGTH)
        done = done respell_word(word, done)
    }
    return done line
}

# A plain definition gets its value by way of something else.
function respell_definition(line,    words, value) {
    split(line, words, " ")
    value = substr(line, index(line, "=") + 2)
    sub(/;$/, "", value)
    return "const " one_of("auto#" words[2]) " " words[3] " = " one_of("pass<" words[2] ">(" value ")#" \
        "[&]() -> " words[2] " { return " value "; }()#Holder<" words[2] ">(" value ").held") ";"
}

BEGIN {
    srand(seed)
    split("out t sum step lane count big mask cells", list, " ")
    for (i in list)
        locals[list[i]]
    print "#include \"respelled.cuh\""
}

NR == FNR {
    for (i = split($0, list, /[^A-Za-z0-9_]+/); i; --i)
        taken[list[i]]
    next
}

/^__(global|device)__ .*\)$/ { in_device_code = 1 }

in_device_code {
    if (/^ +const (int|unsigned|float) [a-zA-Z]+ = [^,{]*;$/ && /threadIdx|\[|\(/)
        $0 = respell_definition($0)
    sub(/^ +__syncthreads\(\);$/, one_of("meet();#[] { __syncthreads(); }();#!Barrier();#BarrierAtEnd();"))
    sub(/volatile int \*/, one_of("Watched *#VolatilePointer<int> "))
    sub(/threadIdx\.x/, one_of("threadIdx.x#place().x#Column{}()"))
    $0 = respell_words($0)
}

/^}/ { in_device_code = 0 }

{ print }
