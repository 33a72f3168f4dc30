// The project's C, C++ and CUDA sources: what they use, and what CUDA has removed of that.
#ifndef MIGRATE_SOURCES_H
#define MIGRATE_SOURCES_H

#include "project.h"

typedef struct
{
    Document **documents;
    size_t document_count;
    Table paths;
    // Headers that are included by name and are not the project's.
    Table foreign_headers;
    bool call_driver, test_debug_macro, need_samples;
} Sources;

// Adds the files that the project lists, and those of its own that they include.
void sources_collect(Sources *sources, Project *project);
// Renames what has a plain successor, in the files below the folder, and notes the rest.
void sources_modernize(Sources *sources, const char *folder);

#endif
