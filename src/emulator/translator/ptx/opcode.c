// Finds an opcode in the table. Modifiers may come in any order, and types in theirs.

#include "opcode.h"

#include <string.h>

const struct type *type_named(const char *name)
{
    const struct type *type = ptx_types;
    while (type->name && strcmp(type->name, name) != 0)
        ++type;
    return type->name ? type : NULL;
}

static bool take_apart(struct opcode *opcode, const struct lexeme *text)
{
    *opcode = (struct opcode){ .vector = 1 };
    for (int at = 0, length = 0; at < text->length; at += length + 1) {
        for (length = 0; at + length < text->length && text->text[at + length] != '.';)
            ++length;
        if (length > LONGEST_WORD || opcode->word_count == MOST_WORDS)
            return false;
        char *word = opcode->words[opcode->word_count];
        memcpy(word, text->text + at, (size_t)length);
        word[length] = '\0';
        const struct type *type = type_named(word);
        if (type && opcode->type_count < MOST_TYPES)
            opcode->types[opcode->type_count++] = type;
        else
            ++opcode->word_count;
        if (length == 2 && word[0] == 'v' && strchr("248", word[1]))
            opcode->vector = word[1] - '0';
    }
    return opcode->word_count
            && (!opcode->type_count || opcode->types[0]->bits * opcode->vector <= 128);
}

// Whether a word is in a list whose words are parted by dots or spaces, before any "/".
static bool is_in(const char *list, const char *word)
{
    const size_t length = strlen(word);
    while (*list && *list != '/') {
        const size_t own = strcspn(list, ". /");
        if (own && own == length && strncmp(list, word, length) == 0)
            return true;
        list += own ? own : 1;
    }
    return false;
}

static bool words_fit(const struct opcode *opcode, const struct form *form)
{
    const size_t length = strlen(opcode->words[0]);
    if (strncmp(form->name, opcode->words[0], length) != 0 || !strchr(".", form->name[length]))
        return false;
    int missing = 0;
    for (const char *at = form->name; *at; ++at)
        missing += *at == '.';
    for (int i = 1; i < opcode->word_count; ++i) {
        if (is_in(form->name + length, opcode->words[i]))
            --missing;
        else if (!is_in(form->modifiers, opcode->words[i]))
            return false;
    }
    return missing == 0;
}

static bool types_fit(const struct opcode *opcode, const struct form *form)
{
    const char *list = form->types;
    for (int i = 0; i < opcode->type_count; ++i) {
        if (!is_in(list, opcode->types[i]->name))
            return false;
        list += strcspn(list, "/");
        list += *list == '/';
    }
    return *list == '\0';
}

static bool operands_fit(int count, const struct form *form)
{
    const int least = (int)strcspn(form->operands, "?");
    const int most = (int)strlen(form->operands) - (form->operands[least] == '?');
    return least <= count && count <= most;
}

const struct form *opcode_read(struct opcode *opcode, const struct lexeme *text, int operand_count)
{
    if (!take_apart(opcode, text))
        return NULL;
    for (const struct form *form = ptx_forms; form->name; ++form) {
        if (words_fit(opcode, form) && types_fit(opcode, form) && operands_fit(operand_count, form))
            return form;
    }
    return NULL;
}

void opcode_write_flags(const struct opcode *opcode, FILE *output)
{
    fputs("(0U", output);
    for (const struct meaning *flag = ptx_flags; flag->name; ++flag) {
        for (int i = 0; i < opcode->word_count; ++i) {
            if (is_in(flag->name, opcode->words[i]))
                fprintf(output, " | " PTX "%s", flag->code);
        }
    }
    fputs(")", output);
}
