#include "support.h"
#include "link/libraries.h"
#include "messages/hints.h"

#include <string.h>

TEST(libraries_are_found_as_the_linker_finds_them)
{
    static const char *const rows[][3] = {
        { "-La|-Lb|-lboth", "", "a/libboth.so" },
        { "-lonly|-L|a|-Lb", "b/libonly.a", "" },
        { "-La|-Wl,-Bstatic|-lboth|-Wl,-Bdynamic|-lboth", "a/libboth.a", "a/libboth.so" },
        { "-La|-l:libboth.a|a/../a/libboth.a", "a/libboth.a", "" },
        { "--for-linker=b/libonly.a|-lnone", "b/libonly.a", "" },
        { "-lsystem|-Wl,-rpath,b/libonly.a|-o|a/libboth.so", "system/libsystem.a", "" },
        { "@options", "b/libonly.a", "" },
    };
    use_manifest("libraries system");
    const Words files =
            list("a/libboth.so|a/libboth.a|b/libboth.a|b/libonly.a|system/libsystem.a|k.o|v.map");
    for (size_t i = 0; i < files.count; i++)
        write_file(files.word[i], "");
    write_file("options", "-Lb -lonly");
    EACH (row, rows) {
        const LinkFiles found = libraries_find(list((*row)[0]));
        assert_words(found.archives, (*row)[1]);
        assert_words(found.shared, (*row)[2]);
    }
    const LinkFiles found = libraries_find(list("k.o|-Wl,--version-script,v.map,-Map=options"));
    assert_words(found.objects, "k.o");
    assert_words(found.scripts, "v.map");
}

TEST(members_with_device_code_are_extracted)
{
    Text archive = text_of("!<arch>\n");
    const char *const members[] = { "odd", "a __nv_relfatbin!", "plain!", "__nv_relfatbin" };
    EACH (member, members) {
        text_add(&archive,
                 format("%-48s%-10zu`\n%s%s", "name", strlen(*member), *member,
                        strlen(*member) % 2 ? "\n" : ""));
    }
    text_write("lib.a", archive);
    assert_words(libraries_extract_device_code("lib.a", "."), "./member0.o|./member1.o");
    assert_string_equal(text_read("member0.o").data, members[1]);
}

TEST(link_errors_get_their_hint_once)
{
    static const char *const rows[][2] = {
        { "k.o: multiple definition of `__cudaRegisterLinkedBinary_1'", "device-linked twice" },
        { "ld.lld: error: undefined symbol: __cudaRegisterLinkedBinary_1", "had no device link" },
        { "undefined reference to `f(thrust::THRUST_300001_SM_750_NS::device_ptr<int>)'",
          "Thrust puts" },
        { "main.o: file not recognized: file truncated", "is damaged" },
        { "undefined reference to `f()'", NULL },
    };
    use_manifest("project app.pro");
    EACH (row, rows) {
        Messages messages = messages_parse(format("%s\n%s\n", (*row)[0], (*row)[0]));
        hints_for_link(&messages);
        assert_int_equal(messages.count, (*row)[1] ? 3 : 2);
        if ((*row)[1]) {
            assert_string_equal(messages.item[2].file, "app.pro");
            assert_non_null(strstr(messages.item[2].text, (*row)[1]));
        }
    }
}
