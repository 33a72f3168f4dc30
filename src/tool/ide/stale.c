// Tells cuda-insight which of its outputs to make again. They are not among the Makefile's, so
// that an ordinary build does not check them.
#include "../commands.h"
#include "../tracking/record.h"

#include <stdio.h>
#include <stdlib.h>

int stale_command(Words arguments)
{
    Findings findings = { 0 };
    for (size_t i = 0; i < arguments.count; i++) {
        if (record_staleness(&findings, arguments.word[i], &(Words){ 0 }))
            puts(arguments.word[i]);
    }
    return EXIT_SUCCESS;
}
