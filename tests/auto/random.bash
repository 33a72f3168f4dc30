# For the random tests of incremental builds.

# Puts KINDS into a random order.
shuffle_kinds() {
    local i j kind
    for ((i = ${#KINDS[@]} - 1; i > 0; --i)); do
        j=$((RANDOM % (i + 1))) kind=${KINDS[i]}
        KINDS[i]=${KINDS[j]} KINDS[j]=$kind
    done
}
