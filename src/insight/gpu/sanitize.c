// make cuda-sanitize: runs compute-sanitizer, and rewrites its findings as the program runs.
#include "gpu.h"
#include "insight.h"
#include "tools.h"
#include "base/file.h"
#include "base/table.h"
#include "os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOG_PREFIX "========= "

// A line of a finding. One that names code has its function, and its place if that is known.
typedef struct
{
    const char *text, *function;
    Place place;
    bool is_host, is_exact;
} Frame;

static struct
{
    // The lines of the finding that is being read.
    Words lines;
    Table shown;
    unsigned long repeats;
    bool lacks_device_line, lacks_host_line;
} findings;

// Reads " in FILE:LINE" and returns the rest.
static const char *read_place(const char *at, Place *place)
{
    const char *file = after(at, " in "), *colon = file ? strrchr(file, ':') : NULL;
    if (!colon || !strspn(colon + 1, DIGITS))
        return at;
    char *rest;
    const unsigned line = (unsigned)strtoul(colon + 1, &rest, 10);
    *place = *place_new(os_current_folder(), between(file, colon), line, NULL);
    return rest;
}

// "Host Frame: FUNCTION in FILE:LINE [ADDRESS]". A library's relative path leads nowhere from here.
static Frame read_host_frame(const char *text)
{
    const char *end = strstr(text, " in ");
    Frame frame = { .is_host = true, .is_exact = true };
    if (end)
        read_place(end, &frame.place);
    if (frame.place.file && !os_status(frame.place.file).is_file)
        frame.place.file = NULL;
    end = frame.place.file ? end : strstr(text, " [0x");
    frame.function = end ? between(text, end) : text;
    frame.text = format("called from %s", frame.function);
    return frame;
}

// "... at SYMBOL+0xOFFSET in FILE:LINE ...", which has no file in a build without line information.
static Frame read_frame(const char *line)
{
    if (starts_with(line, "Host Frame: "))
        return read_host_frame(after(line, "Host Frame: "));
    const char *plus = strstr(line, "+0x"), *start = plus;
    if (!plus)
        return (Frame){ .text = line };
    while (start > line && start[-1] != ' ')
        start--;
    // A function that is not inlined may lie inside its kernel's code, as $KERNEL$FUNCTION.
    const Words parts = words_split(between(start, plus), "$", NoQuoting);
    if (parts.count == 0)
        return (Frame){ .text = line };
    const char *owner = parts.word[0], *symbol = parts.word[*start == '$' && parts.count > 1];
    Frame frame = { .function = name_of(symbol) };
    char *end;
    const unsigned long offset = strtoul(plus + 1, &end, 16);
    const char *rest = read_place(end, &frame.place);
    if (!frame.place.file)
        frame.place = gpu_place_of_instruction(*start == '$' ? owner : between(start, plus), offset,
                                               NULL);
    frame.is_exact = frame.place.file != NULL;
    if (!frame.is_exact)
        frame.place = gpu_place_of_function(symbol);
    const char *lead = replaced(between(line, start), "Device Frame:", "called from");
    if (ends_with(lead, "at "))
        lead = format("%.*sin ", (int)strlen(lead) - 3, lead);
    frame.text = format("%s%s%s", lead, frame.function, rest);
    return frame;
}

// The launch goes through a host function that has the kernel's name and line.
static bool is_stub(const Frame *frames, size_t index)
{
    for (size_t i = 0; frames[index].is_host && i < index; i++) {
        if (frames[i].function && !frames[i].is_host
            && ends_with(frames[index].function, frames[i].function))
            return true;
    }
    return false;
}

// The first frame in the user's own code gets the blame, or failing that the first with a line.
static size_t blamed_frame(const Frame *frames, size_t count)
{
    size_t blamed = count;
    for (size_t i = count; i-- > 0;) {
        if (frames[i].place.file
            && (blamed == count || !place_is_foreign(frames[i].place)
                || place_is_foreign(frames[blamed].place)))
            blamed = i;
    }
    return blamed;
}

static void print_finding(const Frame *frames, size_t count)
{
    const size_t blamed = blamed_frame(frames, count);
    const char *headline = frames[0].text;
    const char *severity = starts_with(headline, "Warning: ") ? "warning" : "error";
    if (matches(headline, "Warning:* Error:*"))
        headline = strchr(headline, ':') + 2;
    const bool is_located_below =
            count > 1 && frames[1].function && starts_with(frames[1].text, "in ");
    if (is_located_below)
        headline = format("%.*s %s", (int)strlen(headline) - ends_with(headline, "."), headline,
                          frames[1].text);
    say(blamed < count ? frames[blamed].place : (Place){ 0 }, severity, headline);

    bool has_host_frames = false;
    for (size_t i = 1 + is_located_below; i < count; i++) {
        has_host_frames |= frames[i].is_host;
        if (i == blamed || is_stub(frames, i))
            continue;
        if (place_is_foreign(frames[i].place))
            printf("    %s\n", frames[i].text);
        else
            say(frames[i].place, "note", frames[i].text);
    }
    findings.lacks_device_line |= blamed < count && !frames[blamed].is_exact;
    findings.lacks_host_line |= blamed == count && has_host_frames;
}

// Each thread that makes a mistake has a finding, so one is shown for each instruction.
static void finish_finding(void)
{
    const Words lines = findings.lines;
    findings.lines = (Words){ 0 };
    if (lines.count == 0)
        return;
    Text key = text_of(lines.word[0]);
    for (size_t i = 1; i < lines.count; i++)
        text_add(&key,
                 strstr(lines.word[i], "+0x") || strstr(lines.word[i], "[0x") ? lines.word[i] : "");
    if (!table_add(&findings.shown, key.data)) {
        findings.repeats++;
        return;
    }
    Frame *frames = resize(NULL, lines.count * sizeof *frames);
    for (size_t i = 0; i < lines.count; i++)
        frames[i] = read_frame(lines.word[i]);
    print_finding(frames, lines.count);
}

static void read_log_line(const char *line)
{
    const char *text = starts_with(line, LOG_PREFIX) ? after(line, LOG_PREFIX) : line;
    const char *detail = text + strspn(text, " ");
    if (detail == text || !*detail)
        finish_finding();
    // A host frame has its binary on a line of its own.
    if (!*detail || equal(text, "COMPUTE-SANITIZER") || starts_with(detail, "Saved host backtrace")
        || (detail != text && starts_with(detail, "in /")))
        return;
    if (strstr(text, " SUMMARY: ") || starts_with(text, "Target application returned"))
        printf("compute-sanitizer: %s\n", text);
    else
        words_add(&findings.lines, format("%s", detail));
}

// Reads the whole lines that have come since the last call.
static void read_log(FILE *log)
{
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, log)) > 0;) {
        if (line[length - 1] != '\n') {
            fseek(log, -length, SEEK_CUR);
            break;
        }
        line[length - 1] = '\0';
        read_log_line(line);
    }
    clearerr(log);
    free(line);
}

static void print_remarks(void)
{
    if (findings.repeats > 0)
        printf("Left out: %s at the same places.\n", counted(findings.repeats, "more finding"));
    if (findings.lacks_device_line)
        printf("Some findings are on their function's line, not their own. %s\n",
               gpu_reason_for_no_line());
    if (findings.lacks_host_line)
        puts("For the lines of host code, make a debug build or add CONFIG += force_debug_info.");
}

int sanitize_command(Words arguments)
{
    const char *tool = words_take(&arguments);
    tool = tool && *tool ? tool : "memcheck";
    if (!matches(tool, "memcheck racecheck initcheck synccheck"))
        refuse(format("TOOL= takes memcheck, racecheck, initcheck or synccheck, not '%s'.", tool));
    const Words program = gpu_program("cuda-sanitize",
                                      "With no GPU, a build with CONFIG += cuda_emulation_sanitize "
                                      "finds such mistakes on the CPU.",
                                      arguments);
    if (program.count == 0)
        return NotForThisProject;

    const char *path = scratch_file("findings");
    text_write(path, (Text){ 0 });
    FILE *log = fopen(path, "re");
    if (!log)
        die("open", path);
    const Words command = WORDS(tool_require("compute-sanitizer"), "--tool", tool, "--demangle",
                                "no", "--strip-paths", "no", "--print-limit", "1000",
                                "--error-exitcode", "1", "--log-file", path);
    const Process child =
            process_start(words_concat(command, program), (Words){ 0 }, INHERITED_STREAMS);
    int status;
    for (bool has_ended = false; !has_ended;) {
        process_await(-1, 200);
        has_ended = process_ended(child, &status);
        read_log(log);
    }
    fclose(log);
    finish_finding();
    print_remarks();
    return status;
}
