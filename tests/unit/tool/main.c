#include "support.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

Words list(const char *text)
{
    return words_split(text, "|", NoQuoting);
}

void write_file(const char *path, const char *text)
{
    os_make_folders(path_folder(path));
    text_write(path, text_of(text));
}

void set_date(const char *path, long seconds)
{
    const struct timespec times[] = { { seconds, 0 }, { seconds, 0 } };
    assert_int_equal(utimensat(AT_FDCWD, path, times, 0), 0);
}

void use_manifest(const char *lines)
{
    write_file("state/manifest", format("%s\nend\n", lines));
    manifest_load("state/manifest");
}

static int enter_empty_folder(void **state)
{
    (void)state;
    static unsigned count;
    const char *folder = format("%s/%u", process_scratch(), ++count);
    os_make_folders(folder);
    if (chdir(folder) != 0)
        return 1;
    use_manifest("");
    return 0;
}

int main(void)
{
    const char *const variables[] = { "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",
                                      "LIBRARY_PATH",       "CPATH",
                                      "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH" };
    EACH (name, variables)
        unsetenv(*name);
    const struct CMUnitTest tests[] = {
#define X(name) cmocka_unit_test_setup(name, enter_empty_folder),
#include "tests.def"
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
