# Times contestants in turn, and prints their medians, their ratios and a chart.

# time_once FUNCTION ARGUMENT...: prints the seconds that it took.
time_once() {
    local start=$EPOCHREALTIME end
    if ! "$@" >"$WORK/log" 2>&1; then
        cat "$WORK/log" >&2
        die "this failed: $*"
    fi
    end=$EPOCHREALTIME
    echo "$start $end" | awk '{ printf "%.6f\n", $2 - $1 }'
}

median() {
    sort -g | awk '{ value[NR] = $1 } END { print (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'
}

# chart TITLE UNIT: takes lines of "VALUE NAME". Each ratio is to the first.
chart() {
    printf '\n%s\n' "$1"
    awk -v unit="$2" '
        { value[NR] = $1; $1 = ""; name[NR] = substr($0, 2); if (value[NR] > most) most = value[NR] }
        END {
            for (i = 1; i <= NR; i++) {
                bar = sprintf("%*s", 1 + 39 * value[i] / most, "")
                gsub(/ /, "#", bar)
                printf "  %-22s %10.4g %-3s %7.3fx  %s\n", name[i], value[i], unit, value[i] / value[1], bar
            }
        }'
}

# compare TITLE ROUNDS PREPARE STEP CONTESTANT...: runs "PREPARE CONTESTANT" and times "STEP CONTESTANT".
# The contestants take turns, so that a change in the machine's speed meets them all.
compare() {
    local title=$1 rounds=$2 prepare=$3 step=$4 contestant
    shift 4
    # What takes no time keeps its many rounds.
    [ "$rounds" -gt 10 ] || rounds=$((rounds < ${MAX_ROUNDS:-$rounds} ? rounds : ${MAX_ROUNDS:-$rounds}))
    rm -f "$WORK"/*.times
    for _ in $(seq "$rounds"); do
        for contestant; do
            time_once "$prepare" "$contestant" >/dev/null
            time_once "$step" "$contestant" >>"$WORK/$contestant.times"
        done
    done
    for contestant; do
        echo "$(median <"$WORK/$contestant.times") $contestant"
    done | chart "$title (median of $rounds)" s
}

# peak_memory COMMAND...: prints the most megabytes that the command's processes held at one time.
peak_memory() {
    "$@" >&2 &
    local job=$!
    while kill -0 "$job" 2>/dev/null; do
        ps -e -o pid=,ppid=,rss= | awk -v top="$job" '
            { parent[$1] = $2; size[$1] = $3 }
            END {
                for (process in size)
                    for (at = process; at in parent; at = parent[at])
                        if (at == top) sum += size[process]
                print sum / 1024
            }'
        sleep 0.1
    done | sort -g | tail -n 1
    wait "$job"
}
