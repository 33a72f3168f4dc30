#include "versions.h"
#include "publisher.h"

#include "base/file.h"
#include "base/path.h"
#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// A program that is started later may have been linked before the last builds, if they failed.
enum { RecentVersions = 4 };

char *version_file(const char *id, const char *stamp, const char *part)
{
    return format("%s/%s/%s/%s", live_folder, id, stamp, part);
}

Words lines_with_key(const char *text, const char *key)
{
    const Words lines = words_lines(text);
    Words values = { 0 };
    for (size_t i = 0; i < lines.count; i++)
        words_add_all(&values, WORDS(after(after(lines.word[i], key), " ")));
    return values;
}

static bool is_locked(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool is_held = flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(file);
    return is_held;
}

Words versions_running(const char *id)
{
    const Words names = os_list(live_folder);
    Words stamps = { 0 };
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(live_folder, names.word[i]);
        if (!starts_with(names.word[i], "running-"))
            continue;
        if (!is_locked(path))
            os_remove(path);
        const Words own = lines_with_key(text_read(path).data, id);
        for (size_t j = 0; j < own.count; j++)
            words_add_once(&stamps, own.word[j]);
    }
    return stamps;
}

static int64_t date_of(const char *id, const char *stamp)
{
    return os_status(version_file(id, stamp, "facts")).modified;
}

void versions_prune(const char *id)
{
    const Words stamps = os_list(path_join(live_folder, id)), running = versions_running(id);
    for (size_t i = 0; i < stamps.count; i++) {
        size_t newer = 0;
        for (size_t j = 0; j < stamps.count; j++)
            newer += date_of(id, stamps.word[j]) > date_of(id, stamps.word[i]);
        if (newer >= RecentVersions && !words_contain(running, stamps.word[i]))
            os_remove(version_file(id, stamps.word[i], ""));
    }
}
