#include "fatbin.h"
#include "sections.h"
#include "../base/file.h"

#include <stdlib.h>
#include <string.h>

// A wrapper has the bytes in an asm statement, and declares them as an array of 64-bit words.
static Text without_bytes(const char *path, size_t *size)
{
    static const char array[] = "extern const unsigned long long fatbinData[";
    const Text source = text_read(path);
    Text rest = source, wrapper = { 0 };
    *size = 0;
    for (char *line; (line = text_take_line(&rest));) {
        if (starts_with(line, "\".quad ") || starts_with(line, "\".xword "))
            continue;
        if (starts_with(line, array)) {
            char *end;
            *size = 8 * strtoull(line + strlen(array), &end, 10);
            memmove(line + strlen(array), end, strlen(end) + 1);
        }
        text_append(&wrapper, line, strlen(line));
        text_append(&wrapper, "\n", 1);
    }
    free(source.data);
    return wrapper;
}

bool fatbin_empty_wrapper(Fatbin *fatbin, const Plan *plan)
{
    static const char section[] = "\".section ";
    const char *path = words_suffix(plan_stage(plan, EmptyFatbin)->command, "--embedded-fatbin=");
    if (!path)
        return false;
    if (fatbin->section)
        return true;
    size_t size;
    fatbin->wrapper = without_bytes(path, &size);
    if (size == 0 || !text_contains(fatbin->wrapper, section))
        return false;
    const char *name = strstr(fatbin->wrapper.data, section) + strlen(section);
    fatbin->section = format("%.*s", (int)strcspn(name, ","), name);
    text_write(path,
               text_of(format("%s%s", fatbin->wrapper.data, text_string(plan->host_epilogue))));
    return true;
}

bool fatbin_read(Fatbin *fatbin, const Plan *plan)
{
    const Words command = plan_stage(plan, Fatbinary)->command;
    if (!words_suffix(command, "--create="))
        return false;
    fatbin->bytes = text_read(words_suffix(command, "--create="));
    elf_pad_to_word(&fatbin->bytes);
    size_t size;
    const Text wrapper = without_bytes(words_suffix(command, "--embedded-fatbin="), &size);
    const bool fits = size == fatbin->bytes.size && text_equal(wrapper, fatbin->wrapper);
    free(wrapper.data);
    return fits;
}
