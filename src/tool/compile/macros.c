#include "macros.h"
#include "../base/table.h"
#include "../base/words.h"

#include <string.h>

typedef struct
{
    // Null once it is undefined.
    const char *definition;
    bool is_of_system, is_predefined, changes_later;
} Macro;

typedef struct
{
    Table by_name;
    Words names;
} Macros;

// Null unless the line defines or undefines one.
static Macro *macro_in(Macros *macros, const char *line)
{
    const char *name = after(line, "#define ") ? after(line, "#define ") : after(line, "#undef ");
    if (!name)
        return NULL;
    Macro *macro = (Macro *)table_find(&macros->by_name, name, strcspn(name, " ("));
    if (!macro) {
        macro = memset(resize(NULL, sizeof *macro), 0, sizeof *macro);
        words_add(&macros->names, between(name, name + strcspn(name, " (")));
        table_set(&macros->by_name, macros->names.word[macros->names.count - 1], macro);
    }
    return macro;
}

static void follow_directives(Macros *macros, Text text)
{
    const char *marker = "";
    for (const char *line; (line = text_take_line(&text));) {
        Macro *macro = *line == '#' ? macro_in(macros, line) : NULL;
        marker = starts_with(line, "# ") ? line : marker;
        if (!macro)
            continue;
        macro->definition = starts_with(line, "#define") ? line : NULL;
        macro->is_predefined = strstr(marker, " \"<");
        if (macro->definition)
            macro->is_of_system = strrchr(marker, '"') && strchr(strrchr(marker, '"'), '3');
    }
}

Text macros_at(Text before, Text after, Text final)
{
    Macros macros = { 0 };
    follow_directives(&macros, before);
    for (const char *line; (line = text_take_line(&after));) {
        Macro *macro = macro_in(&macros, line);
        if (macro)
            macro->changes_later = true;
    }
    Table last = { 0 };
    for (const char *line; (line = text_take_line(&final));) {
        if (macro_in(&macros, line))
            table_set(&last, between(line + 8, line + 8 + strcspn(line + 8, " (")), line);
    }

    // What a system header's macro expands to raises no warnings.
    Text of_system = text_of("# 1 \"macros\" 3\n"), others = text_of("# 1 \"macros\"\n");
    for (size_t i = 0; i < macros.names.count; i++) {
        const char *name = macros.names.word[i];
        const Macro *macro = table_get(&macros.by_name, name);
        const char *definition = macro->changes_later ? macro->definition : table_get(&last, name);
        if (macro->is_predefined
            && equal(definition ? definition : "", macro->definition ? macro->definition : ""))
            continue;
        text_add(&of_system, format("#undef %s\n", name));
        if (definition)
            text_add(macro->is_of_system ? &of_system : &others, format("%s\n", definition));
    }
    text_append(&of_system, others.data, others.size);
    return of_system;
}
