// Usage: gcov_notes SAMPLE.gcno HOST.gcno DEVICE.gcno >JOINED.gcno
//
// Joins the notes that clang wrote for the two passes, in the format of GCC 11, into one file for
// the GCC that wrote the sample. Since GCC 12, lengths count bytes and strings are not padded.

#include <err.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TAG_FUNCTION = 0x01000000, TAG_LINES = 0x01450000, PASSES = 2 };

static bool counts_bytes;

static uint32_t take_word(FILE *input)
{
    uint32_t word = 0;
    return fread(&word, sizeof word, 1, input) == 1 ? word : 0;
}

static uint32_t put_word(uint32_t word, FILE *output)
{
    fwrite(&word, sizeof word, 1, output);
    return word;
}

static char *take_string(FILE *input)
{
    const size_t size = take_word(input) * sizeof(uint32_t);
    char *string = calloc(size + 1, 1);
    if (!string || fread(string, 1, size, input) != size)
        errx(EXIT_FAILURE, "clang's notes for gcov are cut short");
    return string;
}

// Frees the string, and returns whether it had any text.
static bool put_string(char *string, FILE *output)
{
    const uint32_t length = (uint32_t)strlen(string);
    const uint32_t size = !length ? 0 : counts_bytes ? length + 1 : (length + 4) / 4 * 4;
    put_word(counts_bytes ? size : size / 4, output);
    for (uint32_t i = 0; i < size; ++i)
        fputc(i < length ? string[i] : 0, output);
    free(string);
    return length;
}

static void copy_words(uint32_t count, FILE *input, FILE *output)
{
    while (count--)
        put_word(take_word(input), output);
}

static void copy_contents(uint32_t tag, uint32_t pass, FILE *input, FILE *output)
{
    const uint32_t words = take_word(input);
    if (tag == TAG_FUNCTION) {
        put_word(2 * take_word(input) + pass, output);
        copy_words(2, input, output); // checksums
        put_string(take_string(input), output);
        copy_words(1, input, output); // whether it is artificial
        put_string(take_string(input), output);
        copy_words(4, input, output); // where it starts and ends
    } else if (tag == TAG_LINES) {
        copy_words(1, input, output); // the block
        // A line of 0 is followed by a file's name, and the last name is empty.
        while (put_word(take_word(input), output) || put_string(take_string(input), output)) { }
    } else {
        copy_words(words, input, output);
    }
}

static void copy_records(uint32_t tag, uint32_t pass, FILE *input)
{
    for (; tag; tag = take_word(input)) {
        char *contents = NULL;
        size_t size = 0;
        FILE *record = open_memstream(&contents, &size);
        if (!record)
            err(EXIT_FAILURE, "cannot convert the notes");
        copy_contents(tag, pass, input, record);
        fclose(record);
        put_word(tag, stdout);
        put_word((uint32_t)(counts_bytes ? size : size / 4), stdout);
        fwrite(contents, 1, size, stdout);
        free(contents);
    }
}

static FILE *open_notes(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        err(EXIT_FAILURE, "cannot read %s", path);
    return file;
}

int main(int argc, char **argv)
{
    if (argc != 2 + PASSES)
        errx(EXIT_FAILURE, "usage: %s SAMPLE.gcno HOST.gcno DEVICE.gcno", argv[0]);
    FILE *sample = open_notes(argv[1]);
    copy_words(1, sample, stdout);
    counts_bytes = put_word(take_word(sample), stdout) >> 16 >= ('B' << 8 | '2');

    FILE *passes[PASSES];
    uint32_t first_tags[PASSES];
    uint32_t stamp = 0;
    for (int i = 0; i < PASSES; ++i) {
        passes[i] = open_notes(argv[2 + i]);
        fseek(passes[i], 2 * sizeof(uint32_t), SEEK_SET);
        const uint32_t own_stamp = take_word(passes[i]);
        free(take_string(passes[i]));
        take_word(passes[i]);
        first_tags[i] = take_word(passes[i]);
        // A pass with no functions has no counters either.
        stamp += first_tags[i] ? own_stamp : 0;
    }
    put_word(stamp, stdout);
    if (counts_bytes)
        put_word(stamp, stdout);
    char *folder = get_current_dir_name();
    if (!folder)
        err(EXIT_FAILURE, "cannot name the build folder");
    put_string(folder, stdout);
    put_word(0, stdout); // blocks that never ran are not marked
    for (uint32_t i = 0; i < PASSES; ++i)
        copy_records(first_tags[i], i, passes[i]);
    if (ferror(stdout) || fclose(stdout) != 0)
        err(EXIT_FAILURE, "cannot write the notes");
    return EXIT_SUCCESS;
}
