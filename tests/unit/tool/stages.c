#include "support.h"
#include "stages/reasons.h"
#include "stages/reuse.h"
#include "stages/sections.h"

#include <unistd.h>

// An nvcc that prints a plan with the given last stage.
static const char *read_example_plan(Plan *plan, const char *last)
{
    write_file("plan",
               replaced(format("#$ A=1\n#$ cc -E k.cu -o \"@/a\"\n#$ cudafe++ @/a @/b\n"
                               "#$ cicc @/a -o @/c\n#$ fatbinary @/c\n#$ %s\n",
                               last),
                        "@", process_scratch()));
    *plan = (Plan){ 0 };
    const char *problem = plan_read(plan, list("sh|-c|cat plan"), "k.cu");
    return problem ? problem : reason_in_plan(plan);
}

TEST(a_plan_is_staged_only_if_all_of_it_is_known)
{
    static const char *const rows[][2] = {
        { "cc -c \"-DA=\\\"a b\\\"\" @/b -o k.o", "staged" },
        { "cc -c \"-DA=$HOME\" @/b -o k.o", "a command of the plan needs a shell" },
        { "cc -c @/b -o k.o; rm k.cu", "a command of the plan needs a shell" },
        { "strip @/b", "the plan has an unknown stage, strip" },
        { "cc -E @/b -o k.o", "the plan does not have the usual stages" },
        { "cc -c --coverage @/b -o k.o", "--coverage has the host compiler use other files" },
        { "cc -c -fx=plan @/b -o k.o", "-fx=plan has the host compiler use other files" },
    };
    Plan plan;
    EACH (row, rows) {
        const char *reason = read_example_plan(&plan, (*row)[0]);
        assert_string_equal(reason ? reason : "staged", (*row)[1]);
    }
    assert_null(read_example_plan(&plan, rows[0][0]));
    assert_string_equal(plan_stage(&plan, HostCompiler)->command.word[2], "-DA=\"a b\"");
    assert_string_equal(plan_variable(&plan, "A"), "1");
}

TEST(a_cache_that_was_cut_short_counts_as_empty)
{
    Result result;
    reuse_add(7, (Result){ text_of("output"), text_of("warning") });
    reuse_save("cache");
    reuse_load("cache");
    assert_false(reuse_find(8, &result));
    assert_true(reuse_find(7, &result));
    assert_true(text_equal(result.messages, text_of("warning")));
    assert_int_equal(truncate("cache", (off_t)os_status("cache").size - 1), 0);
    reuse_load("cache");
    assert_false(reuse_find(7, &result));
}

TEST(an_elf_file_that_was_cut_short_is_noticed)
{
    const Text file = text_read("/proc/self/exe");
    assert_true(elf_is_whole(file));
    const size_t sizes[] = { 0, 1024, file.size - 1 };
    EACH (size, sizes)
        assert_false(elf_is_whole((Text){ file.data, *size }));
}
