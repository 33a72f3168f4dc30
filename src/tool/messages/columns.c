// Finds the column of a message of nvcc's. Its caret points into preprocessed text, with other
// spaces and no comments or macros, so the tokens there are matched with those of the source's
// line. Where they leave a doubt, the column stays 1.
#include "messages.h"

#include <ctype.h>
#include <string.h>

typedef struct
{
    Words text;
    // In characters, from 0.
    size_t *column;
} LineTokens;

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80);
}

static size_t characters_between(const char *start, const char *end)
{
    size_t count = 0;
    for (; start < end; start++)
        count += (*start & 0xc0) != 0x80;
    return count;
}

static const char *end_of_token(const char *at)
{
    const char first = *at++;
    if (first == '"' || first == '\'') {
        while (*at && *at != first)
            at += 1 + (*at == '\\' && at[1]);
        return at + (*at != '\0');
    }
    while (is_in_word(first) && (is_in_word(*at) || (*at == '\'' && isdigit((unsigned char)first))))
        at++;
    return at;
}

// Leaves out CUDA's qualifiers, which nvcc shows as attributes or not at all.
static LineTokens tokens_of_line(const char *line)
{
    LineTokens tokens = { .column = resize(NULL, (strlen(line) + 1) * sizeof(size_t)) };
    const char *close = strstr(line, "*/"), *open = strstr(line, "/*");
    const char *at = close && (!open || open > close) ? close + 2 : line, *counted = line;
    size_t column = 0;
    for (int depth = -1; *(at += strspn(at, BLANKS)) && !starts_with(at, "//");) {
        if (starts_with(at, "/*")) {
            at = strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : "";
            continue;
        }
        column += characters_between(counted, at);
        counted = at;
        at = end_of_token(at);
        const char *token = between(counted, at);
        if (depth >= 0) {
            depth += (*token == '(') - (*token == ')');
            depth -= depth == 0;
        } else if (matches(token, "__attribute__ __declspec __launch_bounds__")) {
            depth = 0;
        } else if (!matches(token,
                            "__global__ __device__ __host__ __shared__ __constant__ __managed__")) {
            tokens.column[tokens.text.count] = column;
            words_add(&tokens.text, token);
        }
    }
    return tokens;
}

// Where a run of tokens is in a line, if it is there exactly once. Otherwise the line's length.
static size_t only_place_of(Words line, const char *const *run, size_t length)
{
    size_t found = line.count, times = 0;
    for (size_t i = 0; i + length <= line.count; i++) {
        size_t same = 0;
        while (same < length && equal(line.word[i + same], run[same]))
            same++;
        found = same == length ? i : found;
        times += same == length;
    }
    return times == 1 ? found : line.count;
}

// Whether the tokens from the first are a name, with or without arguments, that reaches the end.
static bool is_one_macro(Words line, size_t first, size_t end)
{
    if (first >= line.count || !is_in_word(*line.word[first])
        || isdigit((unsigned char)*line.word[first]))
        return false;
    size_t next = first + 1;
    for (int depth = 0;
         next < line.count && (depth > 0 || (next == first + 1 && *line.word[next] == '(')); next++)
        depth += (*line.word[next] == '(') - (*line.word[next] == ')');
    return next >= end;
}

// The source's token for one that nvcc shows, or the number of the source's tokens.
static size_t token_in_source(Words shown, size_t index, Words source)
{
    const size_t most = shown.count < source.count ? shown.count : source.count;
    size_t head = 0, tail = 0;
    while (head < most && equal(shown.word[head], source.word[head]))
        head++;
    while (head + tail < most
           && equal(shown.word[shown.count - 1 - tail], source.word[source.count - 1 - tail]))
        tail++;
    if (index < head)
        return index;
    if (index >= shown.count - tail)
        return source.count - (shown.count - index);

    // Between macros, a name can tell by itself, and anything else needs its neighbours.
    const bool is_name =
            is_in_word(*shown.word[index]) && !isdigit((unsigned char)*shown.word[index]);
    for (size_t length = is_name ? 1 : 3; length <= 5; length++) {
        for (size_t before = 0; before < length && before <= index; before++) {
            const char *const *run = shown.word + index - before;
            if (index - before + length <= shown.count
                && only_place_of(shown, run, length) < shown.count
                && only_place_of(source, run, length) < source.count)
                return only_place_of(source, run, length) + before;
        }
    }
    if (!is_one_macro(source, head, source.count - tail))
        return source.count;
    // A macro may use its argument twice. What is not among the arguments is the macro's own.
    const Words call = { source.word + head, source.count - tail - head };
    const size_t argument = only_place_of(call, shown.word + index, 1);
    return is_name && argument < call.count ? head + argument : head;
}

static size_t column_of_caret(const char *excerpt, size_t caret, const char *line)
{
    const LineTokens shown = tokens_of_line(excerpt), source = tokens_of_line(line);
    for (size_t i = 0; i < shown.text.count && shown.column[i] <= caret; i++) {
        const char *token = shown.text.word[i];
        const size_t inside = caret - shown.column[i];
        // The caret for a missing token may stand just after the line's last.
        if (inside
            >= characters_between(token, token + strlen(token)) + (i + 1 == shown.text.count))
            continue;
        const size_t index = token_in_source(shown.text, i, source.text);
        if (index < source.text.count)
            return 1 + source.column[index] + (equal(token, source.text.word[index]) ? inside : 0);
    }
    return 1;
}

// The host compiler's messages have their columns, and a bar before the caret.
void messages_find_columns(Messages *messages)
{
    Message *message = NULL;
    for (Message *it = messages->item; it < messages->item + messages->count; it++) {
        const size_t indent = strspn(it->text, " \t");
        if (it->severity || !*it->text) {
            message = it->severity && (!it->column || equal(it->column, "1")) ? it : NULL;
        } else if (message && it - 1 > message && indent >= 2
                   && matches(it->text + indent, "^ ^\r")) {
            message->column = format(
                    "%u",
                    (unsigned)column_of_caret(it[-1].text, indent, message_source_line(message)));
            message = NULL;
        }
    }
}
