// What the tests of cuda-tool's modules share. Each test runs in an empty folder of its own.
#ifndef TESTS_TOOL_SUPPORT_H
#define TESTS_TOOL_SUPPORT_H

#include "base/file.h"
#include "base/path.h"
#include "os.h"
#include "tracking/manifest.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) void name(void **state __attribute__((unused)))
#define EACH(row, table) \
  for (const __typeof__(*(table)) *(row) = table; (row) < (table) + COUNT(table); (row)++)
// Lists are written with | between the words.
#define assert_words(words, expected) assert_string_equal(words_join(words, "|"), expected)

Words list(const char *text);
void write_file(const char *path, const char *text);
void set_date(const char *path, long seconds);
void use_manifest(const char *lines);

#define X(name) TEST(name);
#include "tests.def"
#undef X

#endif
