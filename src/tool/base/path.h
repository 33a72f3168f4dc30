// Paths as text. Nothing here looks at the disk.
#ifndef TOOL_PATH_H
#define TOOL_PATH_H

#include <stdbool.h>

#ifdef _WIN32
#  define PATH_SEPARATORS "/\\"
#  define PATH_LIST_SEPARATOR ";"
#else
#  define PATH_SEPARATORS "/"
#  define PATH_LIST_SEPARATOR ":"
#endif

// What follows the last separator.
const char *path_name(const char *path);
// What precedes it, or ".".
const char *path_folder(const char *path);
// What follows the name's last dot, or "".
const char *path_suffix(const char *path);
bool path_is_absolute(const char *path);
// With forward slashes, and without "." and doubled separators. It names the same file.
char *path_tidy(const char *path);
// Also takes out each "folder/..", which names another file if that folder is a link.
char *path_clean(const char *path);
// Equal for two spellings of a name: Windows ignores the case of letters.
const char *path_key(const char *path);
// The rest of a path that lies below the folder, or null. Both are tidy.
const char *path_below(const char *path, const char *folder);
char *path_join(const char *folder, const char *name);

#endif
