#include "os.h"

#include <string.h>

static bool sets_variable(const char *word)
{
    return word[strcspn(word, "=/\\ -.")] == '=';
}

int process_run(Words command, Streams streams)
{
    Words environment = { 0 };
    command = words_concat(command, (Words){ 0 });
    while (command.count > 1 && sets_variable(command.word[0]))
        words_add(&environment, words_take(&command));
    if (command.count == 0)
        fail("there is no command to run");
    const Process child = process_start(command, environment, streams);
    int status;
    while (!process_ended(child, &status))
        process_await(-1, -1);
    return status;
}
