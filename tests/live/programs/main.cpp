// Prints a line with the numbers of one frame for each line that it reads.
#include "frame.h"

#include <cuda_live.h>

#include <cstdio>

static void reloaded(void *context)
{
    std::fputs(static_cast<const char *>(context), stderr);
}

int main()
{
    static char word[] = "called back\n";
    cuda_live_set_callback(reloaded, word);
    std::fputs("started\n", stderr);
    for (char line[64]; std::fgets(line, sizeof line, stdin);) {
        const char *separator = "";
        for (const int number : frame()) {
            std::printf("%s%d", separator, number);
            separator = " ";
        }
        std::puts("");
        std::fflush(stdout);
    }
}
