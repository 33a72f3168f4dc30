// Cuts namespaces and classes into declarations, and lists those in system headers that have no
// effect unless they are named. One of any unfamiliar shape is no candidate, and so is kept.

#include "candidates.h"

#include "../allocate.h"
#include "../syntax.h"

#include <stdlib.h>

struct declaration
{
    struct span span;
    struct span headers; // "template<...>" before it
    struct span members; // of a class
    struct span subjects; // a function's parameters, or a specialisation's arguments
    int name; // a token
    bool is_member;
    bool is_candidate;
    bool is_sure; // of where it ends
    bool has_effect; // it may run when the program starts, or be for other files
    bool is_namespace;
};

static int word_of(struct candidates *list, int token)
{
    int number = names_get(&list->numbers, list->source, token);
    if (!number) {
        list->words = allocate_one_more(list->words, (size_t)list->word_count, sizeof(struct word));
        list->words[number = list->word_count++] = (struct word){ 0 };
        names_set(&list->numbers, list->source, token, number);
    }
    return number;
}

// As syntax_find, but it notes a '<' whose end is unknown, and a requires clause.
static int find(const struct source *source, struct declaration *it, int at, const char *list)
{
    for (; at < it->span.end; at = syntax_next(source, at)) {
        if (token_in(source, at, list) && !syntax_opens_attribute(source, at))
            return at;
        if (token_in(source, at, " requires try ")
            || (token_is(source, at, "<") && !source->tokens[at].partner))
            it->is_sure = false;
    }
    return it->span.end;
}

static void end_at_semicolon(const struct source *source, struct declaration *it, int at)
{
    while (at < it->span.end && !token_is(source, at, ";"))
        at = token_is(source, at, "<") ? at + 1 : syntax_next(source, at);
    it->span.end = at < it->span.end ? at + 1 : it->span.end;
}

// The name that ends before a token, with or without template arguments.
static void take_name(const struct source *source, struct declaration *it, int end)
{
    const int opener = token_is(source, end - 1, ">") ? source->tokens[end - 1].partner : 0;
    it->name = (opener ? opener : end) - 1;
    if (opener)
        it->subjects = (struct span){ opener + 1, end - 1 };
    it->is_candidate &= it->name >= it->headers.end && token_is_word(source, it->name);
}

// Returns false for the likes of "struct tm *f()".
static bool read_class(const struct source *source, struct declaration *it, int key)
{
    int name = key + 1;
    while (syntax_opens_attribute(source, name + 1) || token_is(source, name, "["))
        name = syntax_next(source, name + !token_is(source, name, "["));
    int end = token_is_word(source, name) ? syntax_after_name(source, name) : name;
    while (token_is(source, end, "::") && token_is_word(source, end + 1))
        end = syntax_after_name(source, end + 1);
    if (!token_in(source, end, " { : ; final "))
        return false;
    it->is_candidate = end > name;
    take_name(source, it, end);
    const int brace = find(source, it, end, " { ; ");
    const int after = token_is(source, brace, "{") ? syntax_next(source, brace) : brace;
    it->is_candidate &= token_is(source, after, ";");
    if (after > brace + 1 && it->is_sure)
        it->members = (struct span){ brace + 1, after - 1 };
    end_at_semicolon(source, it, after);
    return true;
}

// A typedef, an alias, a using declaration or a concept.
static void read_alias(const struct source *source, struct declaration *it, int keyword)
{
    end_at_semicolon(source, it, keyword);
    const struct span all = { keyword, it->span.end };
    const bool is_defined = token_is(source, keyword + 2, "=");
    it->name = is_defined ? keyword + 1 : all.end - 2;
    it->is_candidate = token_is_word(source, it->name)
            && (is_defined || !syntax_has(source, all, " { , = operator namespace enum "));
}

static int parameters_of_operator(const struct source *source, int keyword, int end)
{
    int opener = keyword + 2;
    while (opener < end && !token_is(source, opener, "("))
        ++opener;
    return opener;
}

// The brace that opens a function's body, or the semicolon.
static int find_body(const struct source *source, struct declaration *it, int at)
{
    at = find(source, it, at, " { ; : , ");
    it->is_candidate &= !token_is(source, at, ",");
    if (token_in(source, at, " : , ")) {
        do
            at = find(source, it, syntax_next(source, at), " { ; ");
        while (token_is(source, at, "{") && !token_in(source, at - 1, " ) } ... "));
    }
    return at;
}

static void read_function(const struct source *source, struct declaration *it, int stop)
{
    const bool is_operator = token_is(source, stop, "operator");
    const int opener = is_operator ? parameters_of_operator(source, stop, it->span.end) : stop;
    const int after = syntax_next(source, opener);
    // Not a pointer to a function or to an array.
    it->is_candidate = !token_in(source, opener + 1, " * & ") && !token_in(source, after, " ( [ ");
    it->name = stop;
    if (!is_operator)
        take_name(source, it, opener);
    // Any other may be called with template arguments, and then converts what it is given.
    const bool deduces = token_in(source, it->name, " operator swap get begin end ")
            && it->headers.first < it->headers.end;
    it->subjects = (struct span){ opener + 1, deduces ? after - 1 : 0 };

    const int body = find_body(source, it, after);
    const struct span specifiers = { it->headers.end, stop };
    const char *harmless = token_is(source, body, "{")
            ? " inline __inline __inline__ static constexpr "
            : " extern ";
    it->is_candidate &= it->is_member || it->headers.first < it->headers.end
            || syntax_has(source, specifiers, harmless);
    for (int i = specifiers.first; i < body; ++i) {
        if (token_is_word(source, i)
            && token_in(source, i, " virtual override final used __used__ constructor destructor "))
            it->is_candidate = false;
    }
    it->has_effect = !it->is_candidate && !it->is_member;
    it->span.end = body < it->span.end ? syntax_next(source, body) : it->span.end;
}

static void read_variable(const struct source *source, struct declaration *it, int stop)
{
    const struct span specifiers = { it->headers.end, stop };
    const bool is_constant = syntax_has(source, specifiers, " constexpr ");
    it->has_effect = !is_constant && (!it->is_member || syntax_has(source, specifiers, " inline "));
    end_at_semicolon(source, it, stop);
    // "constexpr struct A {} a;" declares two names.
    it->is_candidate = is_constant && !syntax_has(source, specifiers, " class struct union enum ")
            && !syntax_has(source, (struct span){ it->headers.end, it->span.end }, " , ");
    take_name(source, it, stop);
}

// What is in a namespace is out of reach unless that is named, or is inline or has no name.
static void read_namespace(const struct source *source, struct declaration *it)
{
    const int brace = syntax_find(source, it->span, " { ; ");
    const int end = brace < it->span.end ? syntax_next(source, brace) : brace;
    it->name = brace - 1;
    it->is_candidate = token_is(source, it->span.first, "namespace") && brace == it->span.first + 2;
    it->is_namespace = it->is_sure = true;
    it->members = (struct span){ brace + 1, end - 1 };
    it->span.end = end;
}

static void read_declaration(const struct source *source, struct declaration *it)
{
    int at = it->span.first;
    if (token_is(source, at + token_is(source, at, "inline"), "namespace")
        || (token_is(source, at, "extern") && token_is(source, at + 2, "{"))) {
        read_namespace(source, it);
        return;
    }
    if (token_is(source, at, "extern") && token_is(source, at + 1, "template"))
        at += 2;
    while (token_is(source, at, "template") && source->tokens[at + 1].partner)
        at = syntax_next(source, at + 1);
    it->headers = (struct span){ it->span.first, at };
    it->is_sure = !token_is(source, at, "template");
    at += token_is(source, at, "__extension__");

    if (token_in(source, at, " class struct union ") && read_class(source, it, at))
        return;
    if (token_in(source, at, " using typedef concept ")) {
        read_alias(source, it, at);
    } else if (token_in(source, at, " enum static_assert ")) {
        end_at_semicolon(source, it, at);
        it->name = at + 2;
        it->is_candidate = token_is(source, at + 1, "class") && token_in(source, at + 3, " { : ")
                && token_is(source, it->span.end - 2, "}");
    } else {
        const int stop = find(source, it, at, " operator ( = { ; ");
        if (token_in(source, stop, " operator ( "))
            read_function(source, it, stop);
        else
            read_variable(source, it, stop);
    }
}

static bool is_in(const struct source *source, struct span span, int token)
{
    while (span.first < span.end
           && !tokens_equal(&source->tokens[span.first], &source->tokens[token]))
        ++span.first;
    return span.first < span.end;
}

// The word of a name that can only be a class's, or 0.
static int class_at(struct candidates *list, const struct declaration *it, int token)
{
    const struct source *source = list->source;
    const int word = token_is_word(source, token) ? names_get(&list->numbers, source, token) : 0;
    return list->words[word].is_class && !list->words[word].is_alias
                    && !is_in(source, it->headers, token)
            ? word
            : 0;
}

static int subject_of(struct candidates *list, const struct declaration *it)
{
    const struct source *source = list->source;
    const int scope = it->name - 1 - token_is(source, it->name - 1, "~");
    if (token_is(source, scope, "::") && token_is(source, scope - 1, ">"))
        return class_at(list, it, source->tokens[scope - 1].partner - 1);
    const bool is_function = it->subjects.first && token_is(source, it->subjects.first - 1, "(");
    for (int i = it->subjects.first; i < it->subjects.end && !token_is(source, i, "=");
         i = syntax_next(source, i)) {
        const int word = class_at(list, it, i);
        const int after = word ? syntax_after_name(source, i) : 0;
        if (word && !token_in(source, after, " :: ( { ") && (!is_function || after > i + 1))
            return word;
    }
    return 0;
}

static int add(struct candidates *list, const struct declaration *it, int parent)
{
    const struct source *source = list->source;
    const int subject = subject_of(list, it);
    const int name = token_is(source, it->name, "operator") ? 0 : word_of(list, it->name);
    list->all = allocate_one_more(list->all, (size_t)list->count, sizeof *list->all);
    list->all[list->count] = (struct candidate){ it->span, parent, name, subject, false };
    return list->count++;
}

static void note_kind(struct candidates *list, const struct declaration *it)
{
    const struct source *source = list->source;
    const int keyword = it->headers.end;
    const bool is_class = token_in(source, keyword, " class struct union ") && it->members.end;
    const bool is_alias =
            token_is(source, keyword, "typedef") || token_is(source, keyword + 2, "=");
    if (token_is_word(source, it->name) && (is_class || is_alias)) {
        const int word = word_of(list, it->name);
        list->words[word].is_class |= is_class;
        list->words[word].is_alias |= is_alias;
    }
}

static void read_scope(struct candidates *list, struct span scope, int parent, bool is_class,
                       int depth)
{
    enum { DEEPEST = 32 };
    const struct source *source = list->source;
    bool starts_surely = true;
    for (int at = scope.first; at < scope.end;) {
        if (token_in(source, at, " ; public protected private ")) {
            at += token_is(source, at, ";") ? 1 : 2;
            starts_surely = true;
            continue;
        }
        struct declaration it = { .span = { at, scope.end }, .is_member = is_class };
        read_declaration(source, &it);
        note_kind(list, &it);
        const bool is_system =
                !token_is_users(source, at) && !token_is_users(source, it.span.end - 1);
        if (it.has_effect || !is_system || depth == DEEPEST) {
            for (int outer = parent; outer; outer = list->all[outer].parent)
                list->words[list->all[outer].name].is_named = true;
        }
        const bool is_listed = it.is_candidate && it.is_sure && starts_surely && is_system
                && !token_is_users(source, it.name);
        const int own = is_listed ? add(list, &it, parent) : parent;
        if ((is_system || it.is_namespace) && depth < DEEPEST)
            read_scope(list, it.members, own, !it.is_namespace, depth + 1);
        at = it.span.end;
        starts_surely = it.is_sure || token_is(source, at - 1, ";");
    }
}

void candidates_find(struct candidates *candidates, const struct source *source)
{
    *candidates = (struct candidates){ .source = source, .count = 1, .word_count = 1 };
    candidates->all = allocate_one_more(NULL, 0, sizeof *candidates->all);
    candidates->all[0] = (struct candidate){ .span = { 1, source->end }, .is_kept = true };
    candidates->words = allocate_one_more(NULL, 0, sizeof *candidates->words);
    candidates->words[0] = (struct word){ .is_named = true };
    read_scope(candidates, candidates->all[0].span, 0, false, 0);
}

void candidates_free(struct candidates *candidates)
{
    free(candidates->all);
    free(candidates->words);
    names_free(&candidates->numbers);
}
