#include "os.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

FileStatus os_status(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileStatus){ 0 };
    return (FileStatus){ S_ISREG(status.st_mode), S_ISDIR(status.st_mode), (uint64_t)status.st_size,
                         nanoseconds(status.st_mtim), nanoseconds(status.st_ctim) };
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Words os_list(const char *folder)
{
    Words names = { 0 };
    DIR *listing = opendir(folder);
    if (!listing)
        return names;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!equal(entry->d_name, ".") && !equal(entry->d_name, ".."))
            words_add(&names, text_of(entry->d_name).data);
    }
    closedir(listing);
    if (names.count > 0)
        qsort((void *)names.word, names.count, sizeof *names.word, compare_strings);
    return names;
}

const char *os_real_path(const char *path)
{
    const char *real = realpath(path, NULL);
    return real ? real : path;
}

const char *os_current_folder(void)
{
    const char *folder = get_current_dir_name();
    if (!folder)
        die("find", "the current folder");
    return folder;
}

void os_make_folders(const char *folder)
{
    if (os_status(folder).is_folder)
        return;
    if (!equal(path_folder(folder), folder))
        os_make_folders(path_folder(folder));
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        die("make the folder", folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void os_remove(const char *path)
{
    nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

void os_rename(const char *from, const char *to)
{
    if (rename(from, to) != 0)
        die("write", to);
}

void os_copy(const char *from, const char *to)
{
    const int input = open(from, O_RDONLY | O_CLOEXEC);
    if (input < 0)
        die("read", from);
    // A program that has the old file loaded keeps it.
    unlink(to);
    const int output = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0755);
    ssize_t copied = output < 0 ? -1 : 1;
    while (copied > 0)
        copied = sendfile(output, input, NULL, 1 << 30);
    if (copied < 0 || fchmod(output, 0755) != 0 || close(output) != 0)
        die("write", to);
    close(input);
}

// Reading is enough for a lock, so a file that "sudo make install" left does no harm. A file system
// that has no locks still builds.
void os_lock(const char *path)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 && (file = open(path, O_RDONLY | O_CLOEXEC)) < 0)
        die("write", path);
    flock(file, LOCK_EX);
}

void os_set_variable(const char *name, const char *value)
{
    if ((value ? setenv(name, value, 1) : unsetenv(name)) != 0)
        die("set", name);
}

bool os_errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

// The lock is on the terminal, pipe or file itself, so only jobs that share it wait for each other.
void os_print_in_one_piece(Text text)
{
    if (text.size == 0)
        return;
    struct flock lock = { .l_type = F_WRLCK };
    fcntl(STDERR_FILENO, F_SETLKW, &lock);
    fwrite(text.data, text.size, 1, stderr);
    lock.l_type = F_UNLCK;
    fcntl(STDERR_FILENO, F_SETLK, &lock);
}

void os_make_link(const char *target, const char *link)
{
    unlink(link);
    if (symlink(target, link) != 0)
        die("make the link", link);
}
