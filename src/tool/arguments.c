#include "commands.h"

const char *command_usage = "";

const char *required_word(Words *arguments)
{
    if (arguments->count == 0)
        fail("too few arguments for %s", command_usage);
    return words_take(arguments);
}

bool optional_switch(Words *arguments, const char *option)
{
    return arguments->count > 0 && equal(arguments->word[0], option) && words_take(arguments);
}

const char *optional_value(Words *arguments, const char *option)
{
    return optional_switch(arguments, option) ? required_word(arguments) : NULL;
}
