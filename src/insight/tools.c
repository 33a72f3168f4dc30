#include "tools.h"
#include "insight.h"
#include "libraries.h"
#include "output.h"
#include "base/file.h"
#include "base/path.h"
#include "os.h"

#include <stdio.h>
#include <stdlib.h>

const char *toolkit_root(void)
{
    if (*project_word("toolkit"))
        return project_word("toolkit");
    const Libraries libraries = linked_libraries();
    return libraries.count > 0 ? libraries.item[0].toolkit : "/usr/local/cuda";
}

const char *tool_find(const char *name)
{
    const Words toolkit = WORDS(path_join(toolkit_root(), "bin"));
    const Words path = words_split(getenv("PATH"), PATH_LIST_SEPARATOR, NoQuoting);
    // The disassembler must suit the compiler. The others must suit the driver, so the user
    // chooses.
    Words folders =
            equal(name, "nvdisasm") ? words_concat(toolkit, path) : words_concat(path, toolkit);
    for (size_t i = 0; i < folders.count; i++) {
        if (os_status(path_join(folders.word[i], name)).is_file)
            return path_join(folders.word[i], name);
    }
    return NULL;
}

const char *tool_missing(const char *name)
{
    const char *packages =
            "cuda-nvdisasm (NVIDIA's repository, conda-forge) or nvidia-cuda-nvdisasm (pip)";
    if (equal(name, "compute-sanitizer"))
        packages = "cuda-sanitizer (NVIDIA's repository) or cuda-sanitizer-api (conda-forge)";
    else if (equal(name, "ncu"))
        packages = "cuda-nsight-compute (NVIDIA's repository) or nsight-compute (conda-forge)";
    return format("%s is neither in %s/bin nor on PATH. Install the package %s.", name,
                  toolkit_root(), packages);
}

const char *tool_require(const char *name)
{
    const char *path = tool_find(name);
    if (!path)
        refuse(tool_missing(name));
    return path;
}

const char *scratch_file(const char *name)
{
    if (!process_scratch())
        die("make a folder in", "TMPDIR");
    return path_join(process_scratch(), name);
}

const char *output_of(Words command)
{
    const Streams streams = { "/dev/null", scratch_file("output"), scratch_file("errors") };
    if (process_run(command, streams) != 0) {
        os_print_in_one_piece(text_read(streams.errors));
        refuse(format("%s failed; its messages are above.", path_name(command.word[0])));
    }
    return text_string(text_read(streams.output));
}

void tasks_run(Task *tasks, size_t count)
{
    const size_t slots = count > 1 ? slots_claim_free(count) : 1;
    Process *children = resize(NULL, (count + 1) * sizeof *children);
    for (size_t started = 0, ended = 0; ended < count;) {
        for (; started < count && started - ended < slots; started++) {
            children[started] =
                    process_start(tasks[started].command, (Words){ 0 }, LOG_TO(tasks[started].log));
        }
        process_await(-1, -1);
        for (size_t i = 0; i < started; i++) {
            if (children[i] && process_ended(children[i], &tasks[i].status)) {
                children[i] = 0;
                ended++;
            }
        }
    }
    slots_claim(0);
    free(children);
}
