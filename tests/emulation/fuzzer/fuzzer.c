#include "translate.h"

#include <stdint.h>
#include <stdlib.h>

// The host's text is the device's without its backticks' contents, so that the two mostly agree.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    char *host = malloc(size + 1);
    size_t host_size = 0;
    bool is_left_out = false;
    for (size_t i = 0; i < size; ++i) {
        is_left_out ^= data[i] == '`';
        if (!is_left_out)
            host[host_size++] = (char)data[i];
    }
    translate(&(struct translation){ (const char *)data, host, size, host_size, size % 2 }, nowhere,
              nowhere);
    free(host);
    return 0;
}
