// Links the device code of a project's objects and static libraries into one object.
//
// The linker words are those of the final link. nvcc refuses most of them, and defines a library
// twice when it is named twice. So it gets just the archives that have device code, once, by path.
#include "libraries.h"
#include "mirror.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../commands.h"
#include "../compile/nvcc.h"
#include "../live/live.h"
#include "../messages/hints.h"
#include "../os.h"

#include <stdlib.h>
#include <string.h>

// nvlink passes over an archive that lacks an architecture, and the kernels then fail at run time.
// It does speak up about a plain object, so it is asked about the archive's members.
static Words missing_architectures(const Job *job, Words link, const char *archive)
{
    static const char complaint[] = "SM Arch ('";
    Text printed = { 0 };
    // They can be too many for a command line.
    const char *members = job_file(job, "list");
    text_write(members,
               text_of(words_join(libraries_extract_device_code(archive, job->scratch), "\n")));
    job_run(job, words_concat(link, WORDS("--options-file", members)), &printed);
    Words missing = { 0 };
    const Words lines = words_lines(text_string(printed));
    for (size_t i = 0; i < lines.count; i++) {
        const char *name = after(strstr(lines.word[i], complaint), complaint);
        if (name && strstr(name, ".tmp/member"))
            words_add_once(&missing, between(name, name + strcspn(name, "'")));
    }
    return missing;
}

static bool has_all_architectures(const Job *job, Words link, const char *archive)
{
    if (matches(path_name(archive), "libcudadevrt.a cudadevrt.lib libcufft_static.a"))
        return true;
    const Words missing = missing_architectures(job, link, archive);
    if (missing.count == 0)
        return true;
    Messages messages = { 0 };
    messages_add(&messages, job->source, "error",
                 format("%s has no device code for %s. Build the library and this project with "
                        "the same CUDA_ARCH.",
                        archive, words_join(missing, " ")));
    messages_print(messages);
    return false;
}

// No host code names the tables of cuda_live, and nvlink would drop them.
static int link_live_code(const Job *job, Words link, Words archives, Text *printed)
{
    Words offer = words_concat(live_command("offer-link", job), WORDS(job->source, job->part));
    for (size_t i = 0; i < link.count; i++) {
        if (ends_with(link.word[i], ".o"))
            words_add(&offer, link.word[i]);
    }
    const Words options = WORDS("-Xnvlink=--ignore-host-info",
                                format("-Xcompiler=-include,%s", live_description_header(job)));
    const int status = job_run(job, words_concat(words_concat(link, options), archives), printed);
    return status == 0 ? job_run(job, words_concat(offer, archives), printed) : status;
}

int device_link_command(Words arguments)
{
    const char *nvvm = optional_value(&arguments, "--nvvm");
    const char *project = required_word(&arguments);
    const Job *job = job_begin("dlink", project, required_word(&arguments));
    const LinkFiles files = libraries_find(words_take_until(&arguments, "--"));
    const char *nvcc = required_word(&arguments);
    const Options options = options_read(arguments);

    Words link = words_concat(nvvm ? mirror_toolkit(job, nvvm) : WORDS(nvcc), arguments);
    words_add_all(&link, nvcc_repeatable_options(job, &options));
    words_add_all(&link, WORDS("-o", job->part));
    Words archives = { 0 };
    for (size_t i = 0; i < files.archives.count; i++) {
        const char *archive = os_real_path(files.archives.word[i]);
        if (!file_contains(archive, "__nv_relfatbin"))
            continue;
        if (!has_all_architectures(job, link, archive))
            return EXIT_FAILURE;
        words_add(&archives, archive);
    }

    Text printed = { 0 };
    const int status = live_is_on() ? link_live_code(job, link, archives, &printed)
                                    : job_run(job, words_concat(link, archives), &printed);
    Messages messages = messages_of_nvcc(printed, project, job->scratch);
    if (status != 0)
        hints_for_device_link(&messages, printed, words_concat(files.archives, files.shared));
    messages_print(messages);
    if (status == 0) {
        job_finish(job,
                   &(Inputs){ .texts = options.files,
                              .binaries = files.archives,
                              .folders = files.folders,
                              .names = files.names });
    }
    return status;
}
