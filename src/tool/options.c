#include "options.h"
#include "os.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum { DeepestOptionsFile = 16 };

typedef enum { TakesSwitch, TakesValue, TakesList, TakesPaths, TakesFlags } ValueKind;

static const struct OptionRow
{
    const char *name, *long_name;
    ValueKind kind;
    OptionRole role;
    const char *host_flag;
} option_rows[] = {
#define OPTION(name, long_name, kind, role, host_flag, clang_flags) \
  { name, long_name, Takes##kind, role##Role, host_flag },
#include "nvcc-options.def"
#undef OPTION
};

static const struct OptionRow *row_named(const char *name)
{
    for (size_t i = 0; *name && i < COUNT(option_rows); i++) {
        if (equal(name, option_rows[i].name) || equal(name, option_rows[i].long_name))
            return &option_rows[i];
    }
    return NULL;
}

// Gives null for a value that is in the next word.
static const struct OptionRow *row_of_word(const char *word, const char **value)
{
    const char *end = word + strcspn(word, "=");
    const struct OptionRow *row = row_named(between(word, end));
    *value = *end ? end + 1 : NULL;
    if (row || !(matches(word, "-D* -U* -I*") || (strlen(word) > 2 && strchr(DIGITS, word[2]))))
        return row;
    row = row_named(between(word, word + 2));
    *value = word + 2;
    return row && row->kind != TakesSwitch ? row : NULL;
}

static const struct OptionRow *row_for_value(const struct OptionRow *general, const char *value)
{
    const char *whole = format("%s=%s", general->name, value);
    for (const struct OptionRow *row = option_rows; row < general; row++) {
        if (matches(whole, row->name))
            return row;
    }
    return general;
}

// nvcc hands all but macros to a shell.
static Words items_of(ValueKind kind, const char *value)
{
    if (kind == TakesSwitch || kind == TakesValue)
        return WORDS(value);
#ifdef _WIN32
    if (kind == TakesPaths)
        value = replaced(value, "\\", "/");
#endif
    const Words pieces = words_split(value, ",", ListQuoting);
    if (kind == TakesList)
        return pieces;
    Words items = { 0 };
    for (size_t i = 0; i < pieces.count; i++) {
        words_add_all(&items,
                      kind == TakesFlags ? words_split(pieces.word[i], BLANKS, CommandQuoting)
                                         : words_split(pieces.word[i], "", FileQuoting));
    }
    return items;
}

static void read_option_words(Options *options, Words words, int depth);

static void read_options_file(Options *options, const char *path, int depth)
{
    if (!os_status(path).is_file)
        fail("cannot read the options file %s", path);
    if (depth == DeepestOptionsFile)
        fail("the options file %s names itself", path);
    words_add_once(&options->files, path);
    read_option_words(options, words_split(text_read_document(path), BLANKS, FileQuoting),
                      depth + 1);
}

static void act_on_option(Options *options, const struct OptionRow *row, const char *value,
                          int depth)
{
    const char *flag = row_for_value(row, value)->host_flag;
    const Words items = items_of(row->kind, value);
    for (size_t i = 0; i < items.count; i++) {
        if (equal(row->name, "-optf"))
            read_options_file(options, items.word[i], depth);
        else if (*flag)
            words_add(&options->host_flags, replaced(flag, "%", items.word[i]));
    }
}

static void read_option_words(Options *options, Words words, int depth)
{
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.word[i], *value;
        const struct OptionRow *row = row_of_word(word, &value);
        Option option = { word, "", PlainRole, WORDS(word), depth > 0 };
        if (row && !value && row->kind != TakesSwitch) {
            if (++i == words.count)
                fail("nvcc's option %s needs a value", word);
            words_add(&option.words, value = words.word[i]);
        }
        if (row)
            option = (Option){ row->name, value ? value : "", row->role, option.words, depth > 0 };
        options->option = resize(options->option, (options->count + 1) * sizeof option);
        options->option[options->count++] = option;
        if (row)
            act_on_option(options, row, option.value, depth);
    }
}

Options options_read(Words words)
{
    Options options = { 0 };
    read_option_words(&options, words_split(getenv("NVCC_PREPEND_FLAGS"), BLANKS, NoQuoting), 0);
    read_option_words(&options, words, 0);
    read_option_words(&options, words_split(getenv("NVCC_APPEND_FLAGS"), BLANKS, NoQuoting), 0);
    return options;
}

const char *options_value(const Options *options, const char *name)
{
    for (size_t i = options->count; i-- > 0;) {
        if (equal(options->option[i].name, name))
            return options->option[i].value;
    }
    return NULL;
}

const Option *options_with_role(const Options *options, OptionRole role)
{
    for (size_t i = 0; i < options->count; i++) {
        if (options->option[i].role == role)
            return &options->option[i];
    }
    return NULL;
}
