#include "toolkit.h"

#include "support.h"

#include <dlfcn.h>

extern const char toolkit_library[]; // its path, from build.mk

static curandStatus_t missing(void)
{
    return CURAND_STATUS_INITIALIZATION_FAILED;
}

static void *library;

static void load_library(void)
{
    library = dlopen(toolkit_library, RTLD_LAZY);
    if (!library)
        fprintf(stderr, "cuda_emulation: error: cuRAND needs the toolkit's library: %s\n",
                dlerror());
}

void *find_real(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    return library ? dlsym(library, name) : (void *)missing;
}

curandStatus_t draw(curandGenerator_t source, const struct request *request)
{
#define DRAW(name, ...) return REAL(name)(source, request->out, request->count, ##__VA_ARGS__)
    switch (request->distribution) {
    case BITS:
        DRAW(curandGenerate);
    case LONG_BITS:
        DRAW(curandGenerateLongLong);
    case UNIFORM:
        DRAW(curandGenerateUniform);
    case UNIFORM_DOUBLE:
        DRAW(curandGenerateUniformDouble);
    case NORMAL:
        DRAW(curandGenerateNormal, (float)request->mean, (float)request->deviation);
    case NORMAL_DOUBLE:
        DRAW(curandGenerateNormalDouble, request->mean, request->deviation);
    case LOG_NORMAL:
        DRAW(curandGenerateLogNormal, (float)request->mean, (float)request->deviation);
    case LOG_NORMAL_DOUBLE:
        DRAW(curandGenerateLogNormalDouble, request->mean, request->deviation);
    default:
        DRAW(curandGeneratePoisson, request->mean);
    }
}
