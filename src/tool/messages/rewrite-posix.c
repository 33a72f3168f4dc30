// diagnostics.sed brings nvcc's syntax into gcc's.
#include "messages.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../os.h"
#include "../tracking/manifest.h"

Messages messages_rewrite(Text printed, const char *source, const char *scratch)
{
    const Streams streams = { path_join(scratch, "raw"), path_join(scratch, "rewritten"), NULL };
    Text input = text_of(format("%s\n", source));
    text_append(&input, printed.data, printed.size);
    text_write(streams.input, input);
    const char *script =
            path_join(manifest_value("kit"), "features/cuda/generators/gnumake/diagnostics.sed");
    // Excerpts come in any encoding. If sed fails, the user must still see what nvcc said.
    const int status = process_run(WORDS("LC_ALL=C", "sed", "-E", "-f", script), streams);
    return messages_parse(status == 0 ? text_read(streams.output).data : printed.data);
}

const char *message_heading(const Message *message)
{
    return format("%s:%s:%s: %s: ", message->file, message->line, message->column,
                  message->severity);
}

void messages_run_demangler(Words names, const char *output)
{
    const Streams streams = { format("%s.in", output), output, NULL };
    text_write(streams.input, text_of(format("%s\n", words_join(names, "\n"))));
    process_run(WORDS("c++filt"), streams);
}
