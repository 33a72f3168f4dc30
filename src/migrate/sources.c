#include "sources.h"

#include "base/path.h"
#include "os.h"

#include <string.h>

static const struct Removal
{
    const char *name, *successor, *note;
} removals[] = {
#define REMOVED(name, successor, note) { name, successor, note },
#include "messages/removed.def"
#undef REMOVED
};

// A name with its namespaces, or the header of an #include.
typedef struct
{
    const char *start, *end;
    bool is_header;
} Token;

static const char *skip_past(const char *at, const char *closing)
{
    const char *end = strstr(at, closing);
    return end ? end + strlen(closing) : at + strlen(at);
}

static const char *skip_literal(const char *at)
{
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

// Moves to the next token outside comments and literals. Returns false at the end.
static bool next_token(Token *token)
{
    for (const char *at = token->end + token->is_header; *at;) {
        if (starts_with(at, "//")) {
            at = next_line(at);
        } else if (starts_with(at, "/*")) {
            at = skip_past(at + 2, "*/");
        } else if (*at == '"' || *at == '\'') {
            at = skip_literal(at);
        } else if (!is_name_character(*at)) {
            at++;
        } else {
            const char *start = at;
            const bool is_number = strchr(DIGITS, *at) != NULL;
            while (is_name_character(*at) || (is_number && *at == '\'') || starts_with(at, "::"))
                at += *at == ':' ? 2 : 1;
            if (*at == '"' && at[-1] == 'R' && at - start <= 3) {
                at = skip_past(at, format(")%s\"", between(at + 1, at + strcspn(at, "("))));
                continue;
            }
            *token = (Token){ start, at, false };
            at += strspn(at, " \t");
            if (token->end - start == 7 && starts_with(start, "include")
                && (*at == '<' || *at == '"')) {
                const char *end = at + 1 + strcspn(at + 1, ">\"\n");
                *token = (Token){ at + 1, end, *end != '\0' };
            }
            return true;
        }
    }
    return false;
}

static bool add_file(Sources *sources, const char *path, Words folders);

static void add_header(Sources *sources, const Document *includer, const char *name, Words folders)
{
    const Words places = words_concat(WORDS(path_folder(includer->path)), folders);
    for (size_t i = 0; i < places.count; i++) {
        if (add_file(sources, path_join(places.word[i], name), folders))
            return;
    }
    table_add(&sources->foreign_headers, name);
    sources->need_samples |= matches(name, "helper_*.h cutil_*.h shrUtils.h");
}

// Returns whether there is such a file.
static bool add_file(Sources *sources, const char *path, Words folders)
{
    if (!os_status(path).is_file)
        return false;
    path = path_clean(os_real_path(path));
    if (!table_add(&sources->paths, path))
        return true;
    Document *document = document_read(path);
    if (!document) {
        document_note(&(Document){ .path = path }, NULL,
                      "this file is not UTF-8, and was not searched for what CUDA has removed");
        return true;
    }
    sources->documents =
            resize(sources->documents, (sources->document_count + 1) * sizeof(Document *));
    sources->documents[sources->document_count++] = document;
    for (Token token = { .end = document->text }; next_token(&token);) {
        if (token.is_header) {
            add_header(sources, document, between(token.start, token.end), folders);
        } else if (*token.start == 'c' || *token.start == '_') {
            const char *name = between(token.start, token.end);
            sources->test_debug_macro |= equal(name, "_DEBUG");
            sources->call_driver |= matches(name,
                                            "cuInit cuDevice* cuCtx* cuModule* cuMem* cuLaunch* "
                                            "cuStream* cuEvent* cuGet* cuGraph* cuDriver* cuTex* "
                                            "cuArray* cuFunc* cuPointer* cuLibrary* cuLink* cuGL* "
                                            "cuOccupancy* cuIpc* cuProfiler* cuvid* cuEGL*");
        }
    }
    return true;
}

static void add_matches(Sources *sources, const char *pattern, bool descends, Words folders)
{
    const char *folder = path_folder(pattern);
    const Words names = os_status(folder).is_folder ? os_list(folder) : (Words){ 0 };
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(folder, names.word[i]);
        // Links are not followed, since they can form a circle.
        if (descends && os_status(path).is_folder
            && equal(path_clean(os_real_path(path)), path_clean(path)))
            add_matches(sources, path_join(path, path_name(pattern)), true, folders);
        else if (matches(names.word[i], path_name(pattern)))
            add_file(sources, path, folders);
    }
}

// An entry is a file, a pattern, or a call of $$files().
static void add_entry(Sources *sources, const char *base, const char *entry, Words folders)
{
    const char *call = after(entry, "$$files(");
    const char *path = path_join(base, call ? between(call, call + strcspn(call, ",)")) : entry);
    if (strchr(path_name(path), '*'))
        add_matches(sources, path, call && strstr(call, "true"), folders);
    else
        add_file(sources, path, folders);
}

void sources_collect(Sources *sources, Project *project)
{
    // The headers of installed libraries are not the project's to change.
    Words folders = WORDS(project->folder);
    const Words included = project_values(project, "INCLUDEPATH");
    for (size_t i = 0; i < included.count; i++) {
        const char *folder = path_join(project->folder, included.word[i]);
        if (path_below(path_tidy(folder), project->folder)
            && !matches(folder, "*../usr/* *../opt/*"))
            words_add(&folders, folder);
    }

    Words lists = WORDS("SOURCES", "HEADERS", "CUDA_SOURCES");
    FOR_EACH (statement, project->statements) {
        if (ends_with(statement->name, ".input"))
            words_add_all(&lists, project_values(project, statement->name));
    }
    const Words bases = words_concat(WORDS("."), project_values(project, "VPATH"));
    for (size_t i = 0; i < lists.count; i++) {
        const Words entries = project_values(project, lists.word[i]);
        for (size_t j = 0; j < entries.count * bases.count; j++) {
            const char *entry = entries.word[j / bases.count];
            // What a command lists cannot be known, so it may be any CUDA source.
            if (starts_with(entry, "$$system("))
                entry = "$$files(*.cu, true)";
            if (matches(lower_case(entry),
                        "*.c *.cc *.cpp *.cxx *.cu* *.h *.hh *.hpp *.hxx $$files(*.c* "
                        "$$files(*.h*"))
                add_entry(sources, path_join(project->folder, bases.word[j % bases.count]), entry,
                          folders);
        }
    }
}

// Some of the removed names are common words, and mean CUDA's only in their usual place.
static bool is_use_of(const Sources *sources, const Document *document, Token token,
                      const struct Removal *removal)
{
    if (ends_with(removal->name, ".h"))
        return token.is_header && table_get(&sources->foreign_headers, removal->name)
                && !equal(removal->name, "cutil.h");
    if (matches(removal->name, "texture surface"))
        return token.end[strspn(token.end, " \t")] == '<'
                && strchr(BLANKS, token.start[-(token.start > document->text)]);
    if (strstr(removal->note, "cudaDeviceProp"))
        return token.start > document->text && strchr(".>", token.start[-1])
                && strstr(document->text, "cudaDeviceProp");
    return true;
}

void sources_modernize(Sources *sources, const char *folder)
{
    Table by_name = { 0 };
    for (size_t i = 0; i < COUNT(removals); i++)
        table_set(&by_name, removals[i].name, removals + i);

    for (size_t i = 0; i < sources->document_count; i++) {
        Document *document = sources->documents[i];
        const bool may_change = path_below(document->path, folder) != NULL;
        for (Token token = { .end = document->text }; next_token(&token);) {
            const struct Removal *removal =
                    table_find(&by_name, token.start, (size_t)(token.end - token.start));
            if (!removal || !is_use_of(sources, document, token, removal))
                continue;
            if (removal->successor && may_change)
                document_edit(document, token.start, token.end, removal->successor);
            else
                document_note(document, token.start, format("%s %s", removal->name, removal->note));
        }
    }
}
