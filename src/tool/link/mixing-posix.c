// Fails if an emulated link is about to take in code that was built for a GPU. Its kernels would
// not run on the emulator, and the sanitizer would see nothing of them.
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

// Given two files or more, readelf names each, and a member of an archive as ARCHIVE(MEMBER).
static const char *file_with_gpu_code(Words files)
{
    const Words lines =
            lines_printed_by(words_concat(WORDS("readelf", "-SW", "--", "/dev/null"), files));
    const char *file = "";
    for (size_t i = 0; i < lines.count; i++) {
        if (starts_with(lines.word[i], "File: "))
            file = after(lines.word[i], "File: ");
        else if (strstr(lines.word[i], " .nvFatBinSegment "))
            return matches(file, "*(*)") ? between(file, strrchr(file, '(')) : file;
    }
    return words_last_match(files, "*libcudart_static.a");
}

int refuse_gpu_code_command(Words arguments)
{
    const LinkFiles found = libraries_find(arguments);
    Words files = words_concat(words_concat(found.objects, found.archives), found.shared);
    for (size_t i = 0; i < found.shared.count; i++)
        words_add_all(&files, libraries_loaded_with(found.shared.word[i]));
    const char *culprit = file_with_gpu_code(files);
    if (!culprit)
        return EXIT_SUCCESS;
    fprintf(stderr,
            "error: cuda_emulation cannot link %s, which was built for a GPU, so its kernels would "
            "be neither emulated nor checked. Build it emulated too (give CONFIG+=cuda_emulation "
            "or "
            "CONFIG+=cuda_emulation_sanitize to the qmake of the whole tree), or put it in a "
            "'!cuda_emulation' scope.\n",
            culprit);
    return EXIT_FAILURE;
}
