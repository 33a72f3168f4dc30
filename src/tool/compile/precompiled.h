// Precompiles the headers of a source that is being edited, so that later edits compile only the
// rest.
//
// The head of a preprocessed text ends with its last system header. It is precompiled in the
// background, once an edit has changed the rest and left the head alone.
#ifndef TOOL_PRECOMPILED_H
#define TOOL_PRECOMPILED_H

#include "../base/hash.h"
#include "../tracking/job.h"

enum { SmallestPrecompiledHead = 2500000 };

typedef struct
{
    const Job *job;
    const char *pass, *folder;
    size_t head_size;
    // Null if the text has no head that is worth it. The result's name has ".gch" after this one.
    const char *header;
    Hash rest;
    bool is_ready, is_edited;
} Precompiled;

// cuda_no_staging turns this off, and all else that is cached between edits.
bool precompiled_is_allowed(void);
// "make clean" removes the object's cache, and the next compilation is then a first one.
bool precompiled_may_serve(const Job *job);
// The folder, if any, holds more system headers.
size_t precompiled_head_size(Text text, const char *folder);
// The settings cover the compiler and its flags.
Precompiled precompiled_find(const Job *job, const char *pass, Hash settings, Text text,
                             const char *folder);
// What to compile after the precompiled head. The compiler's messages for it are not to be shown:
// if it has any, the whole text must be compiled.
Text precompiled_rest(Text text, size_t head_size);
// Notes how the compilation went. If the head is now due, this returns twice: true in a background
// process, which must call precompiled_make.
bool precompiled_note(const Precompiled *precompiled, bool was_silent);
// The header and the output follow the command. Ends the process.
NO_RETURN void precompiled_make(const Precompiled *precompiled, Text head, Words command);
// Removes this pass's earlier head, and then the oldest of all while they take too much room.
void precompiled_make_room(const char *header);
void precompiled_remove(const Precompiled *precompiled);

#endif
