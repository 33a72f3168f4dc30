#include "driver.h"

#include <dlfcn.h>
#include <pthread.h>

static LiveDriver driver_calls;
static bool has_driver;

// cuda.h has macros that give a name its version.
#define LIVE_SPELLED(name) #name

static void load_driver(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library)
        return;
    has_driver = true;
#define LIVE_LOOK_UP(name) \
  has_driver &= (*(void **)&driver_calls.name = dlsym(library, LIVE_SPELLED(name))) != NULL;
    LIVE_DRIVER_CALLS(LIVE_LOOK_UP)
#undef LIVE_LOOK_UP
    *(void **)&driver_calls.function_name = dlsym(library, "cuFuncGetName");
    *(void **)&driver_calls.function_parameter = dlsym(library, "cuFuncGetParamInfo");
}

const LiveDriver *live_driver(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_driver);
    return has_driver ? &driver_calls : NULL;
}

const char *live_error_text(CUresult result)
{
    const char *text = NULL;
    live_driver()->cuGetErrorString(result, &text);
    return text ? text : "the kernel is unknown to CUDA's runtime";
}
