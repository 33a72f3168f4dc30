#include "migration.h"

#include <stdlib.h>
#include <string.h>

// Where no toolkit can be asked, the oldest that CUDA 13 has.
enum { OldestArchitecture = 75 };

static bool is_accepted(const Migration *migration, const char *number)
{
    const Words accepted = migration->context->architectures;
    return accepted.count > 0 ? words_contain(accepted, number)
                              : strtol(number, NULL, 10) >= OldestArchitecture;
}

// Why a text with sm_52, compute_52, 52 or 5.2 in it cannot stay, or null.
static const char *refusal_of(const Migration *migration, const char *text)
{
    if (matches(replaced(text, "$$", ""), "*$(* *${*"))
        return "qmake-cuda cannot read an architecture from a variable of make's";
    const Words words = words_split(replaced(text, ".", ""), " =,;[]/", NoQuoting);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.word[i];
        if (matches(word, "sm_* compute_* lto_*"))
            word = strchr(word, '_') + 1;
        const char *number = between(word, word + strspn(word, DIGITS));
        if (*number && !is_accepted(migration, number))
            return format("the toolkit does not have sm_%s", number);
    }
    return NULL;
}

static const char *first_refusal(Migration *migration, const Statement *statement, const char *text)
{
    const Words alternatives = project_expand(migration->project, statement, text);
    const char *refusal = NULL;
    for (size_t i = 0; !refusal && i < alternatives.count; i++)
        refusal = refusal_of(migration, alternatives.word[i]);
    return refusal;
}

static void note_refusal(const Statement *statement, const Value *value, const char *refusal)
{
    document_note(statement->document, value->start,
                  format("%s, so it is dropped. Unless CUDA_ARCH or an option "
                         "names another, the build is for this machine's GPUs",
                         refusal));
}

bool drop_refused_architectures(Migration *migration, Variable *list)
{
    bool has_accepted = false;
    FOR_EACH (statement, list->assignments) {
        FOR_EACH_VALUE (value, statement) {
            const char *refusal = first_refusal(migration, statement, value->text);
            has_accepted |= !refusal;
            if (!refusal || !adds_values(statement))
                continue;
            if (list->is_used) {
                document_note(statement->document, value->start,
                              format("%s, but the project reads %s elsewhere too. Name another",
                                     refusal, list->name));
                continue;
            }
            note_refusal(statement, value, refusal);
            value->is_dropped = true;
            if (value > statement->values && matches(value[-1].text, "-gencode -arch -code --g*e"))
                value[-1].is_dropped = true;
        }
    }
    return has_accepted;
}

bool keeps_architecture_option(Migration *migration, const Statement *statement, const Value *value,
                               const char *text)
{
    Variable *list = project_looped(migration->project, statement, text);
    // qmake-cuda reads this variable itself.
    if (list ? equal(list->name, "CUDA_ARCH")
             : matches(text, "*$$CUDA_ARCH *$$CUDA_ARCH,* *$$CUDA_ARCH\"* *$${CUDA_ARCH}*"))
        return false;
    if (list)
        return drop_refused_architectures(migration, list);
    const char *refusal = first_refusal(migration, statement, text);
    if (refusal)
        note_refusal(statement, value, refusal);
    return !refusal;
}
