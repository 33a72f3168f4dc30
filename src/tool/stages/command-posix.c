// nvcc's commands are shell text with the user's defines and paths in it.
#include "plan.h"

#include <string.h>

// Unquotes the word at the start of the line, in place. Returns the rest, or null for other syntax.
static char *unquote_word(char *from)
{
    char *to = from;
    char quote = 0;
    for (; *from && (quote || (*from != ' ' && *from != '\t')); from++) {
        if (*from == quote) {
            quote = 0;
        } else if (!quote && (*from == '"' || *from == '\'')) {
            quote = *from;
        } else if (quote != '\'' && strchr(quote ? "$`" : "$`|&;<>()*?[{~#", *from)) {
            return NULL;
        } else {
            if (quote != '\'' && *from == '\\' && (!quote || strchr("$`\"\\", from[1])))
                from++;
            if (!*from)
                return NULL;
            *to++ = *from;
        }
    }
    char *rest = *from ? from + 1 : from;
    *to = '\0';
    return quote ? NULL : rest;
}

bool stage_read_command(Stage *stage, const Plan *plan, char *line)
{
    Words *command = &stage->command;
    static const char cicc[] = "\"$CICC_PATH/cicc\"";
    if (starts_with(line, cicc) && plan_variable(plan, "CICC_PATH")) {
        words_add(command, format("%s/cicc", plan_variable(plan, "CICC_PATH")));
        line += strlen(cicc);
    }
    while (line && *(line += strspn(line, " \t"))) {
        words_add(command, line);
        line = unquote_word(line);
    }
    stage->output = words_value(*command, "-o");
    return line && command->count > 0;
}
