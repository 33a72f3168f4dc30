# Translates what qmake and qmake-cuda write for nmake into rules for GNU make. Each rule's commands become
# a batch file in $NMAKE_SCRATCH. Syntax that is not known here is an error.

function fail(message) {
    print "nmake: " message >"/dev/stderr"
    exit 2
}

function expanded(text,    done, name) {
    while (match(text, /\$\([A-Za-z0-9_]+\)|\$[$@<]/)) {
        name = substr(text, RSTART + 1, RLENGTH - 1)
        done = done substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        gsub(/[()]/, "", name)
        done = done (name == "$" ? "$" : expanded(name in given ? given[name] : name in macros ? macros[name] : ENVIRON[name]))
    }
    return done text
}

function linux_name(name) {
    gsub(/"/, "", name)
    gsub(/\\/, "/", name)
    if (name ~ /^[A-Za-z]:\//)
        name = ENVIRON["WINEPREFIX"] "/dosdevices/" tolower(substr(name, 1, 1)) substr(name, 2)
    return name
}

function for_make(name) {
    name = linux_name(name)
    gsub(/\$/, "$$", name)
    gsub(/[ #:]/, "\\\\&", name)
    gsub(/=/, "$(EQ)", name)
    return name
}

function exists(file,    line, status) {
    status = getline line <file
    close(file)
    return status >= 0
}

# Puts the names of a list into words[1..], and returns how many there are.
function split_names(text, words,    count) {
    while (match(text, /("[^"]*"|[^ \t"])+/)) {
        words[++count] = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        gsub(/"/, "", words[count])
    }
    return count
}

function define(line, table,    name) {
    name = line
    sub(/[ \t]*=.*/, "", name)
    sub(/^[^=]*=[ \t]*/, "", line)
    if (match(line, /(^|[^^])#/))
        line = substr(line, 1, RSTART + RLENGTH - 2)
    gsub(/\^#/, "#", line)
    sub(/[ \t]+$/, "", line)
    table[name] = line
}

# TARGET...: DEPENDENT...
function describe(line,    names, count, dependents, i) {
    if (!match(line, /^("[^"]*"|[A-Za-z]:[\\\/]|[^":])+:/))
        fail("cannot read: " line)
    dependents = substr(line, RLENGTH + 1)
    count = split_names(expanded(substr(line, 1, RLENGTH - 1)), names)
    for (i = 1; i <= count; i++) {
        if (!(names[i] in dependents_of))
            targets[++target_count] = names[i]
        dependents_of[names[i]] = dependents_of[names[i]] " " expanded(dependents)
    }
    return names[1]
}

# EXIST(FILE), or [COMMAND], which holds if the command fails.
function holds(condition,    file) {
    condition = expanded(condition)
    if (condition ~ /^EXIST\(.*\)$/)
        return exists(linux_name(substr(condition, 7, length(condition) - 7)))
    if (condition !~ /^\[.*\]$/)
        fail("cannot read: " condition)
    file = ENVIRON["NMAKE_SCRATCH"] "/condition.bat"
    printf "@%s\r\n@exit %%errorlevel%%\r\n", substr(condition, 2, length(condition) - 2) >file
    close(file)
    return system("LC_ALL=C.UTF-8 wine C:/windows/system32/cmd.exe /c 'Z:" file "' </dev/null >&2")
}

function read(file,    line, more, block, skips, inline) {
    while ((getline line <file) > 0) {
        sub(/^\357\273\277/, "", line)
        sub(/\r$/, "", line)
        while (!inline && line ~ /\\$/ && (getline more <file) > 0) {
            sub(/\r$/, "", more)
            line = substr(line, 1, length(line) - 1) " " more
        }
        if (line ~ /^!IF /)
            skips = !holds(substr(line, 5))
        else if (line ~ /^!(ELSE|ENDIF) *$/)
            skips = line ~ /ELSE/ && !skips
        else if (skips || !inline && line ~ /^(#|[ \t]*$|\.(SUFFIXES|NOTPARALLEL):)/)
            continue
        else if (line ~ /^!INCLUDE /)
            read(linux_name(expanded(substr(line, 10))))
        else if (line ~ /^!ERROR /)
            fail(substr(line, 8))
        else if (inline || line ~ /^[ \t]/) {
            commands[block] = commands[block] line "\n"
            inline = inline ? line !~ /^<</ : line ~ /<<$/
        } else if (line ~ /^[A-Za-z0-9_]+[ \t]*=/)
            define(line, macros)
        else if (line ~ /^\{.*\}\.[a-z]+\{.*\}\.obj::$/) {
            # An inference rule goes by the folder and the suffix of its sources.
            block = line
            sub(/\{[^{]*$/, "", block)
            gsub(/"/, "", block)
        } else
            block = describe(line)
    }
    close(file)
}

# Returns the inference rule for an object, and sets $<.
function inferred(dependents, count,    i, folder, suffix) {
    for (i = 1; i <= count; i++) {
        folder = suffix = dependents[i]
        if (!sub(/\\[^\\]*$/, "", folder))
            folder = "."
        sub(/.*\./, ".", suffix)
        macros["<"] = "\"" dependents[i] "\""
        if (("{" folder "}" suffix) in commands)
            return "{" folder "}" suffix
    }
}

# Writes FILE.bat, FILE.shown with the commands to print, and FILE.inline.
function write_commands(text, file,    lines, count, i, line, marks) {
    count = split(expanded(text), lines, "\n")
    printf "" >(file ".shown")
    for (i = 1; i < count; i++) {
        match(lines[i], /^[-@ \t]*/)
        marks = substr(lines[i], 1, RLENGTH)
        line = substr(lines[i], RLENGTH + 1)
        if (line ~ /^rem /)
            line = line ~ /<<$/ ? "rem <<" : "rem"
        if (marks !~ /@/)
            print "\t" line >(file ".shown")
        if (sub(/<<$/, "Z:" file ".inline", line))
            while (lines[++i] !~ /^<</) {
                print lines[i] >(file ".inline")
                if (marks !~ /@/)
                    print lines[i] >(file ".shown")
            }
        printf "@%s\r\n%s", line, (marks ~ /-/ ? "@cmd /c exit 0\r\n" : "@if errorlevel 1 exit 1\r\n") >(file ".bat")
    }
    close(file ".bat")
    close(file ".shown")
    close(file ".inline")
}

BEGIN {
    macros["MAKE"] = "nmake"
    macros["MAKEFLAGS"] = ""
    for (i = split(ENVIRON["NMAKE_MACROS"], assignments, "\n"); i > 0; i--)
        define(assignments[i], given)
    if (!exists(ARGV[1]))
        fail(ARGV[1] " is missing")
    read(ARGV[1])

    print "EQ := ="
    for (t = 1; t <= target_count; t++) {
        target = macros["@"] = targets[t]
        count = split_names(dependents_of[target], names)
        printf "%s:", for_make(target)
        for (i = 1; i <= count; i++)
            printf " %s", for_make(names[i])
        block = target in commands || target !~ /\.obj$/ ? target : inferred(names, count)
        if (block in commands) {
            file = ENVIRON["NMAKE_SCRATCH"] "/" t
            write_commands(commands[block], file)
            printf "\n\t@cat %s.shown; wine C:/windows/system32/cmd.exe /c 'Z:%s.bat' </dev/null", file, file
        } else if (count > 0) {
            # A name for other targets is as old as the newest of them.
            printf "\n.SECONDARY: %s", for_make(target)
        }
        print ""
    }
}
