#include "quoting.h"
#include "../os.h"

#include <stdlib.h>
#include <string.h>

// The standard comes with nvcc's flags, and the code that nvcc generates can use neither the
// project's precompiled header nor link-time code generation. That code registers the kernels
// through static data that nothing refers to, which -Zc:inline allows cl to remove.
static const char flags_not_for_nvcc[] = "std:* Yu* Yc* Fp* GL Zc:inline";

// nvcc drops backslashes. It then puts the value in quotes for cl, and escapes the quotes in it but
// not the backslashes before them.
static const char *quote_macro(const char *value)
{
    return escaped(doubled_before_quotes(value), "\\,\"");
}

const char *quote_path(const char *path)
{
    return format("\"%s\"", replaced(path, "\\", "/"));
}

// nvcc's name for an option of cl's that takes a value, or null. Gives the attached value.
static const char *option_for_nvcc(const char *option, const char **value)
{
    static const char *const names[][2] = {
        { "D", "-D" }, { "U", "-U" }, { "I", "-I" }, { "FI", "-include" }, { "external:I", "-I" }
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        if ((*value = after(option, names[i][0])))
            return names[i][1];
    }
    return NULL;
}

Words quote_host_flags(Words flags)
{
    Words options = { 0 }, direct = { 0 };
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.word[i], *option = flag + strspn(flag, "-/"), *value = NULL;
        const char *name = option > flag ? option_for_nvcc(option, &value) : NULL;
        if (name && (*value || i + 1 < flags.count)) {
            value = *value ? value : flags.word[++i];
            words_add_all(
                    &options,
                    WORDS(name, matches(name, "-D -U") ? quote_macro(value) : quote_path(value)));
        } else if (strpbrk(flag, " ,\"")) {
            words_add(&direct, flag);
        } else if (!matches(option, flags_not_for_nvcc)) {
            words_add_all(&options, WORDS("-Xcompiler", flag));
        }
    }
    // No quoting takes these through -Xcompiler, but cl reads its environment too.
    if (direct.count > 0) {
        const char *inherited = getenv("_CL_");
        os_set_variable("_CL_",
                        format("%s %s", inherited ? inherited : "", words_for_windows(direct)));
    }
    return options;
}
