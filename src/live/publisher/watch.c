// Runs make, and again whenever a file of the project is saved.
#include "publisher.h"

#include "base/file.h"
#include "base/path.h"
#include "base/table.h"
#include "commands.h"
#include "os.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

// "Save All" writes one file after another.
enum { QuietMilliseconds = 20 };

static const char source_patterns[] = "*.cu *.cuh *.cuinc *.curnel *.c *.cc *.cpp *.cxx *.h *.hh "
                                      "*.hpp *.hxx *.inl *.inc *.pro *.pri *.ui *.qrc";
static const char generated_patterns[] = ".* moc_* qrc_* ui_*.h";

typedef struct
{
    int events;
    // The names of the files that compilations read, whatever their suffix.
    Table names;
} Watch;

static void watch_folder(Watch *watch, const char *folder)
{
    const int number =
            inotify_add_watch(watch->events, folder, IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE);
    if (number < 0 && errno == ENOSPC)
        fail("the system can watch no more folders. Raise fs.inotify.max_user_watches.");
}

// Leaves out hidden folders, links, and build trees.
static void watch_tree(Watch *watch, const char *folder)
{
    watch_folder(watch, folder);
    const Words names = os_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(folder, names.word[i]);
        if (*names.word[i] != '.' && os_status(path).is_folder && equal(os_real_path(path), path)
            && !os_status(path_join(path, ".qmake.stash")).is_file)
            watch_tree(watch, path);
    }
}

static void watch_inputs(Watch *watch)
{
    const Words names = os_list(live_folder);
    for (size_t i = 0; i < names.count; i++) {
        if (!matches(names.word[i], "*.offer *.reads"))
            continue;
        const Text text = text_read(path_join(live_folder, names.word[i]));
        Text rest = text;
        for (const char *line; (line = text_take_line(&rest)) && *line;) {
            const char *path =
                    starts_with(line, "input ") || *line == '/' ? strchr(line, '/') : NULL;
            if (!path)
                continue;
            if (!table_get(&watch->names, path_name(path)))
                table_add(&watch->names, text_of(path_name(path)).data);
            watch_folder(watch, path_folder(path));
        }
        free(text.data);
    }
}

static bool is_save(const Watch *watch, const struct inotify_event *event)
{
    if (event->mask & IN_Q_OVERFLOW)
        return true;
    if (!event->len || matches(event->name, generated_patterns))
        return false;
    return matches(event->name, source_patterns) || table_get(&watch->names, event->name);
}

static void await_save(Watch *watch)
{
    _Alignas(struct inotify_event) char buffer[4096];
    for (bool is_saved = false;;) {
        process_await(watch->events, is_saved ? QuietMilliseconds : -1);
        const ssize_t size = read(watch->events, buffer, sizeof buffer);
        if (size <= 0 && is_saved)
            return;
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const void *)at;
            is_saved |= is_save(watch, event);
            at += sizeof *event + event->len;
        }
    }
}

// Each make is one at the top, with job slots of its own.
static void leave_parent_make(void)
{
    const char *inherited = getenv("MAKEFLAGS"),
               *server = inherited ? strstr(inherited, "--jobserver-") : NULL;
    if (server) {
        os_set_variable("MAKEFLAGS",
                        format("%s%s", between(inherited, server), server + strcspn(server, " ")));
    }
    os_set_variable("MAKELEVEL", NULL);
}

int watch_command(Words arguments)
{
    const char *top = os_real_path(required_word(&arguments));
    Watch watch = { .events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK) };
    if (watch.events < 0)
        die("watch", top);
    leave_parent_make();
    for (;;) {
        watch_tree(&watch, top);
        const int status = process_run(arguments, INHERITED_STREAMS);
        watch_inputs(&watch);
        printf("cuda-watch: %s Waiting for the next save; Ctrl+C ends this.\n",
               status == 0 ? "Built." : "The build failed.");
        fflush(stdout);
        await_save(&watch);
    }
}
