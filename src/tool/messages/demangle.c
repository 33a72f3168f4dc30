#include "messages.h"
#include "../base/file.h"
#include "../base/path.h"

#include <string.h>

static const char demangle_mark[] = "c++filt(_Z";

static Words marked_names(const Messages *messages)
{
    Words names = { 0 };
    for (size_t i = 0; i < messages->count; i++) {
        for (const char *at = messages->item[i].text; (at = strstr(at, demangle_mark)); at++) {
            const char *name = strchr(at, '(') + 1;
            words_add_once(&names, between(name, name + strcspn(name, ")")));
        }
    }
    return names;
}

void messages_demangle(Messages *messages, const char *scratch)
{
    const Words names = marked_names(messages);
    if (names.count == 0)
        return;
    const char *output = path_join(scratch, "demangled");
    messages_run_demangler(names, output);
    const Words plain = words_lines(text_read(output).data);
    for (size_t i = 0; i < names.count; i++) {
        const char *marked = format("c++filt(%s)", names.word[i]);
        for (Message *it = messages->item; it < messages->item + messages->count; it++) {
            if (strstr(it->text, marked))
                it->text = replaced(it->text, marked,
                                    (plain.count == names.count ? plain : names).word[i]);
        }
    }
}
