#include "hints.h"
#include "../base/file.h"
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

static void add_hint(Messages *messages, const Hint *hint, const char *file, const char *severity)
{
    for (size_t i = 0; i < messages->count; i++) {
        const char *line = replaced(messages->item[i].text, " ", "_");
        if (matches(line, hint->symptoms) && matches(line, hint->subjects)) {
            messages_add(messages, file, severity, hint->text);
            return;
        }
    }
}

void hints_for_compilation(Messages *messages, const char *source)
{
    for (size_t i = 0; i < COUNT(compilation_hints); i++)
        add_hint(messages, &compilation_hints[i], source, "note");
}

void hints_for_link(Messages *messages)
{
    for (size_t i = 0; i < COUNT(link_hints); i++)
        add_hint(messages, &link_hints[i], manifest_value("project"), "error");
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
