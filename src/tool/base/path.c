#include "path.h"
#include "words.h"

#include <ctype.h>
#include <string.h>

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1]))
        name--;
    return name;
}

const char *path_folder(const char *path)
{
    const char *name = path_name(path);
    return name == path ? "." : between(path, name == path + 1 ? name : name - 1);
}

const char *path_suffix(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

bool path_is_absolute(const char *path)
{
#ifdef _WIN32
    if (*path && path[1] == ':')
        return true;
#endif
    return strspn(path, PATH_SEPARATORS) > 0;
}

static char *normalize_path(const char *path, bool resolves_parents)
{
    char *result = resize(NULL, strlen(path) + 2), *to = result;
    const size_t leading = strspn(path, PATH_SEPARATORS);
    if (leading > 0)
        *to++ = '/';
#ifdef _WIN32
    // A network share.
    if (leading > 1)
        *to++ = '/';
#endif
    char *const root = to;
    size_t folders = 0;
    for (size_t length; *(path += strspn(path, PATH_SEPARATORS)); path += length) {
        length = strcspn(path, PATH_SEPARATORS);
        const bool is_parent = length == 2 && starts_with(path, "..");
        if (is_parent && resolves_parents && folders > 0) {
            folders--;
            while (to > root && *--to != '/') { }
        } else if (length > 1 || *path != '.') {
            folders += !is_parent;
            if (to > root)
                *to++ = '/';
            to = (char *)memcpy(to, path, length) + length;
        }
    }
    if (to == result)
        *to++ = '.';
    *to = '\0';
    return result;
}

char *path_tidy(const char *path)
{
    return normalize_path(path, false);
}

char *path_clean(const char *path)
{
    return normalize_path(path, true);
}

const char *path_key(const char *path)
{
#ifdef _WIN32
    char *key = text_of(path).data;
    for (char *at = key; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    path = key;
#endif
    return path;
}

static const char *after_folder(const char *path, const char *folder)
{
#ifdef _WIN32
    return _strnicmp(path, folder, strlen(folder)) == 0 ? path + strlen(folder) : NULL;
#else
    return after(path, folder);
#endif
}

const char *path_below(const char *path, const char *folder)
{
    if (equal(folder, "."))
        return path_is_absolute(path) ? NULL : path;
    const char *rest = after_folder(path, folder);
    return equal(folder, "/") ? rest : after(rest, "/");
}

char *path_join(const char *folder, const char *name)
{
    Text path = { 0 };
    if (!equal(folder, ".") && !path_is_absolute(name)) {
        text_add(&path, folder);
        text_add(&path, ends_with(folder, "/") ? "" : "/");
    }
    text_add(&path, name);
    return path.data;
}
