// Fails if an emulated link is about to take in a library that qmake-cuda built for a GPU. It could
// have been emulated, and the sanitizer would see nothing of its kernels. A ready-made library is
// let through for its host code, and the emulator's runtime refuses its kernels.
#include "libraries.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Some of the files are linker scripts, which these programs complain of.
static Words lines_printed_by(Words command)
{
    if (!process_scratch())
        die("make a folder in", "TMPDIR");
    const char *log = path_join(process_scratch(), "log");
    process_run(words_concat(WORDS("LC_ALL=C"), command), LOG_TO(log));
    return words_lines(text_read(log).data);
}

// What a shared library of the project's brings with it.
static Words libraries_loaded_with(const char *library)
{
    Words libraries = { 0 };
    const Words lines = matches(library, "/usr/lib* /lib*")
            ? libraries
            : lines_printed_by(WORDS("ldd", "--", library));
    for (size_t i = 0; i < lines.count; i++) {
        const char *path = after(strstr(lines.word[i], " => "), " => ");
        if (path && strstr(path, " (0x"))
            words_add(&libraries, between(path, strrchr(path, ' ')));
    }
    return libraries;
}

// A static library has a .prl file that names the feature, and a shared one a symbol from
// features/cuda/nvcc/main.pri.
static bool is_from_qmake_cuda(const char *library)
{
    if (!matches(library, "*.a")) {
        const Words symbols = lines_printed_by(WORDS("readelf", "-sW", "--", library));
        return words_last_match(symbols, "*_qmake_cuda_gpu_build*");
    }
    const char *prl = format("%s.prl", between(library, strrchr(library, '.')));
    const char *config = words_last_match(words_lines(text_read(prl).data), "QMAKE_PRL_CONFIG*");
    return config && words_last_match(words_split(config, " ", NoQuoting), "cuda");
}

// Given two files or more, readelf names each, and a member of an archive as ARCHIVE(MEMBER).
static const char *own_library_with_gpu_code(Words files)
{
    const Words lines =
            lines_printed_by(words_concat(WORDS("readelf", "-SW", "--", "/dev/null"), files));
    const char *file = "";
    for (size_t i = 0; i < lines.count; i++) {
        const char *name = after(lines.word[i], "File: ");
        if (name)
            file = matches(name, "*(*)") ? between(name, strrchr(name, '(')) : name;
        else if (strstr(lines.word[i], " .nvFatBinSegment ") && is_from_qmake_cuda(file))
            return file;
    }
    return words_last_match(files, "*libcudart_static.a");
}

int refuse_gpu_code_command(Words arguments)
{
    const LinkFiles found = libraries_find(arguments);
    Words files = words_concat(found.archives, found.shared);
    for (size_t i = 0; i < found.shared.count; i++)
        words_add_all(&files, libraries_loaded_with(found.shared.word[i]));
    const char *culprit = own_library_with_gpu_code(files);
    if (!culprit)
        return EXIT_SUCCESS;
    fprintf(stderr,
            "error: cuda_emulation cannot link %s, which was built for a GPU, so its kernels would "
            "be neither emulated nor checked. Build it emulated too (give CONFIG+=cuda_emulation "
            "or CONFIG+=cuda_emulation_sanitize to the qmake of the whole tree), or put it in a "
            "'!cuda_emulation' scope.\n",
            culprit);
    return EXIT_FAILURE;
}
