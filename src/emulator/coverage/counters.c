// Hands clang's counters to GCC's libgcov, which writes one data file for both passes of a .cu.
// The functions here are those by which clang's code would write its own files. They are called
// once, at the start, to learn where the counters are. notes.c numbers functions in the same way.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Each object with coverage has a copy.
#define FOR_CLANG __attribute__((weak, visibility("hidden")))

// These two are libgcov's.
struct gcov_function
{
    const struct gcov_object *owner;
    uint32_t number, line_checksum, flow_checksum;
    struct
    {
        uint32_t count;
        uint64_t *values;
    } arcs;
};

struct gcov_object
{
    uint32_t version;
    struct gcov_object *next;
    uint32_t stamp;
#if __GNUC__ >= 12
    uint32_t checksum;
#endif
    const char *file;
    void (*mergers[__GNUC__ >= 15 ? 10 : __GNUC__ == 14 || __GNUC__ < 10 ? 9 : 8])(void);
    uint32_t function_count;
    struct gcov_function **functions;
};

// NOLINTBEGIN(bugprone-reserved-identifier)
void __gcov_init(struct gcov_object *object);
void __gcov_exit(void);
void __gcov_merge_add(void);
// NOLINTEND(bugprone-reserved-identifier)

static struct gcov_object *object;
static uint32_t is_device_pass;

static void *allocated(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

// The constructors of a file's two passes run one after the other.
FOR_CLANG void llvm_gcda_start_file(const char *name, uint32_t version, uint32_t stamp)
{
    static const char suffix[] = ".device.gcda";
    const size_t length = strlen(name);
    char *file = allocated(strdup(name));
    (void)version;
    is_device_pass = length > strlen(suffix) && !strcmp(name + length - strlen(suffix), suffix);
    if (is_device_pass)
        memcpy(file + length - strlen(suffix), ".gcda", sizeof ".gcda");
    if (object && strcmp(object->file, file) == 0) {
        free(file);
    } else {
        object = allocated(calloc(1, sizeof *object));
        *object = (struct gcov_object){ .version = GCOV_VERSION,
                                        .file = file,
                                        .mergers = { __gcov_merge_add } };
    }
    object->stamp += stamp;
#if __GNUC__ >= 12
    object->checksum = object->stamp;
#endif
}

FOR_CLANG void llvm_gcda_emit_function(uint32_t number, uint32_t line_checksum,
                                       uint32_t flow_checksum)
{
    struct gcov_function *function = allocated(malloc(sizeof *function));
    *function = (struct gcov_function){ .owner = object,
                                        .number = 2 * number + is_device_pass,
                                        .line_checksum = line_checksum,
                                        .flow_checksum = flow_checksum };
    object->functions =
            allocated(reallocarray(object->functions, object->function_count + 1, sizeof(void *)));
    object->functions[object->function_count++] = function;
    if (object->function_count == 1)
        __gcov_init(object);
}

FOR_CLANG void llvm_gcda_emit_arcs(uint32_t count, uint64_t *values)
{
    struct gcov_function *function = object->functions[object->function_count - 1];
    function->arcs.count = count;
    function->arcs.values = values;
}

FOR_CLANG void llvm_gcda_summary_info(void) { }

FOR_CLANG void llvm_gcda_end_file(void) { }

FOR_CLANG void llvm_gcov_init(void (*write_out)(void), void (*reset)(void))
{
    (void)reset;
    write_out();
}

// After the program's own destructors.
__attribute__((destructor(101))) static void write_counts(void)
{
    __gcov_exit();
}
