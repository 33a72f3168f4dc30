// cuda-insight does the work of make cuda-report, cuda-ptx, cuda-sass, cuda-sanitize and
// cuda-profile. It is a program apart from cuda-tool so that an ordinary build does not wait for
// it.
#ifndef INSIGHT_H
#define INSIGHT_H

#include "base/words.h"

// What a command returns in a project that has nothing for it, such as a library for cuda-profile.
enum { NotForThisProject = -1 };

int report_command(Words arguments);
int ptx_command(Words arguments);
int sass_command(Words arguments);
int sanitize_command(Words arguments);
int profile_command(Words arguments);
int modules_command(Words arguments);
int gpus_command(Words arguments);

// What the Makefile says of its project, as lists of words that each follow "--:KEY".
//
//   project        the .pro                   kit            qmake-cuda's folder
//   tree           the top build folder       configuration  debug or release
//   compiler       for this machine's C       libraries      the linker's words
//   program        an application's file
//
// A project with CUDA sources has these too:
//
//   sources, embedded   the files that become objects, and those that become resources
//   real, virtual       the architectures, and as nvcc's options, architecture-flags
//   toolkit, folder     the toolkit's root, and a folder for this program's files
//   tool, compile       how cuda-tool's commands begin, and the one that compiles
//   host-flags, nvcc    the C++ compiler's flags; nvcc and its options
//   config              any of rdc, lto and clang; and for the last, clang-flags
Words project_words(const char *key);
// The first of those words, or "".
const char *project_word(const char *key);
// The file that tells the top of a subdirs build that a project has answered. Null elsewhere.
const char *project_answer_file(void);
// This program's own file.
extern const char *own_program;

#endif
