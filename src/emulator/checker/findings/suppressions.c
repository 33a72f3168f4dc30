// CUDA_SANITIZER_SUPPRESS, from the environment and from projects: kinds of findings, and lines.

#include "findings.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[FINDING_KINDS] = {
    [FINDING_OUT_OF_BOUNDS] = "out-of-bounds",
    [FINDING_USE_AFTER_FREE] = "use-after-free",
    [FINDING_SHARED_RACE] = "shared-race",
    [FINDING_GLOBAL_RACE] = "global-race",
    [FINDING_STREAM_RACE] = "stream-race",
    [FINDING_UNINITIALISED_SHARED] = "uninitialised-shared",
    [FINDING_UNINITIALISED_GLOBAL] = "uninitialised-global",
    [FINDING_DIVERGENCE] = "divergence",
    [FINDING_HOST_ADDRESS] = "host-address",
    [FINDING_DEVICE_ADDRESS] = "device-address",
    [FINDING_BAD_COPY] = "bad-copy",
    [FINDING_EARLY_USE] = "early-use",
};

struct line
{
    struct cuemu_site site;
    const struct line *next;
};

static atomic_uint kinds;
static const struct line *_Atomic lines;

const char *suppressions_name(enum finding kind)
{
    return names[kind];
}

bool suppressions_have_kind(enum finding kind)
{
    return kinds >> kind & 1;
}

static bool ends_path(const char *path, const char *end)
{
    const size_t length = strlen(path);
    const char *tail = length < strlen(end) ? NULL : path + length - strlen(end);
    return tail && strcmp(tail, end) == 0 && (tail == path || *end == '/' || tail[-1] == '/');
}

bool suppressions_have_line(struct cuemu_site site)
{
    const struct line *it = site.file ? lines : NULL;
    while (it && !(it->site.line == site.line && ends_path(site.file, it->site.file)))
        it = it->next;
    return it;
}

static _Noreturn void refuse(const char *entry)
{
    fprintf(stderr,
            "cuda_emulation: error: '%s' in CUDA_SANITIZER_SUPPRESS is not FILE:LINE, nor one of:",
            entry);
    for (unsigned kind = 0; kind < FINDING_KINDS; ++kind)
        fprintf(stderr, " %s", names[kind]);
    fputc('\n', stderr);
    _Exit(EXIT_FAILURE);
}

static void add(const char *entry)
{
    for (unsigned kind = 0; kind < FINDING_KINDS; ++kind) {
        if (strcmp(entry, names[kind]) == 0) {
            kinds |= 1U << kind;
            return;
        }
    }
    const char *colon = strrchr(entry, ':');
    char *end = NULL;
    const int number = colon && colon != entry ? (int)strtol(colon + 1, &end, 10) : 0;
    if (number <= 0 || *end)
        refuse(entry);
    struct line *added = cuemu_allocated(malloc(sizeof *added));
    *added = (struct line){ { cuemu_allocated(strndup(entry, (size_t)(colon - entry))), number },
                            lines };
    lines = added;
}

void cuemu_checker_suppress(const char *list)
{
    char *copy = cuemu_allocated(strdup(list));
    char *rest = copy;
    for (const char *entry = NULL; (entry = strsep(&rest, ", \t\r\n"));) {
        if (*entry)
            add(entry);
    }
    free(copy);
}

__attribute__((constructor)) static void read_environment(void)
{
    const char *list = getenv("CUDA_SANITIZER_SUPPRESS");
    if (list)
        cuemu_checker_suppress(list);
}
