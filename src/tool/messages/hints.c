#include "hints.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../os.h"
#include "../tracking/manifest.h"

#include <string.h>

// A hint applies if one line has one of the symptoms and one of the subjects. Both are patterns for
// matches(), against the line with "_" for each space.
typedef struct
{
    const char *symptoms, *subjects, *text;
} Hint;

static const Hint compilation_hints[] = {
    { "*Unresolved_extern_function*", "*",
      "device code that calls into another file needs CONFIG += cuda_rdc" },
    { "*Instruction_'vote'_without_'.sync'*", "*",
      "__any, __all and __ballot do not exist from sm_70 on; call __any_sync, __all_sync or "
      "__ballot_sync, whose first argument is the mask of the lanes that take part" },
};

// For GNU ld, gold, lld and Microsoft's link.
#define UNDEFINED "*undefined_reference_to* *undefined_symbol:* *unresolved_external_symbol*"
static const Hint link_hints[] = {
    { "*multiple_definition_of* *duplicate_symbol:* *already_defined_in*",
      "*__cudaRegisterLinkedBinary_*",
      "the same device code was device-linked twice: by two cuda_self_contained libraries, or by "
      "an old recipe's 'nvcc -dlink' and again here. Build the libraries with CONFIG += cuda_rdc "
      "alone, and the program does the one device link." },
    { UNDEFINED, "*__cudaRegisterLinkedBinary_*",
      "an object with relocatable device code had no device link. Add CONFIG += cuda_rdc here, and "
      "put the object in a static library that LIBS names, or its source in SOURCES." },
    // The namespace is THRUST_300001_SM_750_NS or the like, and for a .cpp it has a macro's name.
    { UNDEFINED, "*THRUST_*_SM_* *CUB_*_SM_* *THRUST_*___CUDA_ARCH_LIST* *CUB_*___CUDA_ARCH_LIST*",
      "Thrust puts its types in a namespace that is named after the GPU architectures, so a "
      "function that takes one has another name in a .cpp, or under another CUDA_ARCH. List the "
      ".cpp in CUDA_SOURCES too, or pass pointers and plain types." },
    { "*.o:_file_*", "*not_recognized* *too_short* *truncated*",
      "an object is damaged, as by a build that was killed while writing it. Delete it, and run "
      "make again." },
};

static bool has_line(const Messages *messages, const char *symptoms, const char *subjects)
{
    for (size_t i = 0; i < messages->count; i++) {
        const char *line = replaced(messages->item[i].text, " ", "_");
        if (matches(line, symptoms) && matches(line, subjects))
            return true;
    }
    return false;
}

static void add_hint(Messages *messages, const Hint *hint, const char *file, const char *severity)
{
    if (has_line(messages, hint->symptoms, hint->subjects))
        messages_add(messages, file, severity, hint->text);
}

bool hints_says_undefined(const char *line)
{
    return matches(replaced(line, " ", "_"), UNDEFINED);
}

// nvcc 13 declares kernels hidden, as little else is. Only a template's name has its return type.
static void add_linkage_hint(Messages *messages)
{
    if (!has_line(messages, "*hidden_symbol_*_isn't_defined* *undefined_hidden_symbol:*", "*"))
        return;
    const bool is_template = has_line(messages, "*reference_to_`void_* *symbol:_void_*", "*<*>(*");
    messages_add(messages, manifest_value("project"), "error",
                 is_template
                         ? "since CUDA 13, a file must define each template kernel that it "
                           "launches. Move the definition into a header, or add CONFIG += cuda_rdc."
                         : "if the missing symbol is a kernel of a shared library: since CUDA 13, "
                           "those have hidden visibility. Launch it from a function of that "
                           "library. Or declare it with Q_DECL_EXPORT there and Q_DECL_IMPORT "
                           "here, and add CONFIG += cuda_shared_runtime to both.");
}

static bool is_qt_header(const char *file)
{
    return file && matches(path_name(path_folder(file)), "Qt*")
            && os_status(format("%s/%sDepends", path_folder(file), path_name(path_folder(file))))
                       .is_file;
}

// Where the project's own code had a template instantiated, that is the likelier cause.
static void add_qt_hint(Messages *messages, const char *source)
{
    const char *versions = manifest_value("versions");
    const Message *error = NULL;
    for (const Message *it = messages->item; it < messages->item + messages->count; it++) {
        if (!error && it->severity && ends_with(it->severity, "error"))
            error = it;
        const bool is_frame =
                matches(replaced(it->text, " ", "_"), "*requested_here *required_from_here");
        if (is_frame && !(it->file ? is_qt_header(it->file) : strstr(it->text, "/Qt") != NULL))
            return;
    }
    if (!*versions || !error || !is_qt_header(error->file) || !ends_with(source, ".cu"))
        return;
    messages_add(
            messages, source, "note",
            format("the first error is inside Qt, and this build has %s. If a .cpp can include "
                   "%s, then this nvcc cannot. Keep it out of CUDA sources and the precompiled "
                   "header, use a newer toolkit, or add CONFIG += cuda_clang",
                   versions, path_name(error->file)));
}

static char *without_colour(const char *text)
{
    Text plain = text_of("");
    for (const char *code; (code = strstr(text, "\033["));) {
        text_append(&plain, text, (size_t)(code - text));
        text = code + 2 + strspn(code + 2, DIGITS ";");
        text += *text != '\0';
    }
    text_add(&plain, text);
    return plain.data;
}

// A line in colour has not been parsed, and is printed as it came.
static Messages plain_messages(const Messages *messages)
{
    Messages plain = { 0 };
    for (const Message *it = messages->item; it < messages->item + messages->count; it++) {
        const bool has_colour = !it->severity && strstr(it->text, "\033[");
        messages_insert(&plain, plain.count,
                        has_colour ? *messages_parse(format("%s\n", without_colour(it->text))).item
                                   : *it);
    }
    return plain;
}

void hints_for_compilation(Messages *messages, const char *source)
{
    Messages plain = plain_messages(messages);
    for (size_t i = 0; i < COUNT(compilation_hints); i++)
        add_hint(&plain, &compilation_hints[i], source, "note");
    add_qt_hint(&plain, source);
    hints_for_removed_names(&plain, source);
    while (messages->count < plain.count)
        messages_insert(messages, messages->count, plain.item[messages->count]);
}

void hints_for_link(Messages *messages)
{
    for (size_t i = 0; i < COUNT(link_hints); i++)
        add_hint(messages, &link_hints[i], manifest_value("project"), "error");
    add_linkage_hint(messages);
    hints_for_removed_names(messages, manifest_value("project"));
}

// Only the object that a device link makes has this function.
static bool was_device_linked(const char *library)
{
    return file_contains(library, "__cudaRegisterLinkedBinary")
            && file_contains(library, "__cudaPrelinkedFatbins");
}

void hints_for_device_link(Messages *messages, Text printed, Words libraries)
{
    static const char symptom[] = "Undefined reference to '";
    Words names = { 0 };
    for (const char *at = text_string(printed); (at = after(strstr(at, symptom), symptom));)
        words_add_once(&names, between(at, at + strcspn(at, "'")));
    for (size_t i = 0; i < libraries.count; i++) {
        const char *library = libraries.word[i];
        size_t name = 0;
        while (name < names.count && !file_contains(library, names.word[name]))
            name++;
        if (name == names.count || !was_device_linked(library))
            continue;
        messages_add(messages, manifest_value("project"), "error",
                     format("%s was device-linked already, and device code cannot call into such a "
                            "library. Build it as a static library with CONFIG += cuda_rdc, "
                            "without cuda_self_contained or an 'nvcc -dlink' of its own.",
                            library));
    }
}
