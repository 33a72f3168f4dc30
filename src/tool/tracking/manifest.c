#include "manifest.h"
#include "../base/file.h"
#include "../base/path.h"

#include <string.h>

static const char *manifest_path;
static Words manifest_lines;

void manifest_load(const char *path)
{
    manifest_path = path;
    manifest_lines = words_lines(text_read_document(path));
    for (size_t i = 0; i < manifest_lines.count; i++)
        manifest_lines.word[i] += strspn(manifest_lines.word[i], " ");
    if (!manifest_has("end"))
        fail("%s is missing or cut short. Run make again, which writes it.", path);
}

Words manifest_values(const char *key)
{
    Words values = { 0 };
    for (size_t i = 0; i < manifest_lines.count; i++) {
        const char *rest = after(manifest_lines.word[i], key);
        if (rest && (*rest == ' ' || !*rest))
            words_add(&values, rest + (*rest == ' '));
    }
    return values;
}

bool manifest_has(const char *key)
{
    return manifest_values(key).count > 0;
}

const char *manifest_value(const char *key)
{
    const Words values = manifest_values(key);
    return values.count > 0 ? values.word[values.count - 1] : "";
}

// GNU make escapes a space with a backslash, and nmake quotes the name.
static const char *read_make_name(const char *from, char *to)
{
    for (bool is_quoted = false; *from && (is_quoted || (*from != ' ' && *from != '\t')); from++) {
#ifdef _WIN32
        if (*from == '"') {
            is_quoted = !is_quoted;
            continue;
        }
#else
        from += *from == '\\' && from[1] && strchr(" \t:#", from[1]);
#endif
        *to++ = *from;
    }
    *to = '\0';
    return from;
}

Words manifest_names(const char *key)
{
    const char *text = words_join(manifest_values(key), " ");
    char *name = resize(NULL, strlen(text) + 1);
    Words names = { 0 };
    for (; *(text += strspn(text, " \t")); name += strlen(name) + 1) {
        text = read_make_name(text, name);
        words_add(&names, name);
    }
    return names;
}

const char *manifest_variable(const char *name)
{
    const Words variables = manifest_values("variable");
    for (size_t i = 0; i < variables.count; i++) {
        const char *value = after(after(variables.word[i], name), "=");
        if (value)
            return value;
    }
    return "";
}

char *manifest_neighbour(const char *name)
{
    return path_join(path_folder(manifest_path), name);
}

char *manifest_sibling(const char *suffix)
{
    return format("%s%s", between(manifest_path, path_suffix(manifest_path)), suffix);
}
