// Sorts the options of a recipe's commands into those that qmake-cuda gives by itself, and the
// project's own. An option in a variable is judged where it stands, under its conditions.
#include "migration.h"

#include <stdlib.h>
#include <string.h>

#define HOST_OPTION "-Xcompiler --compiler-options"
#define ARCHITECTURE_OPTION "-arch --gpu-architecture -gencode --generate-code -code --gpu-code"
#define COMPILER_OPTION "-ccbin --compiler-bindir"
#define RDC_OPTION "-rdc --relocatable-device-code"
#define STANDARD_OPTION "-std --std"
#define SUPPLIED_WITH_VALUE                                                                       \
  "-o --output-file -odir --output-directory -x --x -m --machine -cudart --cudart -O --optimize " \
  "-L --library-path -l --library -Xlinker --linker-options --cl-version -MF -MT"
#define OTHERS_WITH_VALUE \
  "-X* --*-options -I --include-path -isystem -D --define-macro -include -keep-dir --keep-dir"

// These follow from the Qt kit and CONFIG, mean nothing to a compilation, or are gone from nvcc.
#define SUPPLIED                                                                                \
  "-c --compile -cuda --cuda -dc --device-c -dlink --device-link -g --debug -G --device-debug " \
  "-m32 -m64 -m$* -O0 -O1 -O2 -O3 -M -MD -MMD -MP -L* --use-local-env -fPIC -deviceemu "        \
  "*${QMAKE_FILE_* *.cu *.o *.obj *.a *.so *.lib -DWIN32 -DWIN64 -D_MBCS -D_CONSOLE -D_WINDOWS"
#define SUPPLIED_FOR_HOST                                                                       \
  "-fPIC -fpic -fPIE -g -O -O0 -O1 -O2 -O3 -m64 -m32 -std=* -pipe /MD* /MT* -MD -MDd -MT -MTd " \
  "/EHsc -EHsc /W3 /nologo -nologo /O* /Zi -Zi /RTC1 /FS /Fd* /wd4819"
// What qmake-cuda passes to nvcc, or what the link takes.
#define SUPPLIED_VARIABLES                                                             \
  "INCLUDEPATH DEFINES LIBS QMAKE_LIBDIR QMAKE_CXXFLAGS* QMAKE_CFLAGS* QMAKE_LFLAGS* " \
  "QMAKE_INCDIR* QMAKE_COMPILER_DEFINES CUDA_ARCH *.commands"
#define SETTINGS "NVCCFLAGS NVCC_OPTIONS NVCCFLAGS_DEBUG NVCCFLAGS_RELEASE"
#define SUPPLIED_BY_MAKE "*$(INCPATH)* *$(DEFINES)* *$(CXXFLAGS)* *$(CFLAGS)* *$(LIBS)* $(OBJECTS)"
// Recipes are often pasted without the lines that set these.
#define USUAL_VARIABLES "NVCC* CUDA_INC CUDA_LIBS CUDA_DEFINES MSVCRT_*"

static bool sift_values(Migration *migration, Statement *statement);

// Whether the text passes on nothing but what qmake-cuda passes anyway.
static bool is_supplied_text(Project *project, const Statement *statement, const char *text)
{
    // A join of anything but a variable is empty.
    if (matches(text, SUPPLIED_BY_MAKE " *$$[QT_INSTALL_HEADERS]* $$join(\"*"))
        return true;
    Variable *list = project_looped(project, statement, text);
    list = list ? list : project_listed(project, text);
    if (!list || list->is_busy)
        return false;
    if (matches(list->name, SUPPLIED_VARIABLES))
        return true;
    if (list->assignments.count == 0)
        return matches(list->name, USUAL_VARIABLES);
    bool is_supplied = true;
    list->is_busy = true;
    FOR_EACH (assignment, list->assignments) {
        FOR_EACH_VALUE (value, assignment)
            is_supplied &=
                    !adds_values(assignment) || is_supplied_text(project, assignment, value->text);
    }
    list->is_busy = false;
    return is_supplied;
}

// The options for the host compiler that are the project's own. Null if it takes variables to say
// them.
static const char *own_host_options(Project *project, const Statement *statement, const char *text)
{
    if (is_supplied_text(project, statement, text))
        return "";
    const Words alternatives = project_expand(project, statement, text);
    Words own = { 0 };
    size_t count = 0;
    for (size_t i = 0; i < alternatives.count; i++) {
        if (is_supplied_text(project, statement, alternatives.word[i]))
            continue;
        const Words options = words_split(alternatives.word[i], ", ", NoQuoting);
        for (size_t j = 0; j < options.count; j++, count++) {
            if (!matches(options.word[j], SUPPLIED_FOR_HOST))
                words_add(&own, options.word[j]);
        }
    }
    return own.count > 0 && (own.count == count || strchr(text, '$')) ? NULL : words_join(own, ",");
}

// A .cu gets the project's standard, and from CUDA 13 at least C++17.
static bool raises_standard(Project *project, const char *standard)
{
    const Words config = project_values(project, "CONFIG");
    return matches(standard, "c++17 c++2*") && !words_contain(config, standard)
            && !words_last_match(config,
                                 equal(standard, "c++17") ? "c++1z c++2* c++latest" : "c++latest");
}

static bool keeps_host_options(Project *project, const Statement *statement, Value *last,
                               const char *argument)
{
    const char *own = own_host_options(project, statement, argument);
    if (own && *own)
        last->replacement = format(
                "%s%s", between(last->text, last->text + strlen(last->text) - strlen(argument)),
                own);
    return !own || *own;
}

// The argument is in the last of the option's values.
static bool keeps_option(Migration *migration, const Statement *statement, const char *option,
                         Value *last, const char *argument)
{
    Project *project = migration->project;
    if (matches(option, HOST_OPTION))
        return keeps_host_options(project, statement, last, argument);
    if (matches(option, ARCHITECTURE_OPTION))
        return keeps_architecture_option(migration, statement, last, argument);
    if (matches(option, STANDARD_OPTION))
        return raises_standard(project, argument);
    if (matches(option, RDC_OPTION)) {
        migration->needs_rdc |= words_contain(project_expand(project, statement, argument), "true");
        return false;
    }
    if (matches(option, COMPILER_OPTION)) {
        if (!all_match(project_expand(project, statement, argument),
                       "g++ gcc cl cl.exe $$QMAKE_CXX $(CXX)"))
            document_note(statement->document, last->start,
                          "-ccbin is dropped, and nvcc uses the project's compiler. If it needs "
                          "another, set CUDA_HOST_COMPILER");
        return false;
    }
    if (matches(option, "-I --include-path -isystem"))
        return !is_toolkit_path(migration, statement, argument)
                && !is_supplied_text(project, statement, argument);
    return !matches(option, SUPPLIED_WITH_VALUE) && !equal(argument, "-fastimul");
}

static bool keeps_variable(Migration *migration, Variable *variable)
{
    if (variable->is_busy)
        return false;
    variable->is_busy = true;
    bool has_own = variable->assignments.count == 0;
    FOR_EACH (assignment, variable->assignments) {
        // What the project also reads elsewhere is only judged, on a copy.
        Statement copy = *assignment;
        if (variable->is_used && copy.value_count > 0) {
            const size_t size = copy.value_count * sizeof *copy.values;
            copy.values = memcpy(resize(NULL, size), copy.values, size);
        }
        has_own |= adds_values(assignment) && sift_values(migration, &copy);
    }
    variable->is_busy = false;
    if (!matches(variable->name, SETTINGS))
        return has_own;
    variable->is_setting = true;
    return false;
}

// The text that joins a list tells what its entries are.
static bool keeps_joined_list(Migration *migration, Variable *list, const char *call)
{
    if (matches(call, "*-gencode* *-arch*"))
        return drop_refused_architectures(migration, list);
    return !matches(call, "*-l'* *-l\"* *-l,* *-l) *-L*")
            && drop_toolkit_values(migration, list, "");
}

static bool keeps_value(Migration *migration, const Statement *statement, const Value *value)
{
    Project *project = migration->project;
    Variable *list = project_listed(project, value->text);
    if (list && matches(list->name, SETTINGS))
        return keeps_variable(migration, list);
    if (is_supplied_text(project, statement, value->text))
        return false;
    if (list && starts_with(value->text, "$$join"))
        return keeps_joined_list(migration, list, value->text);
    if (list && !is_nvcc(value->text + (list->assignments.count > 0))
        && !project_looped(project, statement, value->text))
        return keeps_variable(migration, list);

    const Words words = project_expand(project, statement, value->text);
    migration->needs_rdc |= words_last_match(words, "-dc --device-c -dlink --device-link") != NULL;
    if (is_nvcc(words.word[0]) || is_toolkit_path(migration, statement, value->text))
        return false;
    if (equal(value->text, "-D_DEBUG"))
        return migration->context->sources.test_debug_macro;
    if (starts_with(value->text, "-l"))
        return matches(value->text, "-lineinfo -lto -ldir* -ltoir");
    return matches(value->text, "-D*=* -I*") || !all_match(words, SUPPLIED);
}

static bool takes_value(const char *option)
{
    return matches(option, HOST_OPTION " " ARCHITECTURE_OPTION " " COMPILER_OPTION)
            || matches(option, RDC_OPTION " " STANDARD_OPTION)
            || matches(option, SUPPLIED_WITH_VALUE " " OTHERS_WITH_VALUE);
}

// Returns whether any value is left.
static bool sift_values(Migration *migration, Statement *statement)
{
    const Value *const end = statement->values + statement->value_count;
    bool has_own = false, lost_architecture = false;
    FOR_EACH_VALUE (value, statement) {
        if (value->is_dropped)
            continue;
        Value *first = value;
        const char *equals = strchr(value->text, '=');
        const char *option = equals ? between(value->text, equals) : value->text;
        bool is_kept;
        if (!takes_value(option) || (!equals && value + 1 == end)) {
            is_kept = keeps_value(migration, statement, value);
        } else {
            value += !equals;
            is_kept = keeps_option(migration, statement, option, value,
                                   equals ? equals + 1 : value->text);
            // -code is an error without its -arch.
            if (matches(option, "-arch --gpu-architecture"))
                lost_architecture = !is_kept;
            is_kept &= !lost_architecture || !matches(option, "-code --gpu-code");
        }
        if (is_kept && strstr(value->text, "${QMAKE_FILE_")) {
            document_note(statement->document, value->start,
                          format("%s is dropped, since NVCCFLAGS is the same for every source",
                                 first->text));
            is_kept = false;
        }
        first->is_dropped = value->is_dropped = !is_kept;
        has_own |= is_kept;
    }
    return has_own;
}

const char *own_options(Migration *migration, Statement *command)
{
    sift_values(migration, command);
    Words own = { 0 };
    FOR_EACH_VALUE (value, command) {
        const char *text = value->replacement ? value->replacement : value->text;
        if (value->is_dropped)
            continue;
        if (matches(text, "$(EXPORT_*)"))
            text = format("$$%s", project_listed(migration->project, text)->name);
        words_add(&own, text);
    }
    return words_join(own, " ");
}
