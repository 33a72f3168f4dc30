// The toolkit's own library has generators for the CPU, which need no GPU and give the numbers of
// those for the device.

#ifndef CUEMU_CURAND_TOOLKIT_H
#define CUEMU_CURAND_TOOLKIT_H

#include <curand.h>

// The toolkit's function of the same name as one of ours.
#define REAL(name) ((__typeof__(&(name)))find_real(#name))
void *find_real(const char *name);

enum distribution {
    BITS,
    LONG_BITS,
    UNIFORM,
    UNIFORM_DOUBLE,
    NORMAL,
    NORMAL_DOUBLE,
    LOG_NORMAL,
    LOG_NORMAL_DOUBLE,
    POISSON
};

struct request
{
    enum distribution distribution;
    void *out;
    size_t count, element_size;
    double mean, deviation;
};

curandStatus_t draw(curandGenerator_t source, const struct request *request);

#endif
