// Reads nvcc's options as nvcc does. Those with no meaning on a CPU are passed over.

#include "nvcc.h"

#include "allocate.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FILE = 16 };

enum action {
    SKIP_VALUE,
    MACROS,
    PATHS,
    COMPILER,
    STANDARD,
    FILES,
    ARCHITECTURE,
    STREAM,
    FMAD,
    FTZ,
    RDC,
    // These take no value.
    FLAG,
    FAST_MATH,
    SEPARABLE
};

static const struct option
{
    const char *names;
    enum action action;
    const char *flag;
} options[] = {
    { "-D --define-macro", MACROS, "-D" },
    { "-U --undefine-macro", MACROS, "-U" },
    { "-I --include-path", PATHS, "-I" },
    { "-isystem --system-include", PATHS, "-isystem" },
    { "-include --pre-include", PATHS, "--include=" },
    { "-Xcompiler --compiler-options", COMPILER, NULL },
    { "-std --std", STANDARD, NULL },
    { "-optf --options-file", FILES, NULL },
    { "-arch --gpu-architecture -gencode --generate-code", ARCHITECTURE, NULL },
    { "-default-stream --default-stream", STREAM, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1" },
    { "-fmad --fmad", FMAD, NULL },
    { "-ftz --ftz", FTZ, NULL },
    { "-rdc --relocatable-device-code", RDC, NULL },
    { "-X* --*-options -Werror --Werror -ccbin --compiler-bindir", SKIP_VALUE, NULL },
    { "-use_fast_math --use_fast_math", FAST_MATH, NULL },
    { "-dc --device-c -dlto --dlink-time-opt -lto --lto", SEPARABLE, NULL },
    { "-extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda", FLAG,
      "-D__CUDACC_EXTENDED_LAMBDA__" },
    { "-expt-relaxed-constexpr --expt-relaxed-constexpr", FLAG, "-D__CUDACC_RELAXED_CONSTEXPR__" },
    { "-G --device-debug", FLAG, "-D__CUDACC_DEBUG__" },
    { "-ewp --extensible-whole-program", FLAG, "-D__CUDACC_EWP__" },
    { "-w --disable-warnings", FLAG, "-w" },
    { "-noeh --no-exceptions", FLAG, "-fno-exceptions" },
};

static const char blanks[] = " \t\r\n";

static void read_words(struct nvcc *nvcc, const struct words *line, int depth);

static void read_file(struct nvcc *nvcc, const char *path, int depth)
{
    FILE *file = fopen(path, "r");
    if (!file)
        err(EXIT_FAILURE, "cannot read the options file %s", path);
    if (depth == DEEPEST_FILE)
        errx(EXIT_FAILURE, "the options file %s names itself", path);
    char *text = NULL;
    size_t size = 0;
    if (getdelim(&text, &size, '\0', file) > 0) {
        const size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        struct words words = words_split(text + mark, blanks, QUOTING_FILE);
        read_words(nvcc, &words, depth + 1);
        free(words.items);
    }
    free(text);
    fclose(file);
    words_add(&nvcc->files, path);
}

// As in sm_86, or arch=compute_90a,code=sm_90a.
static void note_architecture(struct nvcc *nvcc, const char *value)
{
    const int number = 10 * (int)strtol(value + strcspn(value, "0123456789"), NULL, 10);
    if (number && (!nvcc->architecture || number < nvcc->architecture))
        nvcc->architecture = number;
}

// nvcc hands all but macros to a shell.
static void take_item(struct nvcc *nvcc, const struct option *option, const char *item, int depth)
{
    if (option->action == MACROS) {
        words_add(&nvcc->flags, word_joined(option->flag, item));
        return;
    }
    struct words words = option->action == COMPILER ? words_split(item, blanks, QUOTING_SHELL)
                                                    : words_split(item, "", QUOTING_FILE);
    for (size_t i = 0; i < words.count; ++i) {
        if (option->action == FILES)
            read_file(nvcc, words.items[i], depth);
        else
            words_add(&nvcc->flags, word_joined(option->flag ? option->flag : "", words.items[i]));
    }
    free(words.items);
}

static void take(struct nvcc *nvcc, const struct option *option, const char *value, int depth)
{
    switch (option->action) {
    case MACROS:
    case PATHS:
    case COMPILER:
    case FILES: {
        struct words items = words_split(value, ",", QUOTING_LIST);
        for (size_t i = 0; i < items.count; ++i)
            take_item(nvcc, option, items.items[i], depth);
        free(items.items);
        break;
    }
    case STANDARD:
        // As nvcc does with g++, it keeps the GNU dialect.
        if (word_matches(value, "c++*"))
            words_add(&nvcc->flags, word_joined("-std=gnu", value + 1));
        break;
    case ARCHITECTURE:
        note_architecture(nvcc, value);
        break;
    case STREAM:
    case FLAG:
        if (option->action == FLAG || strcmp(value, "per-thread") == 0)
            words_add(&nvcc->flags, option->flag);
        break;
    case FMAD:
        nvcc->fmad = value;
        break;
    case FTZ:
        nvcc->ftz = value;
        break;
    case RDC:
    case SEPARABLE:
        nvcc->rdc = option->action == RDC ? value : "true";
        break;
    case FAST_MATH:
        nvcc->is_fast_math = true;
        break;
    case SKIP_VALUE:
        break;
    }
}

static const struct option *find_option(const char *name)
{
    for (size_t i = 0; i < sizeof options / sizeof *options; ++i) {
        if (word_matches(name, options[i].names))
            return &options[i];
    }
    return NULL;
}

static void read_words(struct nvcc *nvcc, const struct words *line, int depth)
{
    for (size_t i = 0; i < line->count; ++i) {
        const char *word = line->items[i];
        const size_t length = word_matches(word, "-[DUI]*") ? 2 : strcspn(word, "=");
        char *name = allocated(strndup(word, length));
        const struct option *option = find_option(name);
        free(name);
        if (!option)
            continue;
        const char *value = word + length + (word[length] == '=');
        if (!word[length] && option->action < FLAG) {
            if (++i == line->count)
                errx(EXIT_FAILURE, "nvcc's option %s needs a value", word);
            value = line->items[i];
        }
        take(nvcc, option, value, depth);
    }
}

static void read_variable(struct nvcc *nvcc, const char *name)
{
    const char *text = getenv(name);
    struct words words = words_split(text ? text : "", blanks, QUOTING_NONE);
    read_words(nvcc, &words, 0);
    free(words.items);
}

void nvcc_read(struct nvcc *nvcc, const struct words *line)
{
    read_variable(nvcc, "NVCC_PREPEND_FLAGS");
    read_words(nvcc, line, 0);
    read_variable(nvcc, "NVCC_APPEND_FLAGS");
}
