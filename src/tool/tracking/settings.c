#include "settings.h"
#include "files.h"
#include "manifest.h"

#include <stdlib.h>
#include <string.h>

static const char compiler_variables[] = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH COMPILER_PATH "
                                         "GCC_EXEC_PREFIX CCC_OVERRIDE_OPTIONS CL _CL_ INCLUDE";
static const char nvcc_variables[] = "NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN";
static const char linker_variables[] = "LIBRARY_PATH LD_RUN_PATH LINK _LINK_ LIB";

static const char *setting_line(Hash value, const char *name)
{
    return format("%s %s", hash_text(value), name);
}

static void add_variables(Words *settings, const char *list)
{
    const Words names = words_split(list, " ", NoQuoting);
    for (size_t i = 0; i < names.count; i++)
        words_add(settings, setting_line(hash_of(manifest_variable(names.word[i])), names.word[i]));
}

static Words compiler_names(void)
{
    const Words words =
            words_split(words_join(manifest_values("programs"), " "), BLANKS, CommandQuoting);
    Words names = { 0 };
    for (size_t i = 0; i < words.count; i++) {
        if (!matches(words.word[i], "-* *=*"))
            words_add_once(&names, words.word[i]);
    }
    return names;
}

static Hash hash_of_compiler(const char *name, const char *search_path)
{
    Hash hash = 0;
    const char *program = files_program(name, search_path);
    if (program)
        files_hash_status(&hash, program);
    return hash;
}

static Words tool_settings(void)
{
    Hash toolkit = 0, compilers = 0;
    const Words files = manifest_values("toolkit"), names = compiler_names();
    const char *search_path = manifest_variable("CUDA_SEARCH_PATH");
    for (size_t i = 0; i < files.count; i++)
        files_hash_status(&toolkit, files.word[i]);
    for (size_t i = 0; i < names.count; i++)
        hash_number(&compilers, hash_of_compiler(names.word[i], search_path));
    return WORDS(setting_line(toolkit, "the toolkit"), setting_line(compilers, "the compiler"));
}

static const char *kit_setting(void)
{
    Hash hash = 0;
    const Words parts = manifest_values("part");
    for (size_t i = 0; i < parts.count; i++) {
        const Words files = files_below(parts.word[i]);
        for (size_t j = 0; j < files.count; j++) {
            if (files_status(files.word[j]).is_file)
                files_hash_status(&hash, files.word[j]);
        }
    }
    return setting_line(hash, "qmake-cuda");
}

Words settings_of_rule(const char *rule)
{
    Words settings = tool_settings();
    words_add(&settings, kit_setting());
    add_variables(&settings, equal(rule, "link") ? linker_variables : compiler_variables);
    if (!matches(rule, "c cxx link emulator stub moc generators"))
        add_variables(&settings, nvcc_variables);
    // A live object names the folder that it watches.
    if (manifest_has("live"))
        words_add(&settings, setting_line(hash_of(os_real_path(".")), "the build folder"));
    const char *command = manifest_value(format("command:%s", rule));
    words_add(&settings, setting_line(hash_of(command), "its command"));
    return settings;
}

Words settings_for_cache(void)
{
    Words settings = tool_settings();
    add_variables(&settings, nvcc_variables);
    return settings;
}

// The two paths differ only in "make install", which takes the build's.
void settings_require_same_compilers(void)
{
    const char *of_build = manifest_variable("CUDA_SEARCH_PATH"), *own = getenv("PATH");
    if (!own || equal(of_build, own))
        return;
    const Words names = compiler_names();
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.word[i], *program = files_program(name, of_build);
        if (program && hash_of_compiler(name, own) != hash_of_compiler(name, of_build))
            fail("the build is out of date, and its compiler %s is not the one on this PATH. Run "
                 "make as before, and then make install.",
                 program);
    }
}

// By the date of the inode, since a file that was moved or unpacked keeps an old one of its own.
bool settings_need_qmake(void)
{
    const Words makefile = words_split(manifest_value("makefile"), "", CommandQuoting);
    if (makefile.count == 0)
        return false;
    Words files = words_concat(manifest_values("configuration"), manifest_values("toolkit"));
    const Words parts = manifest_values("part");
    for (size_t i = 0; i < parts.count; i++)
        words_add_all(&files, files_below(parts.word[i]));
    const int64_t written = files_status(makefile.word[0]).changed;
    for (size_t i = 0; i < files.count; i++) {
        if (files_status(files.word[i]).changed > written)
            return true;
    }
    return false;
}
