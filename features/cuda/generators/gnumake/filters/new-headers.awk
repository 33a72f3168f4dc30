# Reads the names of dependency files. Prints two lines, an output and a file, for each file that an
# #include in the output's inputs could mean, and that is not among those inputs.

function is_file(path,    line) {
    if (!(path in readable)) {
        readable[path] = (getline line < path) >= 0
        close(path)
    }
    return readable[path]
}

function tidy(path) {
    while (sub(/^\.\//, "", path) || sub(/\/\.?\//, "/", path)) { }
    return path
}

# Sets meanings[file] to all that its #include lines can mean, a line for each.
function scan(file,    line, names, count, here, i, j, path) {
    meanings[file] = ""
    while ((getline line < file) > 0)
        if (line ~ /#[ \t]*(include|.*__has_include)/ && match(line, /["<][^">]+[">]/))
            names[++count] = substr(line, RSTART + 1, RLENGTH - 2)
    close(file)

    here = file
    folder[0] = sub(/\/[^\/]*$/, "", here) ? here : "."
    for (i = 1; i <= count; ++i)
        for (j = 0; j <= folder_count; ++j)
            if (is_file(path = tidy(folder[j] "/" names[i])))
                meanings[file] = meanings[file] path "\n"
}

BEGIN { folder_count = split(ENVIRON["folders"], folder, "\n") }

{
    output = substr($0, 1, length($0) - 2)
    split("", known)
    # Each header has an empty rule of its own, and the source one in a comment.
    while ((getline line < $0) > 0) {
        if (!sub(/:$/, "", line))
            continue
        gsub(/^#|\\/, "", line)
        gsub(/\$\(EQ\)/, "=", line)
        gsub(/\$\$/, "$", line)
        known[tidy(line)]
    }
    close($0)

    for (input in known) {
        if (!(input in meanings))
            scan(input)
        for (i = split(meanings[input], paths, "\n") - 1; i > 0; --i)
            if (!(paths[i] in known))
                print output "\n" paths[i]
    }
}
