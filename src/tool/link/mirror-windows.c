// Links need a privilege on Windows, so the little that a device link reads is copied.
#include "mirror.h"
#include "../base/path.h"
#include "../compile/quoting.h"
#include "../os.h"

#include <stdlib.h>

static void copy_into(const char *file, const char *folder)
{
    os_make_folders(folder);
    os_copy(file, path_join(folder, path_name(file)));
}

Words mirror_toolkit(const Job *job, const char *nvvm)
{
    const char *bin = path_folder(path_folder(nvvm));
    copy_into(path_join(bin, "nvcc.exe"), job_file(job, "bin"));
    copy_into(path_join(bin, "nvcc.profile"), job_file(job, "bin"));
    copy_into(path_join(bin, "crt/link.stub"), job_file(job, "bin/crt"));
    copy_into(nvvm, job_file(job, "nvvm/bin/x64"));
    os_set_variable("PATH", format("%s;%s", replaced(bin, "/", "\\"), getenv("PATH")));
    return WORDS(path_join(os_current_folder(), job_file(job, "bin/nvcc.exe")), "-I",
                 quote_path(path_join(path_folder(bin), "include")));
}
