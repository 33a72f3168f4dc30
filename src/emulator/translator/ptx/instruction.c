// Writes one instruction from its form in the table. Registers hold bits: each operand is read as
// its type, and the result is turned back into bits.

#include "opcode.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPERANDS = 8 };

struct instruction
{
    struct program *program;
    FILE *output;
    struct opcode opcode;
    const struct form *form;
    bool is_atomic;
    // By their numbers in the form's code. One that is left out is empty.
    struct span operands[MOST_OPERANDS + 1];
    char letters[MOST_OPERANDS + 1];
};

static const struct type *type_of(const struct instruction *it, char letter)
{
    static const char positions[] = "tsrq";
    const struct type *first = it->opcode.types[0];
    if (letter == 'u' || letter == 'p')
        return type_named(letter == 'u' ? "u32" : "pred");
    if (letter == 'w')
        return type_named((char[]){ first->name[0], first->bits == 16 ? '3' : '6',
                                    first->bits == 16 ? '2' : '4', '\0' });
    const char *position = letter ? strchr(positions, letter) : NULL;
    return position ? it->opcode.types[position - positions] : NULL;
}

// 0f and 0d come before the bits of a float and of a double.
static void write_number(const struct instruction *it, int lexeme, bool is_negated, int bits)
{
    const struct lexeme *number = &it->program->lexemes[lexeme];
    const int base = number->length > 2 && number->text[0] == '0' ? tolower(number->text[1]) : 0;
    uint64_t value = strtoull(number->text + (base && strchr("bfd", base) ? 2 : 0), NULL,
                              base == 'b'                          ? 2
                                      : base == 'f' || base == 'd' ? 16
                                                                   : 0);
    double real = 0;
    float single = 0;
    if (base == 'd') {
        memcpy(&real, &value, sizeof real);
    } else if (base == 'f') {
        memcpy(&single, &(uint32_t){ (uint32_t)value }, sizeof single);
        real = single;
    } else if (base != 'x' && (int)strcspn(number->text, ".eE") < number->length) {
        real = strtod(number->text, NULL);
    } else {
        fprintf(it->output, "%s" PTX "s64(%lluULL)", is_negated ? "-" : "",
                (unsigned long long)value);
        return;
    }
    if (bits == 64) {
        memcpy(&value, &real, sizeof real);
    } else if (base != 'f') {
        uint32_t word = 0;
        memcpy(&word, &(float){ (float)real }, sizeof word);
        value = word;
    }
    value ^= (uint64_t)is_negated << (bits == 64 ? 63 : 31);
    fprintf(it->output, "%lluULL", (unsigned long long)value);
}

// A register, a number, or an expression of them, whose operators are those of C++.
static void write_scalar(const struct instruction *it, struct span span, int bits)
{
    struct program *program = it->program;
    fputs(span.first < span.end ? "(" : "(0U", it->output);
    for (int i = span.first; i < span.end; ++i) {
        const struct lexeme *lexeme = &program->lexemes[i];
        if (i == span.first && lexeme_is(program, i, "-") && lexeme[1].kind == LEXEME_NUMBER)
            write_number(it, ++i, true, bits);
        else if (lexeme->kind == LEXEME_NUMBER)
            write_number(it, i, false, bits);
        else if (lexeme->kind == LEXEME_OTHER && strchr("+-*/%<>=!~&|^()", lexeme->text[0]))
            putc(lexeme->text[0], it->output);
        else
            symbols_write(program, i);
    }
    fputs(")", it->output);
}

// The elements of {a, b} or of d|p. Anything else is a list of one.
struct list
{
    struct span rest;
    const char *separator;
    int count, bits;
};

static struct span take_element(const struct program *program, struct list *list)
{
    const struct span element = { list->rest.first,
                                  lexeme_find(program, list->rest, list->separator) };
    list->rest.first = element.end + 1;
    return element;
}

static struct list list_of(const struct instruction *it, int number)
{
    const struct span operand = it->operands[number];
    const int in_braces = operand.first < operand.end && lexeme_is(it->program, operand.first, "{");
    struct list list = { { operand.first + in_braces, operand.end - in_braces },
                         in_braces || number ? "," : "|",
                         0,
                         0 };
    for (struct list rest = list; rest.rest.first <= rest.rest.end; ++list.count)
        take_element(it->program, &rest);

    const struct type *type = type_of(it, it->letters[number]);
    type = type ? type : it->opcode.types[0];
    list.bits = type ? type->bits : 64;
    if (it->letters[number] == 'f')
        list.bits = list.bits == 64 ? 64 : 32;
    else if (!in_braces && list.count > 1)
        list.bits = 64;
    else if (it->opcode.vector == 1 && list.count)
        list.bits /= list.count;
    if (list.count == 0 || list.count * list.bits > 128 || (list.count > 1 && list.bits < 8))
        program_refuse(it->program, operand.first);
    return list;
}

static void write_bits(const struct instruction *it, int number)
{
    if (number == 0) {
        fputs("__ptx_atomic.old", it->output);
        return;
    }
    struct list list = list_of(it, number);
    if (list.count == 1) {
        write_scalar(it, list.rest, list.bits);
        return;
    }
    for (int i = 0; i < list.count; ++i) {
        fprintf(it->output, "%s" PTX "place(", i ? " | " : "(");
        write_scalar(it, take_element(it->program, &list), list.bits);
        fprintf(it->output, ", %d, %d)", i, list.bits);
    }
    fputs(")", it->output);
}

static void write_address(const struct instruction *it, struct span operand)
{
    if (!lexeme_is(it->program, operand.first, "[") || operand.end - operand.first < 3)
        program_refuse(it->program, operand.first);
    else
        write_scalar(it, (struct span){ operand.first + 1, operand.end - 1 }, 64);
}

static void end_conversion(const struct instruction *it, const struct type *type)
{
    if (type->is_real) {
        fprintf(it->output, ", " PTX "%s, ", type->code);
        opcode_write_flags(&it->opcode, it->output);
    }
    fputs(")", it->output);
}

static void write_operand(const struct instruction *it, int number, int part)
{
    const struct type *type = type_of(it, it->letters[number]);
    if (it->letters[number] == 'a') {
        write_address(it, it->operands[number]);
    } else if (!type) {
        write_bits(it, number);
    } else {
        fprintf(it->output, PTX "%s(", type->is_real ? "widen" : type->code);
        write_bits(it, number);
        if (part)
            fprintf(it->output, " >> %d", part * type->bits / type->parts);
        end_conversion(it, type);
    }
}

static void write_code(const struct instruction *it, const char *code, int part)
{
    for (const char *at = code; *at; ++at) {
        if (*at != '$') {
            if (isalpha(*at) && (at == code || !(isalnum(at[-1]) || strchr("_:.", at[-1]))))
                fputs(PTX, it->output);
            putc(*at, it->output);
        } else if (isdigit(*++at)) {
            write_operand(it, *at - '0', part);
        } else if (*at == 'm') {
            opcode_write_flags(&it->opcode, it->output);
        } else if (*at == 'n') {
            fprintf(it->output, "%d", it->opcode.types[0]->bits * it->opcode.vector / 8);
        } else {
            fprintf(it->output, PTX "%s", type_of(it, *at)->code);
        }
    }
}

static void write_result(const struct instruction *it)
{
    const struct type *type = type_of(it, it->letters[0]);
    if (!type) {
        write_code(it, it->form->code, 0);
        return;
    }
    const int parts = type->parts * it->opcode.vector;
    for (int part = 0; part < parts; ++part) {
        if (parts > 1)
            fprintf(it->output, "%s" PTX "place(", part ? " | " : "");
        fprintf(it->output, PTX "%s(", type->is_real ? "narrow" : type->code);
        write_code(it, it->form->code, part);
        end_conversion(it, type);
        if (parts > 1)
            fprintf(it->output, ", %d, %d)", part, type->bits / type->parts);
    }
}

// Hands out __ptx_result. A signed element fills a wider register with its sign.
static void write_assignments(const struct instruction *it)
{
    struct list list = list_of(it, 0);
    const struct type *type = it->opcode.types[0];
    const bool is_signed = it->opcode.vector > 1 && type->name[0] == 's';
    for (int i = 0; i < list.count; ++i) {
        const struct span element = take_element(it->program, &list);
        if (element.end != element.first + 1)
            program_refuse(it->program, element.first);
        if (lexeme_is(it->program, element.first, "_"))
            continue;
        fputs("; " PTX "assign(", it->output);
        symbols_write(it->program, element.first);
        if (list.count == 1)
            fputs(", __ptx_result)", it->output);
        else
            fprintf(it->output, ", " PTX "%s(__ptx_result >> %d))", is_signed ? type->code : "u64",
                    i * list.bits);
    }
}

static void write_whole(const struct instruction *it)
{
    const bool has_destination = isupper(it->form->operands[0]);
    if (it->is_atomic) {
        write_code(it, "atomic<$n> __ptx_atomic($1, $m); ", 0);
        fputs("while (!__ptx_atomic.replace(" PTX "u128(", it->output);
        write_result(it);
        fputs("))) { } ", it->output);
    }
    if (has_destination) {
        fputs("__attribute__((unused)) const auto __ptx_result = " PTX "u128(", it->output);
        if (it->is_atomic)
            write_bits(it, 0);
        else
            write_result(it);
        fputs(")", it->output);
        write_assignments(it);
    } else if (!it->is_atomic) {
        write_result(it);
    }
}

void instruction_write(struct program *program, struct span instruction)
{
    struct span operands[MOST_OPERANDS];
    int count = 0;
    for (struct list list = { { instruction.first + 1, instruction.end }, ",", 0, 0 };
         list.rest.first < list.rest.end && count < MOST_OPERANDS;)
        operands[count++] = take_element(program, &list);

    struct instruction it = { .program = program, .output = program->output };
    it.form = opcode_read(&it.opcode, &program->lexemes[instruction.first], count);
    if (!it.form) {
        program_refuse(program, instruction.first);
        return;
    }
    const int first = !isupper(it.form->operands[0]);
    int number = first;
    for (const char *letter = it.form->operands; *letter; ++letter) {
        if (*letter != '?')
            it.letters[number++] = (char)tolower(*letter);
    }
    memcpy(it.operands + first, operands, (size_t)count * sizeof *operands);

    // red is atom with no destination.
    it.is_atomic =
            strcmp(it.opcode.words[0], "atom") == 0 || strcmp(it.opcode.words[0], "red") == 0;
    if (it.is_atomic && first)
        it.letters[0] = 't';
    write_whole(&it);
}
