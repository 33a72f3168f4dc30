# diagnostics-blame.sed knows a library by the name of its folder. This puts "own:" before a message from
# a folder that only has such a name: its file is there, and the file that the library would have is not.

function is_file(path,    line, status) {
    status = (getline line < path)
    close(path)
    return status >= 0
}

BEGIN {
    landmark["thrust"] = "version.h"
    landmark["cub"] = "version.cuh"
    landmark["cuda"] = "std/type_traits"
}

/^[^":]+:[0-9]+:1: (error|warning): / {
    file = substr($0, 1, index($0, ":") - 1)
    if (match(file, /\/include\/(thrust|cub|cuda|Qt[A-Za-z]+)\//) && file !~ /\/include\/cccl\//) {
        name = substr(file, RSTART + 9, RLENGTH - 10)
        folder = substr(file, 1, RSTART + RLENGTH - 1)
        if (is_file(file) && !is_file(folder (name in landmark ? landmark[name] : name "Depends")))
            $0 = "own:" $0
    }
}

{ print }
