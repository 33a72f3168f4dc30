#include "support.h"
#include "messages/messages.h"

TEST(messages_are_moved_to_the_users_line)
{
    static const char *const rows[][2] = {
        { "/usr/include/a.h:5:1: error: e\nk.cu:9:1: note: f requested here\n",
          "k.cu:9:1: error: e\n/usr/include/a.h:5:1: note: reported in this header\nk.cu:9:1: "
          "note: f requested here\n" },
        { "k.cu:1:1: error: nvcc: expected a \"}\" at end of source\nk.cu:4:1: note: to match\n",
          "k.cu:4:1: error: expected a \"}\" at end of source\nk.cu:4:1: note: to match\n" },
        // These stay as they are.
        { "/usr/include/a.h:5:1: error: e\n\nk.cu:9:1: note: f requested here\n", NULL },
        { "own/include/thrust/a.h:5:1: error: e\nk.cu:9:1: note: f requested here\n", NULL },
        { "  k.cu:1:1: error: an excerpt\r\nk.cu:3: warning: no column\n", NULL },
    };
    write_file("own/include/thrust/a.h", "");
    EACH (row, rows) {
        Messages messages = messages_parse((*row)[0]);
        messages_blame_own_lines(&messages);
        assert_string_equal(messages_format(messages).data, (*row)[(*row)[1] ? 1 : 0]);
    }
}
