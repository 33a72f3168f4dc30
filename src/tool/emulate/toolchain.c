#include "toolchain.h"
#include "../base/path.h"
#include "../os.h"

#include <stdlib.h>
#include <string.h>

// The first releases that put a template's parameters and constraints into its mangled name.
enum { GccWithNewNames = 14, ClangWithNewNames = 18 };

Words toolchain_probe(Words compiler, Words flags)
{
    Words command = words_concat(WORDS("env", "LC_ALL=C"), compiler);
    for (size_t i = 0; i < flags.count; i++) {
        const bool is_pair = matches(flags.word[i], "-target --sysroot -isysroot -B");
        if (is_pair && i + 1 < flags.count)
            words_add(&command, flags.word[i++]);
        if (is_pair
            || matches(flags.word[i],
                       "--target=* --sysroot=* --gcc-* -B* -m32 -m64 -stdlib=* -nostdinc*"))
            words_add(&command, flags.word[i]);
    }
    return words_concat(command, WORDS("-E", "-v", "-x", "c++", "/dev/null"));
}

static void add_macros(Words *flags, const char *command)
{
    const Words words = words_split(command, " ", ShellQuoting);
    for (size_t i = 0; i + 1 < words.count; i++) {
        if (equal(words.word[i], "-D"))
            words_add_once(flags, format("-D%s", words.word[i + 1]));
    }
}

// clang's own headers take the place of the compiler's, which then supply only what clang lacks.
static void add_search_path(Words *flags, Words lines)
{
    const char *own = NULL;
    for (size_t i = 0; i < lines.count && lines.word[i][0] == ' '; i++) {
        const char *folder = lines.word[i] + 1;
        if (!own && os_status(path_join(folder, "stdarg.h")).is_file
            && os_status(path_join(folder, "unwind.h")).is_file)
            own = folder;
        else
            words_add_all(flags, WORDS(own ? "-idirafter" : "-isystem", folder));
    }
    if (own)
        words_add_all(flags, WORDS("-idirafter", own));
}

// Whether the line gives the version of a compiler that is older than the releases above.
static bool has_old_names(const char *line)
{
    const char *gcc = after(line, "gcc version ");
    const char *clang = after(strstr(line, "clang version "), "clang version ");
    if (gcc)
        return strtol(gcc, NULL, 10) < GccWithNewNames;
    return clang && strtol(clang, NULL, 10) < ClangWithNewNames;
}

Toolchain toolchain_read(const char *description)
{
    Toolchain it = { .flags = WORDS("-nostdlibinc") };
    for (Words lines = words_lines(description); lines.count;) {
        const char *line = words_take(&lines);
        it.is_gcc |= starts_with(line, "gcc version ");
        // For atomics of 16 bytes. Headers must not see a difference from the project's C++.
        if (starts_with(line, "Target: x86_64"))
            words_add_all(&it.flags, WORDS("-mcx16", "-U__GCC_HAVE_SYNC_COMPARE_AND_SWAP_16"));
        if (starts_with(line, "Target: "))
            words_add(&it.flags, format("--target=%s", after(line, "Target: ")));
        else if (starts_with(line, "COLLECT_GCC_OPTIONS=") || strstr(line, " -cc1 "))
            add_macros(&it.flags,
                       after(line, "COLLECT_GCC_OPTIONS=") ? strchr(line, '=') + 1 : line);
        else if (starts_with(line, "#include <...>"))
            add_search_path(&it.flags, lines);
        else if (has_old_names(line))
            words_add_once(&it.flags, "-fclang-abi-compat=17");
    }
    return it;
}
