// ptxas ends well even when it could not write its output, and nvcc then embeds what there is.
#include "nvcc.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../os.h"
#include "../stages/sections.h"

#include <stdio.h>
#include <stdlib.h>

const char *nvcc_cut_cubin(const char *scratch, const char *output)
{
    Words files = os_list(scratch);
    for (size_t i = 0; i < files.count; i++)
        files.word[i] = path_join(scratch, files.word[i]);
    words_add(&files, output);
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.word[i];
        if (matches(file, "*.cubin *.cubin.part") && !elf_is_whole(text_read(file)))
            return format("nvcc error : ptxas did not write all of %s. Is that disk full?\n", file);
    }
    return NULL;
}

static const char scratch_variable[] = "_CUDA_TOOL_CHECKS_CUBINS";

// ccache takes one word for each program, so the path must have no spaces, and there are no
// options.
void nvcc_check_cubins_inside_ccache(const char *scratch)
{
    if (!os_status("/proc/self/exe").is_file)
        return;
    os_set_variable("CCACHE_PREFIX", path_join(os_real_path("/proc/self"), "exe"));
    os_set_variable(scratch_variable, scratch);
}

bool is_run_by_ccache(void)
{
    return getenv(scratch_variable) != NULL;
}

int run_nvcc_for_ccache(Words command)
{
    const int status = process_run(command, INHERITED_STREAMS);
    const char *output = words_value(command, "-o");
    const char *problem =
            status == 0 && output ? nvcc_cut_cubin(getenv(scratch_variable), output) : NULL;
    if (!problem)
        return status;
    fputs(problem, stderr);
    return EXIT_FAILURE;
}
