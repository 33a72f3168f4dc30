#include "usage.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>

// Reads the number that stands before a phrase, as in "used 1 barriers".
static void read_figure(const char *line, const char *phrase, unsigned *figure)
{
    const char *end = strstr(line, phrase), *start = end;
    while (start && start > line && strchr(DIGITS, start[-1]))
        start--;
    if (start != end)
        *figure = (unsigned)strtoul(start, NULL, 10);
}

Table usage_read(const char *text)
{
    static const char heading[] = "Function properties for ";
    Table table = { 0 };
    Usage *usage = NULL;
    const Words lines = words_lines(text);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.word[i], *symbol = after(strstr(line, heading), heading);
        if (symbol) {
            symbol += *symbol == '\'';
            usage = resize(NULL, sizeof *usage);
            *usage = (Usage){ 0 };
            table_set(&table, between(symbol, symbol + strcspn(symbol, "' ")), usage);
        } else if (usage && !strstr(line, "warning")) {
            read_figure(line, " registers", &usage->resources.registers);
            read_figure(line, " barriers", &usage->resources.barriers);
            read_figure(line, " bytes smem", &usage->resources.shared_bytes);
            read_figure(line, " bytes stack frame", &usage->stack_bytes);
            read_figure(line, " bytes cumulative stack size", &usage->stack_bytes);
            read_figure(line, " stack,", &usage->stack_bytes);
            read_figure(line, " bytes spill stores", &usage->spill_stores);
            read_figure(line, " bytes spill loads", &usage->spill_loads);
        }
    }
    return table;
}
