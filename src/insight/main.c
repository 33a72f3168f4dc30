#include "insight.h"
#include "output.h"
#include "base/file.h"
#include "base/table.h"
#include "os.h"

#include <stdio.h>
#include <stdlib.h>

static const struct Command
{
    const char *name;
    int (*run)(Words arguments);
} commands[] = { { "report", report_command },   { "ptx", ptx_command },
                 { "sass", sass_command },       { "sanitize", sanitize_command },
                 { "profile", profile_command }, { "modules", modules_command },
                 { "gpus", gpus_command } };

const char *own_program;
static Table project;

Words project_words(const char *key)
{
    const Words *words = table_get(&project, key);
    return words ? words_concat(*words, (Words){ 0 }) : (Words){ 0 };
}

const char *project_word(const char *key)
{
    const Words *words = table_get(&project, key);
    return words && words->count > 0 ? words->word[0] : "";
}

const char *project_answer_file(void)
{
    const char *file = getenv("CUDA_ANSWERED");
    return file && *file ? file : NULL;
}

static void read_project(Words words)
{
    Words *list = NULL;
    for (size_t i = 0; i < words.count; i++) {
        const char *key = after(words.word[i], "--:");
        if (key) {
            list = resize(NULL, sizeof *list);
            *list = (Words){ 0 };
            table_set(&project, key, list);
        } else if (list) {
            words_add(list, words.word[i]);
        }
    }
}

static int run_command(const struct Command *command, Words arguments)
{
    const int status = command->run(arguments);
    if (fflush(stdout) != 0)
        die("write", "the standard output");
    if (status == EXIT_SUCCESS && project_answer_file())
        text_write(project_answer_file(), (Text){ 0 });
    return status == NotForThisProject ? EXIT_SUCCESS : status;
}

int main(int argc, char **argv)
{
    program_name = "cuda-insight";
    own_program = argv[0];
    slots_setup();
    // The results take turns with those of make and of the user's program.
    setvbuf(stdout, NULL, _IOLBF, 0);
    Words arguments = words_from((const char *const *)argv + 1);
    read_project(words_take_until(&arguments, "--:command"));
    const char *name = words_take(&arguments);
    for (size_t i = 0; name && i < COUNT(commands); i++) {
        if (equal(name, commands[i].name))
            return run_command(&commands[i], arguments);
    }
    puts("Usage: cuda-insight [--:KEY WORD...]... --:command COMMAND [ARGUMENT]...");
    return argc > 1 ? EXIT_FAILURE : EXIT_SUCCESS;
}
