// Makes a library to link against in place of the driver's libcuda, for a toolkit that has no stub.
// It has an empty function for each that the headers declare. Programs load the real driver.
#include "../base/file.h"
#include "../base/path.h"
#include "../base/table.h"
#include "../commands.h"
#include "../os.h"
#include "../tracking/job.h"

#include <stdlib.h>

// Takes "CUresult [CUDAAPI] cuName(...", and "#define cuName [MACRO(]cuName_v2[)]".
static const char *driver_function_in(const char *line)
{
    const Words words = words_split(line, " \t(),", NoQuoting);
    if (words.count < 3)
        return NULL;
    const char *name = "";
    if (starts_with(line, "CUresult"))
        name = words.word[equal(words.word[1], "CUDAAPI") ? 2 : 1];
    else if (equal(words.word[0], "#define") && starts_with(words.word[1], "cu"))
        name = words.word[words.count - 1];
    return starts_with(name, "cu") ? name : NULL;
}

static Text stub_source(const char *declarations)
{
    Text source = { 0 };
    Table seen = { 0 };
    const Words lines = words_lines(declarations);
    for (size_t i = 0; i < lines.count; i++) {
        const char *name = driver_function_in(lines.word[i]);
        if (name && table_add(&seen, name))
            text_add(&source, format("void %s(void) {}\n", name));
    }
    return source;
}

int driver_stub_command(Words arguments)
{
    const char *output = required_word(&arguments), *folder = required_word(&arguments);
    const char *header = path_join(folder, "cuda.h");
    const Job *job = job_begin("stub", header, output);
    const char *file = job_file(job, "stub.c");

    // Most functions have a second name, for per-thread default streams.
    Text declarations = { 0 };
    for (const char *letter = "UD"; *letter; letter++) {
        const Words flags = WORDS("-E", "-P", "-x", "c",
                                  format("-%cCUDA_API_PER_THREAD_DEFAULT_STREAM", *letter),
                                  format("-I%s", folder), header, "-o", file);
        if (process_run(words_concat(arguments, flags), INHERITED_STREAMS) != 0)
            return EXIT_FAILURE;
        text_add(&declarations, text_read(file).data);
    }
    // The other headers, such as cudaGL.h, need headers that may not be installed.
    const Words names = os_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.word[i];
        if (matches(name, "cuda*.h") && name[4] >= 'A' && name[4] <= 'Z')
            text_add(&declarations, text_read(path_join(folder, name)).data);
    }

    text_write(file, stub_source(text_string(declarations)));
    const Words flags = WORDS("-x", "c", "-shared", "-fPIC", "-nostdlib",
                              "-Wl,-soname,libcuda.so.1", "-o", job->part, file);
    if (process_run(words_concat(arguments, flags), INHERITED_STREAMS) != 0)
        return EXIT_FAILURE;
    job_finish(job, &(Inputs){ .system = WORDS(header) });
    return EXIT_SUCCESS;
}
