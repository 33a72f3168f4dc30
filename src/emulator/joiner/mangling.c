#include "mangling.h"

#include "allocate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): cxxabi.h declares it for C++ alone
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

static const char digits[] = "0123456789";

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_operator(const char *name, const char *end)
{
    const size_t length = strlen("operator");
    return (size_t)(end - name) >= length && starts_with(end - length, "operator")
            && (end - length == name || *(end - length - 1) == ':');
}

// "void space::Box<int>::fill<2>(int)" becomes "space::Box::fill". A destructor loses its tilde.
static void reduce(char *name)
{
    static const char anonymous[] = "(anonymous namespace)::";
    char *end = name;
    int depth = 0;
    for (const char *at = name; *at; ++at) {
        const bool is_in_word = isalnum((unsigned char)*at) || *at == '_';
        if (starts_with(at, anonymous))
            at += strlen(anonymous) - 1;
        else if (!depth && (*at == '(' || (!is_in_word && is_operator(name, end))))
            break;
        else if (strchr("<[", *at))
            ++depth;
        else if (strchr(">]", *at))
            --depth;
        else if (!depth && *at == ' ')
            end = name;
        else if (!depth && *at != '~')
            *end++ = *at;
    }
    *end = '\0';
}

char *mangling_plain_name(const char *symbol)
{
    int status = 0;
    // These begin what belongs to a function: its statics, its local classes, and guards.
    const bool is_local = starts_with(symbol, "_ZZ") || starts_with(symbol, "_ZG");
    char *name = starts_with(symbol, "_Z") && !is_local
            ? __cxa_demangle(symbol, NULL, NULL, &status)
            : NULL;
    if (!name)
        return allocated(strdup(symbol));
    reduce(name);
    return name;
}

// clang writes the third as "3$_2". g++ writes "UlvE1_", where the translator's number is enough.
char *mangling_common_name(const char *symbol)
{
    char *name = allocated(strdup(symbol));
    char *end = name;
    bool is_in_lambda = false;
    const bool is_numbered = strstr(symbol, "15extended_lambda");
    for (const char *at = symbol; *at;) {
        const size_t count = strspn(at + 1, digits);
        is_in_lambda |= is_numbered && starts_with(at, "Ul");
        if (isdigit((unsigned char)*at) && starts_with(at + 1, "$_")) {
            *end++ = '$';
            at += 1 + strnlen(at + 1, (size_t)(*at - '0'));
        } else if (is_in_lambda && *at == 'E' && at[1 + count] == '_') {
            *end++ = *at;
            at += 1 + count;
        } else {
            *end++ = *at++;
        }
    }
    *end = '\0';
    return name;
}

bool mangling_is_kernel_entry(const char *symbol)
{
    return starts_with(symbol, "_ZN5cuemu11device_codeI");
}

bool mangling_is_shared_footprint(const char *symbol)
{
    return starts_with(symbol, "_ZN5cuemu16shared_footprintI");
}
