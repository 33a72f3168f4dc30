/* Rewrites the messages of nvcc and its tools into cl's form. Qt Creator's MSVC parser takes an
 * error or a warning only with a code of letters and four digits:
 *
 *   k.cu(3): warning #177-D: text      C:\app\k.cu(3): warning NVCC0000: text [-diag-suppress 177]
 *   ptxas error   : text               C:\app\k.cu(1): error NVCC0000: ptxas: text
 */
#ifndef DIAGNOSTICS_H
#define DIAGNOSTICS_H

#include "text.h"

#define DIGITS "0123456789"

struct rewriter
{
    struct text output;
    const char *source; /* Gets the blame where a tool names no file. */
    const char *current; /* The file of the last message: frames in that file do not repeat it. */
};

/* Returns cl's word for the severity at *text, and moves past it. Returns null if there is none. */
static const char *take_severity(const char **text)
{
    static const char error[] = "error NVCC0000";
    static const char warning[] = "warning NVCC0000";
    static const char *const words[][2] = {
        { "error", error },          { "Error", error },
        { "fatal", error },          { "catastrophic error", error },
        { "internal error", error }, { "warning", warning },
        { "Warning", warning },      { "remark", "note" },
        { "note", "note" },
    };
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        const char *rest = after(*text, words[i][0]);
        if (rest && (*rest == ':' || after(rest, " #") || rest[strspn(rest, " ")] == ':')) {
            *text = rest;
            return words[i][1];
        }
    }
    return NULL;
}

/* The path is made absolute: Qt Creator takes any name that starts with "cl" for the compiler's. */
static void add_heading(struct rewriter *rewriter, const char *file, const char *line,
                        const char *severity)
{
    char *path = _fullpath(NULL, file, 0);
    text_add(&rewriter->output, path ? path : file);
    free(path);
    text_add(&rewriter->output, "(");
    text_add_bytes(&rewriter->output, line, strspn(line, DIGITS));
    text_add(&rewriter->output, "): ");
    text_add(&rewriter->output, severity);
    text_add(&rewriter->output, ": ");
}

/* FILE(LINE): SEVERITY [#NUMBER[-D]]: TEXT, which cicc starts with the severity once more. */
static int rewrite_located(struct rewriter *rewriter, char *line)
{
    const char *file = line;
    file = take_severity(&file) && after(file, ": ") ? file + 2 : line;
    for (char *open = strpbrk(line, "(\""); open && *open == '('; open = strpbrk(open + 1, "(\"")) {
        const char *rest = after(open + 1 + strspn(open + 1, DIGITS), "): ");
        if (!rest)
            continue;
        /* CUDA 12.0 and older put the place of a frame on a line of its own. */
        if (strcmp(rest, "here") == 0) {
            *open = '\0';
            add_heading(rewriter, *file ? file : rewriter->current, open + 1, "note");
            text_add(&rewriter->output, rest);
            return 1;
        }
        const char *severity = take_severity(&rest);
        const char *message = severity ? strchr(rest, ':') : NULL;
        if (!message)
            return 0;
        *open = '\0';
        add_heading(rewriter, file, open + 1, severity);
        text_add(&rewriter->output, message + 1 + strspn(message + 1, " "));
        if (strcmp(severity, "note") == 0)
            return 1;
        rewriter->current = file;
        if (after(rest, " #") && message[-1] == 'D') {
            text_add(&rewriter->output, " [-diag-suppress ");
            text_add_bytes(&rewriter->output, rest + 2, strspn(rest + 2, DIGITS));
            text_add(&rewriter->output, "]");
        }
        return 1;
    }
    return 0;
}

/* [detected during] instantiation of "..." at line LINE [of FILE] */
static int rewrite_frame(struct rewriter *rewriter, const char *line)
{
    const char *quote = strrchr(line, '"');
    const char *at = quote && after(line, "          ") ? strstr(quote, " at line ") : NULL;
    if (!at || strstr(quote, "(declared at line "))
        return 0;
    const char *number = after(at, " at line ");
    const char *file = after(number + strspn(number, DIGITS), " of ");
    add_heading(rewriter, file ? file : rewriter->current, number, "note");
    line += strspn(line, " ");
    text_add_bytes(&rewriter->output, line, (size_t)(at - line));
    return 1;
}

/* TOOL [FILE.ptx, line LINE;] SEVERITY : TEXT */
static int rewrite_unlocated(struct rewriter *rewriter, const char *line)
{
    static const char *const origins[] = {
        "nvcc", "ptxas", "nvlink", "fatbinary", "Command-line", "At end of source:",
    };
    for (size_t i = 0; i < sizeof origins / sizeof *origins; i++) {
        const char *rest = after(line, origins[i]);
        if (!rest || *rest++ != ' ')
            continue;
        const char *ptx_line = strstr(rest, ".ptx, line ");
        if (ptx_line && strstr(ptx_line, "; "))
            rest = strstr(ptx_line, "; ") + 2;
        const char *severity = take_severity(&rest);
        const char *message = severity ? strchr(rest, ':') : NULL;
        if (!message)
            return 0;
        add_heading(rewriter, rewriter->source, "1", severity);
        text_add_bytes(&rewriter->output, line, strcspn(origins[i], ":"));
        text_add(&rewriter->output, message);
        return 1;
    }
    return 0;
}

/* Cuts up the given text, and returns the rewritten one. */
static struct text rewrite_diagnostics(char *text, const char *source)
{
    struct rewriter rewriter = { .source = source, .current = source };
    for (char *line; (line = next_line(&text));) {
        const int rewritten = *line == ' '
                ? rewrite_frame(&rewriter, line)
                : rewrite_unlocated(&rewriter, line) || rewrite_located(&rewriter, line);
        text_add(&rewriter.output, rewritten ? "" : line);
        text_add(&rewriter.output, "\n");
    }
    return rewriter.output;
}

#endif
