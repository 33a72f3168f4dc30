#include "offer.h"
#include "publisher.h"
#include "tokens.h"
#include "versions.h"
#include "view.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "commands.h"
#include "os.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void hash_text_into(Hash *hash, Text text)
{
    hash_bytes(hash, text.data, text.size);
}

static char *hash_of_code(Text code)
{
    Hash hash = 0;
    hash_text_into(&hash, code);
    return hash_text(hash);
}

void offer_publish(const char *id, Text lines, Text code)
{
    const char *part = format("%s/%s.part", live_folder, id);
    text_add(&lines, "\n");
    text_append(&lines, code.data, code.size);
    text_write(part, lines);
    os_rename(part, format("%s/%s.offer", live_folder, id));
}

Text offer_description(const char *kind, const char *id, const char *source, const char *rest)
{
    Text text = text_of(format("cuda_live %s\nfolder %s\nid %s\nname %s\n%s", kind,
                               os_real_path(live_folder), id, path_name(source), rest));
    text.size++;
    return text;
}

// The last identifier of a mangled name, before the parameters.
static const char *plain_name(const char *name)
{
    const char *at = after(name, "_Z");
    const bool is_nested = starts_with(name, "_ZN");
    while (at && isdigit((unsigned char)*(at += strspn(at, "NLKZ")))) {
        const size_t size = strtoul(at, (char **)&at, 10);
        if (size > strlen(at))
            break;
        name = between(at, at + size);
        at = is_nested ? at + size : NULL;
    }
    return name;
}

// The first line that has the name, looking in the source itself first.
static const char *place_of_name(const View *view, const char *name)
{
    const Words paths = view_paths(view);
    for (size_t i = 0; i < paths.count; i++) {
        const Words lines = words_lines(view_source(view, paths.word[i]));
        for (size_t j = 0; j < lines.count; j++) {
            if (token_find_word(lines.word[j],
                                &(Token){ .text = name, .size = (unsigned)strlen(name) }))
                return format("%s:%zu", paths.word[i], j + 1);
        }
    }
    return format("%s:1", paths.word[0]);
}

// The optimiser removes a variable that host code does not name, once no kernel uses it.
static const char *first_resized(const char *facts, const char *others)
{
    const Words wanted = lines_with_key(facts, "variable"),
                found = lines_with_key(others, "variable");
    for (size_t i = 0; i < wanted.count; i++) {
        const char *name = words_split(wanted.word[i], " ", NoQuoting).word[0];
        if (!words_contain(found, wanted.word[i]) && strstr(others, format("variable %s ", name)))
            return plain_name(name);
    }
    return NULL;
}

static const char *first_missing(const char *facts, const char *others, const char *key)
{
    const Words wanted = lines_with_key(facts, key), found = lines_with_key(others, key);
    for (size_t i = 0; i < wanted.count; i++) {
        if (!words_contain(found, wanted.word[i]))
            return plain_name(words_split(wanted.word[i], " ", NoQuoting).word[0]);
    }
    return NULL;
}

// A place, a tab and a reason, or null.
static const char *conflict_of_facts(const char *id, const char *stamp, const char *facts)
{
    const char *running = text_read(version_file(id, stamp, "facts")).data;
    const char *name, *reason;
    if ((name = first_missing(running, facts, "kernel")))
        reason = "the kernel %s is gone, or has other parameters";
    else if ((name = first_resized(running, facts)))
        reason = "the variable %s has another size";
    else if ((name = first_missing(facts, running, "function")))
        reason = "the address of %s is now taken";
    else if ((name = first_missing(running, facts, "function")))
        reason = "the address of %s is no longer taken";
    else
        return NULL;
    const View view = { .sources = text_read(version_file(id, "new", "sources")) };
    return format("%s\t%s", place_of_name(&view, name), replaced(reason, "%s", name));
}

static const char *final_line(const char *id, const char *line, const char *facts)
{
    const char *stamp = after(line, "fits "), *refusal = after(line, "refuses ");
    const char *conflict = stamp ? conflict_of_facts(id, stamp, facts) : NULL;
    if (refusal) {
        stamp = between(refusal, strchr(refusal, ' '));
        conflict = strchr(refusal, ' ') + 1;
    }
    if (!conflict)
        return line;
    const char *reason = strrchr(conflict, '\t');
    const char *message = format("%s:1: warning: %s, so the old kernels stay. Restart the program. "
                                 "[cuda_live]",
                                 between(conflict, reason), reason + 1);
    fprintf(stderr, "%s\n", message);
    return format("refuses %s %s", stamp, message);
}

int offer_command(Words arguments)
{
    const char *id = required_word(&arguments), *kind = required_word(&arguments);
    const char *source = required_word(&arguments);
    const Words judgement = words_lines(text_read(required_word(&arguments)).data);
    const char *description = required_word(&arguments);
    const Text code = text_read(required_word(&arguments));
    Text facts = text_of("");
    for (Words files = words_take_until(&arguments, "--"); files.count > 0;)
        text_add(&facts, text_read(words_take(&files)).data);

    Hash stamp = 0;
    hash_text_into(&stamp, code);
    hash_text_into(&stamp, text_read(version_file(id, "new", "host")));
    hash_text_into(&stamp, text_read(version_file(id, "new", "sources")));
    hash_text_into(&stamp, text_read(version_file(id, "new", "settings")));
    const char *identity = format("stamp %s\ncode %s\n", hash_text(stamp), hash_of_code(code));
    Text lines = text_of(identity);
    for (size_t i = 0; i < judgement.count; i++)
        text_add(&lines, format("%s\n", final_line(id, judgement.word[i], facts.data)));
    offer_publish(id, lines, arguments.count > 0 ? link_library(&code, 1, arguments) : code);

    text_write(description, offer_description(kind, id, source, identity));
    text_write(version_file(id, "new", "facts"), facts);
    os_remove(version_file(id, hash_text(stamp), ""));
    os_rename(version_file(id, "new", ""), version_file(id, hash_text(stamp), ""));
    versions_prune(id);
    return EXIT_SUCCESS;
}
