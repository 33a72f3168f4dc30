#include "support.h"
#include "base/hash.h"
#include "base/table.h"

#include <string.h>
#ifndef NO_XXHASH
#  include <xxhash.h>
#endif

TEST(hash_is_xxh64)
{
#ifdef NO_XXHASH
    skip();
#else
    unsigned char bytes[300];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(i * 167 + 13);
    Hash hash = 0;
    for (size_t size = 0; size < sizeof bytes; size++) {
        const Hash expected = XXH64(bytes + 1, size, hash);
        hash_bytes(&hash, bytes + 1, size);
        assert_int_equal(hash, expected);
    }
#endif
}

TEST(patterns_match_whole_strings)
{
    static const struct
    {
        const char *string, *patterns;
        bool matches;
    } rows[] = {
        { "-O2", "-O*", true },   { "-O", "-O*", true },     { "-O2", "-O", false },
        { "-g", "-O* -g", true }, { "aXbXc", "*X*c", true }, { "aXbXcd", "*X*c", false },
        { "", "*", true },        { "a", "", false },        { "ab", "a b", false },
        { "a", "a*b *c", false },
    };
    EACH (row, rows)
        assert_int_equal(matches(row->string, row->patterns), row->matches);
}

TEST(words_split_by_each_kind_of_quoting)
{
    static const struct
    {
        const char *text, *separators;
        Quoting quoting;
        const char *words;
    } rows[] = {
        { " a  'b c' ", " ", NoQuoting, "a|'b|c'" },
        { "a \"b c\" 'd e' f\\ g", " ", FileQuoting, "a|b c|'d|e'|f g" },
        { "'a \\' \"b \\\" c\"", " ", ShellQuoting, "a \\|b \" c" },
        { "a\\,b,\"c,d\",,e", ",", ListQuoting, "a,b|\"c,d\"|e" },
        { "c:\\a \"b c\\\\\" d\\\"e 'f", " ", WindowsQuoting, "c:\\a|b c\\|d\"e|'f" },
    };
    EACH (row, rows)
        assert_words(words_split(row->text, row->separators, row->quoting), row->words);
    assert_words(words_lines("a\r\n\nb"), "a||b");

    const Words awkward = WORDS("a b\\", "c\\\"d", "e\\f", "g&h");
    assert_string_equal(words_for_windows(awkward), "\"a b\\\\\" \"c\\\\\\\"d\" e\\f \"g&h\"");
    assert_words(words_split(words_for_windows(awkward), " ", WindowsQuoting),
                 words_join(awkward, "|"));
}

TEST(paths_are_tidied_and_cleaned)
{
    static const char *const rows[][3] = {
        { "./a//b/", "a/b", "a/b" },
        { "a/../b", "a/../b", "b" },
        { "../a/../../b", "../a/../../b", "../../b" },
        { "/a/./..", "/a/..", "/" },
        { "", ".", "." },
        { "a/..b/.c", "a/..b/.c", "a/..b/.c" },
    };
    EACH (row, rows) {
        assert_string_equal(path_tidy((*row)[0]), (*row)[1]);
        assert_string_equal(path_clean((*row)[0]), (*row)[2]);
    }
    assert_string_equal(path_below("a/b/c", "a"), "b/c");
    assert_null(path_below("ab/c", "a"));
    assert_null(path_below("/a", "."));
    assert_string_equal(path_folder("/a"), "/");
    assert_string_equal(path_suffix("a.b/c"), "");
}

TEST(table_keeps_every_key_as_it_grows)
{
    Table table = { 0 };
    for (int i = 0; i < 5000; i++)
        assert_true(table_add(&table, format("key%d", i)));
    for (int i = 0; i < 5000; i++)
        assert_false(table_add(&table, format("key%d", i)));
    assert_string_equal(table_find(&table, "key12/rest", strlen("key12")), "key12");
    assert_null(table_get(&table, "key"));
}

TEST(a_word_is_found_across_the_pieces_of_a_file)
{
    enum { Size = 3 << 20 };
    const Text text = { memset(resize(NULL, Size), 0, Size), Size };
    memcpy(text.data + (1 << 20) - 3, "needle", sizeof "needle");
    text_write("large", text);
    assert_true(file_contains("large", "needle"));
    assert_false(file_contains("large", "needles"));
    assert_true(text_equal(text_read("large"), text));
}
