# Prints the rule for ENVIRON["TARGET"] from an nmake Makefile: see rule_of in helpers.bash.

function expanded(text,    done, name) {
    while (match(text, /\$\([A-Z_]+\)|\$\$/)) {
        name = substr(text, RSTART + 2, RLENGTH - 3)
        done = done substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        done = done (name == "" ? "$" : expanded(variables[name]))
    }
    return done text
}

{
    while (/ \\$/ && (getline more) > 0) {
        sub(/^\t+/, "", more)
        $0 = substr($0, 1, length($0) - 1) more
    }
}
/^[A-Z_]+ *=/ {
    name = $0
    sub(/ *=.*/, "", name)
    variables[name] = substr($0, index($0, "=") + 2)
}
heading != "" && /^\t/ {
    if (!printed++)
        print heading
    print expanded(substr($0, 2))
    next
}
printed { exit }
{ heading = index($0, ENVIRON["TARGET"] ":") == 1 ? $0 : "" }
END { exit !printed }
