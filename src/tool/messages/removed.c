// Finds the errors that are about a name in removed.def, however each compiler words them.
#include "hints.h"
#include "../base/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
    const char *name, *note;
} Removed;

static const Removed removed_names[] = {
#define REMOVED(name, successor, note) { name, note },
#include "removed.def"
#undef REMOVED
};

static bool is_in_name(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

// What follows the first occurrence of a whole name, or null.
static const char *after_name(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++) {
        if ((at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)]))
            return at + strlen(name);
    }
    return NULL;
}

static bool is_used_as_template(const char *line, const char *name)
{
    while ((line = after_name(line, name))) {
        if (line[strspn(line, BLANKS)] == '<')
            return true;
    }
    return false;
}

// These have names that anything may have, so the source must show a template that is unknown.
// For a base class, g++ does not say which.
static bool is_about_template(const Message *error, const char *text, const char *name)
{
    const char *in_thrust = after(name, "thrust::"), *own_name = in_thrust ? in_thrust : name;
    if (!after_name(text, own_name) && !starts_with(text, "expected template-name"))
        return false;
    if (!matches(replaced(text, " ", "_"),
                 "*not_a_template* *not_name_a* *not_declared* *not_a_member* *no_member* "
                 "no_template* unknown_template* *undefined* *undeclared* expected_template*"))
        return false;
    const char *line = message_source_line(error);
    return is_used_as_template(line, own_name)
            && (!in_thrust || strstr(text, "thrust") || strstr(line, name)
                || file_contains(error->file, "using namespace thrust"));
}

static bool is_about(const Message *error, const Removed *removed)
{
    const char *suggestion = strstr(error->text, "; did you mean");
    const char *text = suggestion ? between(error->text, suggestion) : error->text;
    if (matches(removed->name, "texture surface thrust::*"))
        return error->severity && is_about_template(error, text, removed->name);
    if (strstr(removed->note, "cudaDeviceProp") && !after_name(text, "cudaDeviceProp"))
        return false;
    return after_name(text, removed->name);
}

// A linker's message is in no fixed form, and seldom has a line.
static bool is_error(const Message *message)
{
    return message->severity ? ends_with(message->severity, "error")
                             : hints_says_undefined(message->text);
}

void hints_for_removed_names(Messages *messages, const char *file)
{
    bool is_noted[COUNT(removed_names)] = { false };
    for (size_t i = 0, count = messages->count; i < count; i++) {
        const Message error = messages->item[i];
        if (!is_error(&error))
            continue;
        for (size_t row = 0; row < COUNT(removed_names); row++) {
            if (is_noted[row] || !is_about(&error, &removed_names[row]))
                continue;
            is_noted[row] = true;
            const char *text = format("%s %s", removed_names[row].name, removed_names[row].note);
            if (error.severity) {
                messages_insert(messages, messages->count,
                                (Message){ error.file, error.line, error.column, "note", text });
            } else {
                messages_add(messages, file, "note", text);
            }
        }
    }
}
