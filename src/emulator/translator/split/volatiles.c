// Old kernels pass values within a warp through volatile arrays, and count on its lanes keeping
// step. A region ends at each such access, which keeps them so, if every access can be seen.

#include "plan.h"

// Whether it is a whole argument of the user's function, whose parameter is volatile too.
static bool is_handed_on(const struct index *index, int mention)
{
    const struct source *source = index->source;
    const int opener = spelled_enclosing_bracket(source, mention);
    if (!token_in(source, mention - 1, " ( , ") || !token_in(source, mention + 1, " ) , ")
        || !token_is(source, opener, "("))
        return false;
    const int callee =
            token_is(source, opener - 1, ">") ? source->tokens[opener - 1].partner - 1 : opener - 1;
    const struct entity *it = callee > 0 ? index_find(index, callee) : NULL;
    if (!it || it->next || !it->is_users || !it->is_function)
        return false;
    struct span parameters = index_parameters(source, it->name);
    for (struct span before = { opener + 1, mention };
         !span_is_empty(before) && !span_is_empty(parameters); syntax_take_item(source, &before))
        syntax_take_item(source, &parameters);
    return span_search(source, syntax_take_item(source, &parameters), " volatile ");
}

bool declares_plain_volatile(const struct index *index, int keyword, int end)
{
    const struct source *source = index->source;
    int first = keyword;
    while (!token_in(source, first - 1, " ; { } = "))
        --first;
    if (token_is(source, first - 1, "=")) { // a cast, which is as good as what it initialises
        while (!token_in(source, first, " ; { } volatile "))
            --first;
        return first < keyword && token_is(source, first, "volatile");
    }
    int name = keyword;
    while (token_is_word(source, name + 1) || token_in(source, name + 1, " * :: "))
        ++name;
    const int after = syntax_find(source, (struct span){ name, end }, " , ; ) ");
    if (!token_is_word(source, name) || !token_in(source, name + 1, " ; , ) = [ ")
        || (token_is(source, after, ",")
            && !span_search(source, (struct span){ first, keyword }, " ( ")))
        return false;
    for (struct span rest = { name + 1, end }; (rest.first = span_mention(source, rest, name));
         ++rest.first) {
        if (!spelled_as_volatile_access(source, rest.first) && !is_handed_on(index, rest.first))
            return false;
    }
    return span_mention(source, (struct span){ name + 1, end }, name);
}
