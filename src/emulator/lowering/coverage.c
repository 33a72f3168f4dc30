// Has LLVM count lines for gcov, before the other passes change the flow. clang has named the
// files.

#include "lines.h"
#include "passes.h"

void count_lines(void)
{
    EACH_FUNCTION (function) {
        if (is_emulators_function(function))
            add_attribute(function, "noprofile");
    }
    run_passes("insert-gcov-profiling");
}
