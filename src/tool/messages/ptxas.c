#include "ptxas.h"
#include "ptx.h"
#include "../os.h"

#include <stdlib.h>
#include <string.h>

// "ptxas SEVERITY : TEXT", or "ptxas FILE, line NUMBER; SEVERITY : TEXT".
typedef struct
{
    const char *severity, *text;
    size_t ptx_line;
} PtxasMessage;

static PtxasMessage read_ptxas_message(const char *line)
{
    PtxasMessage message = { 0 };
    const char *rest = after(line, "ptxas ");
    if (rest && !starts_with(rest, "warning ") && !starts_with(rest, "error ")
        && strstr(rest, ", line ")) {
        char *end;
        message.ptx_line = strtoul(after(strstr(rest, ", line "), ", line "), &end, 10);
        rest = after(end, "; ");
    }
    if (rest && (starts_with(rest, "warning ") || starts_with(rest, "error "))) {
        message.severity = *rest == 'w' ? "Warning" : "Error";
        message.text = after(strchr(rest, ':'), ": ");
    }
    return message;
}

bool ptxas_names_code(Text printed)
{
    const Words lines = words_lines(text_string(printed));
    for (size_t i = 0; i < lines.count; i++) {
        const PtxasMessage message = read_ptxas_message(lines.word[i]);
        if (message.text
            && (message.ptx_line || matches(message.text, "*ntry* *unction* *ernel* *_Z*")))
            return true;
    }
    return false;
}

// A name that is not mangled could be any word of the text, so it needs quotes or a lead-in.
static const PtxFunction *function_in_message(const Ptx *ptx, PtxasMessage *message)
{
    const Words words = words_split(message->text, " ,.", NoQuoting);
    for (size_t i = 1; i < words.count; i++) {
        const char *word = replaced(words.word[i], "'", "");
        if (*words.word[i] != '\'' && *word != '_'
            && !matches(words.word[i - 1], "entry function kernel"))
            continue;
        const char *stable = symbol_stable(word);
        for (const PtxFunction *it = ptx->function; it < ptx->function + ptx->count; it++) {
            if (it->file && equal(symbol_stable(it->symbol), stable)) {
                message->text = replaced(message->text, word, stable);
                return it;
            }
        }
    }
    return NULL;
}

// The second run has the same messages in the same order, on the lines of its own PTX. The first
// has them again for each further architecture.
static size_t line_in_second_run(Words second, Words earlier, const char *text)
{
    size_t *found = resize(NULL, (second.count + 1) * sizeof *found), count = 0, turn = 0;
    for (size_t i = 0; i < second.count; i++) {
        const PtxasMessage message = read_ptxas_message(second.word[i]);
        if (message.ptx_line && message.text && equal(message.text, text))
            found[count++] = message.ptx_line;
    }
    for (size_t i = 0; i < earlier.count; i++)
        turn += equal(earlier.word[i], text);
    return count > 0 ? found[turn % count] : 0;
}

// An instruction's place is in the last .loc before it, inside its function.
static const char *place_of_ptx_line(const Ptx *ptx, size_t number, unsigned *line)
{
    for (size_t i = number <= ptx->lines.count ? number : 0;
         i-- > 0 && *ptx->lines.word[i] != '.';) {
        const char *text = ptx->lines.word[i] + strspn(ptx->lines.word[i], BLANKS);
        if (starts_with(text, ".loc\t"))
            return ptx_place(ptx, after(text, ".loc"), line);
    }
    return NULL;
}

Text ptxas_place_messages(const Job *job, Text printed, Words compile, Words assemble)
{
    const char *path = job_file(job, "lines.ptx");
    Text said = { 0 };
    if (job_run(job, words_concat(compile, WORDS("-o", path)), &said) != 0)
        return printed;
    if (assemble.count > 0 && text_contains(printed, ", line "))
        job_run(job, words_concat(assemble, WORDS(path, "-o", job_file(job, "lines.cubin"))),
                &said);
    const Ptx ptx = ptx_read(path);
    const Words lines = words_lines(printed.data), second = words_lines(text_string(said));
    Words earlier = { 0 };
    Text placed = { 0 };
    for (size_t i = 0; i < lines.count; i++) {
        PtxasMessage message = read_ptxas_message(lines.word[i]);
        const char *file = NULL;
        unsigned line = 0;
        if (message.text && message.ptx_line) {
            file = place_of_ptx_line(&ptx, line_in_second_run(second, earlier, message.text),
                                     &line);
            words_add(&earlier, message.text);
        }
        const PtxFunction *function =
                message.text && !file ? function_in_message(&ptx, &message) : NULL;
        if (function) {
            file = function->file;
            line = function->line;
        }
        // The other messages have the source's name as it was given.
        if (file && equal(os_real_path(file), os_real_path(job->source)))
            file = job->source;
        text_add(
                &placed,
                file ? format("%s(%u): %s: ptxas: %s\n", file, line, message.severity, message.text)
                     : format("%s\n", lines.word[i]));
    }
    return placed;
}
