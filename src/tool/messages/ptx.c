#include "ptx.h"
#include "../base/file.h"
#include "../base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// .file NUMBER "PATH", or from clang .file NUMBER "FOLDER" "PATH". The strings are C's.
static void read_file_directive(Ptx *ptx, const char *rest)
{
    char *at;
    const size_t number = strtoul(rest, &at, 10);
    const char *path = NULL;
    while ((at = strchr(at, '"'))) {
        Text piece = text_of("");
        for (at++; *at && *at != '"';) {
            char byte = *at++;
            if (byte == '\\' && strspn(at, "01234567") >= 3) {
                byte = (char)strtoul(between(at, at + 3), NULL, 8);
                at += 3;
            } else if (byte == '\\' && *at) {
                byte = *at++;
            }
            text_append(&piece, &byte, 1);
        }
        at += *at != '\0';
        path = path && !path_is_absolute(piece.data) ? path_join(path, piece.data) : piece.data;
    }
    while (ptx->files.count <= number)
        words_add(&ptx->files, "");
    ptx->files.word[number] = path ? path : "";
}

const char *ptx_place(const Ptx *ptx, const char *numbers, unsigned *line)
{
    char *rest;
    const size_t file = strtoul(numbers, &rest, 10);
    *line = (unsigned)strtoul(rest, NULL, 10);
    return *line && file < ptx->files.count && *ptx->files.word[file] ? ptx->files.word[file]
                                                                      : NULL;
}

// ".entry NAME(" or ".func (RESULT) NAME(", after words such as .visible.
static const char *declared_symbol(const char *line)
{
    const char *at = after(strstr(line, ".entry "), ".entry ");
    if (*line != '.' || (!at && !(at = after(strstr(line, ".func "), ".func "))))
        return NULL;
    at += strspn(at, BLANKS);
    if (*at == '(')
        at += strcspn(at, ")");
    at += strspn(at, BLANKS ")");
    return between(at, at + strcspn(at, BLANKS "(;"));
}

// Whether a line has the function's name before a parenthesis.
static bool has_name_of(const char *line, const char *symbol)
{
    for (const char *end = line; (end = strchr(end, '(')); end++) {
        const char *start = end;
        while (start > line && (isalnum((unsigned char)start[-1]) || start[-1] == '_'))
            start--;
        const char *name = between(start, end);
        if (*name
            && (equal(name, symbol) || strstr(symbol, format("%d%s", (int)(end - start), name))))
            return true;
    }
    return false;
}

// clang gives the line of the body's opening brace.
static void move_to_name(PtxFunction *function)
{
    const Words source = words_lines(text_read_document(function->file));
    for (unsigned line = function->line; line > 0 && line <= source.count; line--) {
        if (line < function->line && strpbrk(source.word[line - 1], ";}"))
            return;
        if (has_name_of(source.word[line - 1], function->symbol)) {
            function->line = line;
            return;
        }
    }
}

// A function's first .loc is its declaration.
static void add_function(Ptx *ptx, PtxFunction function)
{
    for (size_t i = 0; !function.file && i < function.text.count; i++) {
        const char *line = function.text.word[i] + strspn(function.text.word[i], BLANKS);
        if (starts_with(line, ".loc\t") || starts_with(line, ".loc "))
            function.file = ptx_place(ptx, after(line, ".loc"), &function.line);
    }
    if (function.file && ptx->lines.count > 1 && strstr(ptx->lines.word[1], "LLVM NVPTX"))
        move_to_name(&function);
    ptx->function = resize(ptx->function, (ptx->count + 1) * sizeof function);
    ptx->function[ptx->count++] = function;
}

Ptx ptx_read(const char *path)
{
    Ptx ptx = { .lines = words_lines(text_read_document(path)) };
    for (size_t i = 0; i < ptx.lines.count; i++) {
        const char *rest = after(ptx.lines.word[i] + strspn(ptx.lines.word[i], BLANKS), ".file");
        if (rest)
            read_file_directive(&ptx, rest);
    }
    // A function lasts up to the next. One that has no body is only a prototype.
    PtxFunction function = { 0 };
    for (size_t i = 0; i <= ptx.lines.count; i++) {
        const char *line = i < ptx.lines.count ? ptx.lines.word[i] : ".entry ";
        const char *symbol = declared_symbol(line);
        if (symbol && function.symbol && words_contain(function.text, "{"))
            add_function(&ptx, function);
        if (symbol)
            function =
                    (PtxFunction){ .symbol = symbol, .is_kernel = strstr(line, ".entry ") != NULL };
        words_add(&function.text, line);
    }
    return ptx;
}

// nvcc puts a hash of the source into the names of what is static or in an unnamed namespace, and
// numbers the copies that it makes of a function.
const char *symbol_stable(const char *symbol)
{
    char *rest;
    if (starts_with(symbol, "__nv_static_")) {
        const size_t length = strtoul(after(symbol, "__nv_static_"), &rest, 10) + 2;
        symbol = length < strlen(rest) ? rest + length : symbol;
    }
    Text stable = text_of("");
    for (const char *at = symbol; *at && *at != '$';) {
        const size_t length = strchr(DIGITS, *at) ? strtoul(at, &rest, 10) : 0;
        if (length && length <= strlen(rest) && matches(rest, "_GLOBAL__N_* _INTERNAL_*")) {
            text_add(&stable, "12_GLOBAL__N_1");
            at = rest + length;
        } else {
            text_append(&stable, at++, 1);
        }
    }
    return stable.data;
}
