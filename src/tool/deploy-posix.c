#include "deploy.h"
#include "os.h"
#include "base/file.h"
#include "base/path.h"

#include <string.h>

// The values of those entries of the dynamic section whose tag matches.
static Words dynamic_entries(const char *binary, const char *tags)
{
    if (!process_scratch())
        die("make a folder in", "TMPDIR");
    const Streams streams = { NULL, path_join(process_scratch(), "dynamic"), NULL };
    if (process_run(WORDS("LC_ALL=C", "readelf", "-d", "--", binary), streams) != 0)
        fail("cannot tell which libraries %s needs", binary);
    Words values = { 0 };
    const Words lines = words_lines(text_read(streams.output).data);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.word[i], *value = strchr(line, '[');
        if (value && matches(line, tags))
            words_add(&values, between(value + 1, line + strlen(line) - 1));
    }
    return values;
}

// Some of NVIDIA's libraries load others as they run, and name them nowhere.
static const char *loaded_by(const char *name)
{
    static const char *const loaded[][2] = { { "libnvrtc.so*", "libnvrtc-builtins.so.*" },
                                             { "libcufft.so*", "libnvJitLink.so.*" },
                                             { "libcudnn.so*", "libcudnn_*.so.*" } };
    for (size_t i = 0; i < COUNT(loaded); i++) {
        if (matches(name, loaded[i][0]))
            return loaded[i][1];
    }
    return NULL;
}

// The driver's libraries belong to the machine that runs the program. A distribution's toolkit
// shares its folder with the system's libraries, and conda's with the C++ runtime.
static bool is_deployable(const char *name)
{
    return matches(name, "libcu* libnv* libnpp* libnccl*")
            && !matches(name,
                        "libcuda.so* libnvidia-* libnvcuvid.* libnvoptix.* libcurl* libcups* "
                        "libcurses*");
}

Words deploy_needed_by(const char *binary, Words folders)
{
    const Words patterns = words_concat(dynamic_entries(binary, "*(NEEDED)*"),
                                        WORDS(loaded_by(path_name(binary))));
    Words files = { 0 };
    for (size_t i = 0; i < folders.count; i++) {
        const Words names = os_list(folders.word[i]);
        for (size_t j = 0; j < patterns.count; j++) {
            // The loader goes by the name with the short version.
            const char *pattern = patterns.word[j], *longer = format("%s.*.*", pattern);
            for (size_t k = 0; is_deployable(pattern) && k < names.count; k++) {
                if (matches(names.word[k], pattern) && !matches(names.word[k], longer))
                    words_add(&files, path_join(folders.word[i], names.word[k]));
            }
        }
    }
    return files;
}

// The emulator's folder, from the binary's search path.
Words deploy_default_folders(const char *binary)
{
    const char *path = words_join(dynamic_entries(binary, "*(RPATH)* *(RUNPATH)*"), ":");
    const Words folders = words_split(path, ":", NoQuoting);
    for (size_t i = folders.count; i-- > 0;) {
        if (os_status(path_join(folders.word[i], "libcuda_emulation.so")).is_file)
            return WORDS(folders.word[i]);
    }
    return (Words){ 0 };
}
