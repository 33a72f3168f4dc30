// The mirror is made of links.
#include "mirror.h"
#include "../base/path.h"
#include "../os.h"

static void link_entries(const char *from, const char *to)
{
    const Words names = os_list(from);
    os_make_folders(to);
    for (size_t i = 0; i < names.count; i++) {
        if (!os_status(path_join(to, names.word[i])).is_folder)
            os_make_link(path_join(from, names.word[i]), path_join(to, names.word[i]));
    }
}

Words mirror_toolkit(const Job *job, const char *nvvm)
{
    const char *root = path_folder(path_folder(nvvm));
    const char *mirror = path_join(os_current_folder(), job_file(job, "toolkit"));
    os_make_folders(path_join(mirror, "nvvm/lib64"));
    os_make_link(nvvm, path_join(mirror, "nvvm/lib64/libnvvm.so"));
    link_entries(path_join(root, "nvvm"), path_join(mirror, "nvvm"));
    link_entries(path_join(root, "bin"), path_join(mirror, "bin"));
    link_entries(root, mirror);
    return WORDS(path_join(mirror, "bin/nvcc"));
}
