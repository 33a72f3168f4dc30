// What the Makefile says of its project, in lines of the form "KEY VALUE". It is written anew
// whenever make finds that it differs, so it also reflects make's command line and environment.
//
//   project FILE           the .pro, which gets the blame for messages that have no line
//   makefile FILE          target FILE          link STAMP          kit FOLDER          verbose
//   outputs NAME...        all that is compiled, in make's syntax
//   sources NAME...        the C and C++ sources, likewise
//   generated PATTERNS     the only inputs that make may have rules for; by default, any
//   command:RULE TEXT      what the command of a rule is made of
//   inputs:RULE FILE       a file that the stamp of a rule follows
//   variable NAME=VALUE    a variable of the environment that the build depends on
//   programs NAME...       the compilers, to be looked for on the search path
//   toolkit FILE           a file whose status stands for one of the toolkit's packages
//   part FOLDER            a part of qmake-cuda that the build uses
//   configuration FILE     a file that qmake's decisions rest on
//   system FOLDER          holds headers that nobody edits or generates
//   libraries FOLDER       where the linker looks by itself
//   environment FILE       where to save the variables for "make install"
//   versions TEXT          those of Qt and nvcc, where nvcc may compile Qt's headers
//   covered FOLDER         holds only headers of the toolkit's or of the compiler's own
//   no-staging             CONFIG += cuda_no_staging
//   live PROGRAM           cuda-live, under CONFIG += cuda_live
//
// Only Windows has these:
//
//   tool FILE MANIFEST     how to run this tool            demangler FILE
//   linked WORD...         the link's words, which are too many for a command line
//   seen NAME=VALUE        a variable of the environment, as qmake had it
#ifndef TOOL_MANIFEST_H
#define TOOL_MANIFEST_H

#include "../base/words.h"

void manifest_load(const char *path);
bool manifest_has(const char *key);
// The last value for a key, or "".
const char *manifest_value(const char *key);
Words manifest_values(const char *key);
// The file names in a key's values, which are in make's syntax.
Words manifest_names(const char *key);
// The value that make has for a variable of the environment, or "".
const char *manifest_variable(const char *name);
// The name of a file beside the manifest, where the tool keeps what it knows of this build folder.
char *manifest_neighbour(const char *name);
// The manifest's own name with another suffix.
char *manifest_sibling(const char *suffix);

#endif
