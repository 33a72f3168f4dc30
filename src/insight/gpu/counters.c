#include "counters.h"
#include "gpu.h"
#include "tools.h"
#include "base/file.h"
#include "base/table.h"
#include "os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The ideal figure is in the column of the same name and " Ideal".
static const struct Cost
{
    const char *column, *title, *unit;
} costs[] = { { "L2 Theoretical Sectors Global", "uncoalesced global access", "sectors" },
              { "L1 Wavefronts Shared", "bank conflicts in shared memory", "wavefronts" } };

// A row of floats that begins inside a sector takes five where four would do, and is no finding.
static const double tolerated_ratio = 1.25;

typedef struct
{
    const struct Cost *cost;
    const char *symbol;
    Place place;
    bool is_exact;
    double actual, ideal;
} Excess;

typedef struct
{
    Excess *item;
    size_t count;
} Excesses;

// ncu quotes every field.
static Words fields_of(const char *line)
{
    Words fields = { 0 };
    for (const char *end; (line = strchr(line, '"')) && (end = strchr(line + 1, '"'));
         line = end + 1)
        words_add(&fields, between(line + 1, end));
    return fields;
}

static const char *field_of(Words header, Words row, const char *column)
{
    for (size_t i = 0; i < header.count && i < row.count; i++) {
        if (equal(header.word[i], column))
            return row.word[i];
    }
    return "";
}

static void add_excess(Excesses *excesses, Excess excess)
{
    for (Excess *it = excesses->item; it < excesses->item + excesses->count; it++) {
        if (it->cost == excess.cost && it->symbol == excess.symbol
            && place_equal(it->place, excess.place)) {
            it->actual += excess.actual;
            it->ideal += excess.ideal;
            return;
        }
    }
    excesses->item = resize(excesses->item, (excesses->count + 1) * sizeof excess);
    excesses->item[excesses->count++] = excess;
}

static void read_instruction(Excesses *excesses, const char *symbol, unsigned long offset,
                             Words header, Words row)
{
    for (const struct Cost *cost = costs; cost < costs + COUNT(costs); cost++) {
        Excess excess = { .cost = cost, .symbol = symbol };
        excess.actual = strtod(replaced(field_of(header, row, cost->column), ",", ""), NULL);
        excess.ideal = strtod(
                replaced(field_of(header, row, format("%s Ideal", cost->column)), ",", ""), NULL);
        if (excess.ideal <= 0 || excess.actual <= tolerated_ratio * excess.ideal)
            continue;
        excess.place = gpu_place_of_instruction(symbol, offset, field_of(header, row, "Source"));
        excess.is_exact = excess.place.file != NULL;
        if (!excess.is_exact)
            excess.place = gpu_place_of_function(symbol);
        add_excess(excesses, excess);
    }
}

// For each kernel, a row with its name, a header, and a row for each instruction. A table may
// come twice.
static Excesses read_tables(const char *text)
{
    Excesses excesses = { 0 };
    Table seen = { 0 };
    Words header = { 0 };
    const char *symbol = NULL;
    unsigned long start = 0;
    const Words lines = words_lines(text);
    for (size_t i = 0; i < lines.count; i++) {
        const Words row = fields_of(lines.word[i]);
        if (row.count < 2)
            continue;
        if (equal(row.word[0], "Kernel Name")) {
            symbol = table_add(&seen, row.word[1]) ? row.word[1] : NULL;
            start = 0;
        } else if (equal(row.word[0], "Address")) {
            header = row;
        } else if (symbol) {
            const unsigned long address = strtoul(row.word[0], NULL, 16);
            start = start ? start : address;
            read_instruction(&excesses, symbol, address - start, header, row);
        }
    }
    return excesses;
}

static void print_excesses(Excesses excesses)
{
    bool lacks_line = false;
    for (const Excess *it = excesses.item; it < excesses.item + excesses.count; it++) {
        say(it->place, "warning",
            format("%s in %s: %.0f %s where %.0f would do (%.1f times)", it->cost->title,
                   name_of(it->symbol), it->actual, it->cost->unit, it->ideal,
                   it->actual / it->ideal));
        lacks_line |= !it->is_exact;
    }
    if (lacks_line)
        printf("Some accesses are on their kernel's line, not their own. %s\n",
               gpu_reason_for_no_line());
    if (excesses.count == 0)
        puts("ncu found no uncoalesced access and no bank conflict.");
}

void counters_report(Words program)
{
    static const char lost[] = "Uncoalesced accesses and bank conflicts were not measured";
    const char *ncu = tool_find("ncu");
    if (!ncu) {
        printf("%s: %s\n", lost, tool_missing("ncu"));
        return;
    }
    puts("Running the program again under ncu, for each kernel's first launch. TOOL=cupti skips "
         "this.");
    const char *report = scratch_file("counters.ncu-rep"), *log = scratch_file("ncu");
    // The counts do not depend on the clocks, which ncu would otherwise lock for the whole GPU.
    const Words command =
            WORDS(ncu, "--clock-control", "none", "--section", "SourceCounters",
                  "--kernel-name-base", "mangled", "--kernel-id", ":::1", "--export", report);
    // A file can be read from its start again. Nobody would see a prompt for other input.
    const char *input = os_status("/dev/stdin").is_file ? "/dev/stdin" : "/dev/null";
    const int status = process_run(words_concat(command, program), (Streams){ input, log, log });
    const char *error = after(strstr(text_read_document(log), "==ERROR== "), "==ERROR== ");
    error = error ? between(error, error + strcspn(error, "\n")) : NULL;
    if (!os_status(report).is_file) {
        printf("%s: ncu: %s\n", lost, error ? error : format("no report, and status %d", status));
        return;
    }
    if (error)
        printf("The counts may be incomplete: ncu: %s\n", error);
    print_excesses(read_tables(
            output_of(WORDS(ncu, "--import", report, "--page", "source", "--csv", "--print-source",
                            "sass", "--print-kernel-base", "mangled"))));
}
