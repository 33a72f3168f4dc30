// The units of the program, and the thread that watches their folders.
#include "live.h"

#define QMAKE_CUDA_LIVE
#pragma GCC visibility push(default)
#include "cuda_live.h"
#pragma GCC visibility pop

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { PatienceMilliseconds = 30000 };

struct LiveFolder
{
    struct LiveFolder *next;
    const char *path;
    // The locked list of what this program was built from, or -1.
    int list;
};

LiveProcess cuda_live_process = { .lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
                                  .units_lock = PTHREAD_MUTEX_INITIALIZER,
                                  .callback_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP,
                                  .events = -1 };

void cuda_live_set_callback(void (*callback)(void *context), void *context)
{
    pthread_mutex_lock(&cuda_live_process.callback_lock);
    cuda_live_process.callback = callback;
    cuda_live_process.callback_context = context;
    pthread_mutex_unlock(&cuda_live_process.callback_lock);
}

static void *watch_folders(void *unused)
{
    _Alignas(struct inotify_event) char buffer[4096];
    const LiveUnit *awaited = NULL;
    pthread_setname_np(pthread_self(), "cuda_live");
    for (ssize_t size; (size = read(cuda_live_process.events, buffer, sizeof buffer)) > 0;) {
        bool has_offer = false;
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const void *)at;
            has_offer |=
                    event->mask & IN_Q_OVERFLOW || (event->len && strstr(event->name, ".offer"));
            if (event->mask & IN_IGNORED)
                live_say("warning: the build folder is gone, so no more kernels are reloaded");
            at += sizeof *event + event->len;
        }
        if (has_offer)
            awaited = live_consider_offers();
        // No build may be coming for it: make ran in another folder, or the file has left the
        // project.
        struct pollfd events = { cuda_live_process.events, POLLIN, 0 };
        if (awaited && poll(&events, 1, PatienceMilliseconds) == 0)
            live_say("note: no kernels are reloaded until %s has been built", awaited->name);
    }
    return unused;
}

// The program's signals are for its own threads.
static bool start_watching(void)
{
    cuda_live_process.events = inotify_init1(IN_CLOEXEC);
    if (cuda_live_process.events < 0)
        return false;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    errno = pthread_create(&thread, NULL, watch_folders, NULL);
    const bool is_started = errno == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_started && pthread_detach(thread) == 0;
}

// A build removes a list that is not locked, so it gets its name once it is.
static int open_list(const char *folder)
{
    char *early = NULL, *name = NULL;
    if (asprintf(&early, "%s/starting-XXXXXX", folder) < 0)
        return -1;
    const int list = mkostemp(early, O_CLOEXEC);
    const bool is_open = list >= 0 && flock(list, LOCK_EX) == 0
            && asprintf(&name, "%s/running%s", folder, strrchr(early, '-')) > 0
            && rename(early, name) == 0;
    free(early);
    free(name);
    return is_open ? list : -1;
}

static const struct LiveFolder *folder_at(const char *path)
{
    struct LiveFolder *folder = cuda_live_process.folders;
    while (folder && strcmp(folder->path, path) != 0)
        folder = folder->next;
    if (folder)
        return folder;
    folder = live_allocated(malloc(sizeof *folder));
    *folder = (struct LiveFolder){ cuda_live_process.folders, path, open_list(path) };
    cuda_live_process.folders = folder;
    if (folder->list < 0 || (cuda_live_process.events < 0 && !start_watching())
        || inotify_add_watch(cuda_live_process.events, path, IN_MOVED_TO) < 0)
        live_say("warning: no kernels are reloaded, since %s cannot be watched: %m", path);
    return folder;
}

void cuda_live_add(const char *description, const void *code)
{
    LiveUnit *unit = live_allocated(malloc(sizeof *unit));
    *unit = (LiveUnit){ .description = description,
                        .folder = live_value(description, "folder "),
                        .id = live_value(description, "id "),
                        .name = live_value(description, "name "),
                        .stamp = live_value(description, "stamp "),
                        .taken = live_value(description, "code "),
                        .is_part = live_find_line(description, "cuda_live part"),
                        .is_link = live_find_line(description, "cuda_live link"),
                        .code = code };
    pthread_mutex_lock(&cuda_live_process.units_lock);
    const int list = folder_at(unit->folder)->list;
    if (list >= 0 && !unit->is_link)
        dprintf(list, "%s %s\n", unit->id, unit->stamp);
    unit->next = cuda_live_process.units;
    cuda_live_process.units = unit;
    pthread_mutex_unlock(&cuda_live_process.units_lock);
}

bool live_link_holds(const LiveUnit *link, const LiveUnit *part)
{
    char prefix[64];
    snprintf(prefix, sizeof prefix, "holds %s ", part->id);
    return link->is_link && part->is_part && live_find_line(link->description, prefix);
}
