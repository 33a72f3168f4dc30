#include "support.h"
#include "tracking/depfile.h"
#include "tracking/facts.h"
#include "tracking/files.h"
#include "tracking/record.h"
#include "tracking/settings.h"

#include <unistd.h>

TEST(lists_of_headers_are_read_in_each_compilers_form)
{
    assert_words(
            depfile_of_gcc("a\\ b.o: a.c \\\n x\\ y.h $$z\\#.h \\\r\n c:d.h e\\\\\\ f.h\n\nx.h:\n"),
            "a.c|x y.h|$z#.h|c:d.h|e\\ f.h");
    assert_words(depfile_of_nvcc("k.o : k.cu \\\r\n    /x\\ y.h \\\n    a#$.h\n\n"),
                 "k.cu|/x y.h|a#$.h");
    assert_words(depfile_of_clang("a.h\nb\\\"c.h\na.h\n"), "a.h|b\"c.h");
    assert_words(depfile_of_preprocessed(
                         text_of("# 0 \"k.cu\"\n# 1 \"<built-in>\" 1\n# 1 \"a.h\" 1 3\n"
                                 "# 1 \"\\303\\251.h\" 1\n# 1 \"k.cu\" 2\n# 1 \"a.h\" 1")),
                 "a.h|\303\251.h");
}

TEST(manifest_gives_values_names_and_variables)
{
    use_manifest("outputs a\\ b.o  c\\:d.o\noutputs e.o\n variable A_B=1\n variable A=2=3\nlinker "
                 "x\nverbose");
    assert_words(manifest_names("outputs"), "a b.o|c:d.o|e.o");
    assert_string_equal(manifest_variable("A"), "2=3");
    assert_string_equal(manifest_variable("B"), "");
    assert_true(manifest_has("verbose"));
    assert_false(manifest_has("link"));
}

static Inputs example_inputs(void)
{
    use_manifest("system /none/system\ncovered /none/toolkit\ntarget array");
    write_file("src/k.cu", "#if __has_include( <maybe.h>)");
    write_file("second/sub/w.h", "1");
    write_file("flags", "-I second");
    files_forget();
    return inputs_of_compilation("src/k.cu",
                                 list("./second/sub/w.h|/none/system/s.h|/none/toolkit/../toolkit/"
                                      "t.h|/none/system/array"),
                                 list("-isystemlast|-I|first|-I.|@flags"));
}

TEST(inputs_are_sorted_by_who_may_change_them)
{
    const Inputs inputs = example_inputs();
    assert_words(inputs.texts, "src/k.cu|second/sub/w.h|flags");
    assert_words(inputs.system, "/none/system/s.h|/none/system/array");
    assert_words(inputs.folders, "first|.|second|last|/none/system|src|second/sub");
    assert_words(inputs.names, "second/sub/w.h|sub/w.h|w.h|maybe.h");
    assert_words(inputs.system_names, "s.h|t.h");
    assert_words(inputs_rivals(&inputs), "");
    write_file("first/sub/w.h", "");
    write_file("last/sub/w.h", "");
    files_forget();
    assert_words(inputs_rivals(&inputs), "first/sub/w.h");
}

static const char *staleness(void)
{
    files_forget();
    const char *reason = record_staleness(&(Findings){ 0 }, "k.o", &(Words){ 0 });
    return reason ? reason : "fresh";
}

static void record_example(int64_t start)
{
    const Inputs inputs = example_inputs();
    write_file("k.o", "object");
    set_date("second/sub/w.h", 1000);
    files_forget();
    Text record = record_describe("object", settings_of_rule("object"), &inputs, start);
    facts_add_output(&record, "k.o");
    record_write("k.o", record);
    // Until the file system's clock has moved on.
    const int64_t made = os_status("second/sub/w.h").changed;
    do
        write_file("clock", "x");
    while (os_status("clock").changed <= made);
}

TEST(a_record_names_the_fact_that_no_longer_holds)
{
    static const struct
    {
        const char *file, *text;
        long date;
        const char *reason;
    } rows[] = {
        { "unrelated.h", "", 1, "fresh" },
        { "second/sub/w.h", "1", 1000, "fresh" },
        { "second/sub/w.h", "2", 1000, "second/sub/w.h has changed" },
        { "second/sub/w.h", "1", 999, "second/sub/w.h has changed" },
        { "second/sub/w.h", NULL, 0, "second/sub/w.h is gone" },
        { "flags", "-DA", 1, "flags has changed" },
        { "k.o", "other", 1, "k.o has changed" },
        { "first/sub/w.h", "", 1, "first/sub/w.h may be found in place of another file" },
        { "src/t.h", "", 1, "src/t.h may be found in place of another file" },
        { "second/maybe.h", "", 1, "second/maybe.h may be found in place of another file" },
        { "array", "", 1, "fresh" },
    };
    assert_string_equal(staleness(), "it is not built");
    EACH (row, rows) {
        record_example(INT64_MAX);
        assert_string_equal(staleness(), "fresh");
        os_remove(row->file);
        if (row->text) {
            write_file(row->file, row->text);
            set_date(row->file, row->date);
        }
        assert_string_equal(staleness(), row->reason);
        os_remove(row->file);
    }
}

TEST(a_record_is_not_trusted_if_cut_short_or_if_an_input_changed_meanwhile)
{
    record_example(0);
    assert_string_equal(staleness(), "src/k.cu has changed");
    record_example(INT64_MAX);
    const char *path = record_path("k.o", "record");
    assert_int_equal(truncate(path, (off_t)os_status(path).size - 2), 0);
    assert_string_equal(staleness(), "nothing says how it was made");
}

TEST(a_record_has_the_settings_of_its_rule)
{
    static const char *const rows[][3] = {
        { "object", "command:object b", "its command has changed" },
        { "object", "command:cxx b", "fresh" },
        { "object", "variable NVCC_CCBIN=x", "NVCC_CCBIN has changed" },
        { "cxx", "variable NVCC_CCBIN=x", "fresh" },
        { "cxx", "variable CPATH=x", "CPATH has changed" },
        { "link", "variable LIBRARY_PATH=x", "LIBRARY_PATH has changed" },
        { "cxx", "toolkit file", "the toolkit has changed" },
        { "cxx", "part folder", "qmake-cuda has changed" },
        { "cxx", "programs file\nvariable CUDA_SEARCH_PATH=none:folder",
          "the compiler has changed" },
    };
    write_file("file", "");
    write_file("folder/file", "");
    EACH (row, rows) {
        use_manifest("");
        files_forget();
        record_write("k.o",
                     record_describe((*row)[0], settings_of_rule((*row)[0]), &(Inputs){ 0 }, 0));
        use_manifest((*row)[1]);
        assert_string_equal(staleness(), (*row)[2]);
    }
}

TEST(the_inputs_of_a_large_folder_are_stored_once_and_still_followed)
{
    Words headers = { 0 };
    for (int i = 0; i < 20; i++) {
        words_add(&headers, format("library/%d.h", i));
        write_file(headers.word[i], "");
    }
    write_file("k.cu", "");
    files_forget();
    const Inputs inputs = inputs_of_compilation("k.cu", headers, list("-Ifirst|-Ilibrary"));
    const Text record = record_describe("object", settings_of_rule("object"), &inputs, INT64_MAX);
    assert_false(text_contains(record, "19.h"));
    record_write("k.o", record);
    const char *used = path_join("state", words_last_match(os_list("state"), "*.fact"));
    write_file("state/young.fact", "");
    write_file("state/old.fact", "");
    set_date("state/old.fact", 1);
    set_date(used, 1);
    facts_collect_garbage();
    assert_false(os_status("state/old.fact").is_file);
    assert_true(os_status("state/young.fact").is_file);
    assert_string_equal(staleness(), "fresh");

    write_file("first/19.h", "");
    assert_string_equal(staleness(), "first/19.h may be found in place of another file");
    write_file("library/7.h", "new");
    assert_string_equal(staleness(), "library/7.h has changed");
    os_remove(used);
    assert_string_equal(staleness(), "its record is damaged");
}
