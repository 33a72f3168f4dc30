#include "device_code.h"

#include "base/table.h"

#include <ctype.h>
#include <string.h>

static const char spaces[] = "__device__ __global__ __constant__ __managed__";
static const char keywords[] =
        "auto bool break case char const const_cast constexpr continue default do double else "
        "false float for if int long nullptr reinterpret_cast return short signed size_t sizeof "
        "static static_cast switch true unsigned void volatile while __device__ __host__";

typedef struct
{
    const View *view;
    const Token *first;
    Tokens kept;
    // Where the kept tokens of the outermost function begin, and whether it may be a member.
    size_t function;
    bool is_member;
} Stripping;

static void keep(Stripping *it, Token token)
{
    it->kept.token[it->kept.count++] = token;
}

static void keep_stub(Stripping *it, const Token *body)
{
    static const char *const stub[] = { "{", "int", "volatile", "___", "}" };
    for (size_t i = 0; i < COUNT(stub); i++)
        keep(it, (Token){ stub[i], body->file, (unsigned)strlen(stub[i]), body->line });
}

static const Token *opening_of(const Stripping *it, const Token *closing)
{
    for (size_t depth = 0; closing > it->first; closing--) {
        depth += strchr(")]}", *closing->text) != NULL;
        depth -= strchr("([{", *closing->text) != NULL;
        if (depth == 0)
            break;
    }
    return closing;
}

// The bracket that introduces the lambda which has this specifier, or null.
static const Token *introducer_of(const Stripping *it, const Token *specifier)
{
    const Token *last = specifier - (specifier > it->first);
    while (last > it->first && token_is_any(last, "mutable noexcept __host__"))
        last--;
    if (token_is(last, ")") && opening_of(it, last) > it->first)
        last = opening_of(it, last) - 1;
    const Token *opening = token_is(last, "]") ? opening_of(it, last) : NULL;
    return opening && !token_is(opening + 1, "[") ? opening : NULL;
}

// A name that the function has before the lambda, or in a member function any name of the project.
static bool may_be_captured(const Stripping *it, size_t lambda, const Token *name)
{
    if ((!isalpha((unsigned char)*name->text) && *name->text != '_') || token_is_any(name, keywords)
        || token_is(name - 1, ".") || (token_is(name - 1, ">") && token_is(name - 2, "-")))
        return false;
    for (size_t i = it->is_member ? 0 : it->function; i < lambda; i++) {
        if (tokens_equal(&it->kept.token[i], name))
            return true;
    }
    // A class may declare its members after its functions.
    for (const Token *later = name; it->is_member && later->size; later++) {
        if (tokens_equal(later, name) && token_is_any(later + 1, "; = , [ {")
            && later->line > name->line && !token_is_any(later - 1, "= ( , + - / [ ; { } return"))
            return true;
    }
    const Words paths = view_paths(it->view);
    for (size_t i = 0; it->is_member && i < paths.count; i++) {
        const char *source = view_source(it->view, paths.word[i]);
        if (source != view_source(it->view, name->file) && token_find_word(source, name))
            return true;
    }
    return token_is(name, "this");
}

// A closure holds what is captured by default in the order of first use.
static void keep_captures(Stripping *it, const Token *body, const Token *end)
{
    const size_t lambda = it->kept.count;
    Table seen = { 0 };
    for (const Token *name = body; name < end; name++) {
        const char *word = between(name->text, name->text + name->size);
        if (!table_get(&seen, word) && may_be_captured(it, lambda, name) && table_add(&seen, word))
            keep(it, *name);
    }
}

// Where the body, the initialiser or the semicolon of a declaration is.
static const Token *end_of_head(const Token *token)
{
    while (token->size && !strchr("{;=}", *token->text)) {
        if (token_is(token, "operator")) {
            while (token[1].size && *token[1].text != '(' && *token[1].text != ';')
                token++;
        }
        token = strchr("([", *token->text) ? token_closing(token) : token + 1;
    }
    return token;
}

// Constructors may have braces among their initialisers.
static const Token *end_of_function(const Token *body)
{
    const Token *end = token_closing(body);
    while (end->size && token_is_any(end + 1, ", {"))
        end = token_closing(end_of_head(end + 1));
    return end;
}

static const Token *keep_variables(Stripping *it, const Token *token)
{
    for (bool is_value = false; token->size && !strchr(";}", *token->text); token++) {
        is_value = *token->text != ',' && (is_value || strchr("={", *token->text));
        if (!is_value)
            keep(it, *token);
        else if (strchr("([{", *token->text))
            token = token_closing(token) - !token_closing(token)->size;
    }
    return token;
}

// Takes a declaration from its specifier on, and returns the first token that it leaves.
static const Token *strip_declaration(Stripping *it, const Token *specifier)
{
    const Token *introducer = introducer_of(it, specifier), *body = end_of_head(specifier);
    const Token *head = introducer ? introducer : specifier;
    while (!introducer && head > it->first && !strchr(";{}#", *head[-1].text))
        head--;
    if (!body->size || tokens_have_any(head, body, "__host__ constexpr consteval")) {
        keep(it, *specifier);
        return specifier + 1;
    }
    for (const Token *token = specifier; token < body; token++) {
        if (token_is(token, "__launch_bounds__"))
            token = token_closing(token + 1);
        else
            keep(it, *token);
    }
    if (!token_is(body, "{") || !(introducer || tokens_have_any(specifier, body, "(")))
        return keep_variables(it, body);

    const Token *end = introducer ? token_closing(body) : end_of_function(body);
    if (introducer && token_is_any(introducer + 1, "= &") && token_is_any(introducer + 2, "] ,"))
        keep_captures(it, body, end);
    else if (tokens_have_any(head, body, "__global__"))
        keep(it, (Token){ ";", body->file, 1, body->line });
    else if (!introducer)
        keep_stub(it, body);
    return end + (end->size > 0);
}

Tokens without_device_code(Tokens tokens, const View *view)
{
    Stripping it = { .view = view, .first = tokens.token };
    // A stub has five tokens, in the place of at least three.
    it.kept.token = resize(NULL, (2 * tokens.count + 1) * sizeof(Token));
    const Token *function_end = tokens.token, *class_end = tokens.token, *head = tokens.token;
    size_t kept_head = 0;
    for (const Token *token = tokens.token; token->size;) {
        if (*token->text == '_' && token_is_any(token, spaces)) {
            token = strip_declaration(&it, token);
            continue;
        }
        if (token >= function_end && *token->text == '{'
            && !tokens_have_any(head, token, "namespace")) {
            if (tokens_have_any(head, token, "(")) {
                function_end = token_closing(token);
                it.function = kept_head;
                const Token *parameters = head;
                while (*parameters->text != '(')
                    parameters++;
                it.is_member = token < class_end
                        || (parameters - head > 2 && token_is(parameters - 2, ":"))
                        || tokens_have_any(head, parameters, "operator ~");
            } else if (token >= class_end) {
                class_end = token_closing(token);
            }
        }
        keep(&it, *token);
        if (strchr(";{}#", *token++->text)) {
            head = token;
            kept_head = it.kept.count;
        }
    }
    it.kept.token[it.kept.count] = tokens.token[tokens.count];
    return it.kept;
}
