#include "file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Text text_read(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return text_of("");
    Text text = { 0 };
    setvbuf(file, NULL, _IONBF, 0);
    for (size_t room = 1 << 14;; room *= 4) {
        text.data = resize(text.data, room + 1);
        text.size += fread(text.data + text.size, 1, room - text.size, file);
        if (text.size < room)
            break;
    }
    if (ferror(file))
        die("read", path);
    fclose(file);
    text.data = resize(text.data, text.size + 1);
    text.data[text.size] = '\0';
    return text;
}

const char *text_read_document(const char *path)
{
    const char *text = text_read(path).data, *rest = after(text, "\xef\xbb\xbf");
    return rest ? rest : text;
}

void text_write(const char *path, Text text)
{
    FILE *file = fopen(path, "wb");
    if (!file || (text.size > 0 && fwrite(text.data, text.size, 1, file) != 1) || fclose(file) != 0)
        die("write", path);
}

bool file_contains(const char *path, const char *part)
{
    enum { Piece = 1 << 20 };
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    const size_t overlap = strlen(part);
    Text text = { resize(NULL, Piece + overlap), 0 };
    bool found = false;
    for (size_t size; !found && (size = fread(text.data + text.size, 1, Piece, file)) > 0;) {
        text.size += size;
        found = text_contains(text, part);
        if (text.size > overlap) {
            memmove(text.data, text.data + text.size - overlap, overlap);
            text.size = overlap;
        }
    }
    fclose(file);
    free(text.data);
    return found;
}
