#include "output.h"

#include "arguments.h"
#include "dependencies.h"
#include "system.h"

#include <stdlib.h>

static const char *scratch_folder(const char *output)
{
    return JOINED(output, ".tmp");
}

static const char *result_of(const struct output *output)
{
    return JOINED(output->scratch, "output.part");
}

struct output output_begin(char ***arguments)
{
    char **words = *arguments;
    if (!words[0] || !words[1] || !words[2])
        fail("needs", "NVCC SOURCE OUTPUT");
    *arguments += 3;
    const struct output output = {
        .nvcc = words[0],
        .source = words[1],
        .name = words[2],
        .scratch = JOINED(scratch_folder(words[2]), "\\"),
        .start = system_now(),
    };
    system_remove(output.name);
    system_remove(JOINED(output.name, ".d"));
    system_remove(scratch_folder(output.name));
    system_make_folders(output.scratch);
    return output;
}

bool output_try(const struct output *output, const char *command, struct text *printed)
{
    struct text whole = { 0 };
    text_add(&whole, command);
    /* The build runs in cl's environment already, and nvcc's own setting up takes seconds. */
    add_word(&whole, "--use-local-env");
    add_word(&whole, "-o");
    add_word(&whole, result_of(output));
    return system_run(whole.data, printed);
}

/* The output is dated from the start, so a file that was saved during a long compilation is newer.
 */
int output_finish(const struct output *output, struct list inputs)
{
    list_add(&inputs, output->nvcc);
    dependencies_write(output->name, inputs);
    system_date_and_rename(result_of(output), output->start, output->name);
    system_remove(scratch_folder(output->name));
    return EXIT_SUCCESS;
}

int output_abandon(const struct output *output)
{
    system_remove(scratch_folder(output->name));
    return EXIT_FAILURE;
}
