// nvcc's commands are text for cmd, with the user's defines and paths in it.
#include "plan.h"
#include "../os.h"

#include <string.h>

bool stage_read_command(Stage *stage, const Plan *plan, char *line)
{
    // This one has quotes around the whole.
    static const char cicc[] = "\"\"%CICC_PATH%\\cicc\"";
    if (starts_with(line, cicc) && ends_with(line, "\"") && plan_variable(plan, "CICC_PATH")) {
        words_add(&stage->command, format("%s\\cicc", plan_variable(plan, "CICC_PATH")));
        line[strlen(line) - 1] = '\0';
        line += strlen(cicc);
    }
    if (strchr(line, '%'))
        return false;

    // nvcc spells the scratch folder with either kind of slash.
    line = replaced(line, format("%s\\", replaced(process_scratch(), "/", "\\")),
                    format("%s/", process_scratch()));
    const Words words = words_split(line, BLANKS, WindowsQuoting);
    for (size_t i = 0; i < words.count; i++) {
        if (equal(words.word[i], ">") && words.word[i + 1]) {
            stage->output = words.word[++i];
            stage->prints_output = true;
        } else if (matches(words.word[i], "& && | || < >* 2>* @*")) {
            return false;
        } else {
            words_add(&stage->command, words.word[i]);
        }
    }
    if (!stage->output)
        stage->output = words_value(stage->command, "-o");
    if (!stage->output)
        stage->output = words_suffix(stage->command, "-Fo");
    return stage->command.count > 0;
}
