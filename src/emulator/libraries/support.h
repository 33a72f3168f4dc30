// What all the libraries need.

#ifndef CUEMU_LIBRARIES_SUPPORT_H
#define CUEMU_LIBRARIES_SUPPORT_H

#include <cuemu/library.h>

#include <library_types.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Success is 0 in every library's type of status.
#define REQUIRE(condition, status) \
  do {                             \
    if (!(condition))              \
      return (status);             \
  } while (0)
#define TRY(call)                       \
  do {                                  \
    const __auto_type outcome = (call); \
    REQUIRE(outcome == 0, outcome);     \
  } while (0)

static inline void restore_last_error(const cudaError_t *error)
{
    cuemu_keep_error(*error);
}

// What fails inside one of NVIDIA's libraries does not show in the program's cudaGetLastError().
#define SPARE_LAST_ERROR()                                                            \
  __attribute__((cleanup(restore_last_error), unused)) const cudaError_t last_error = \
          cudaPeekAtLastError()

static inline void unlock(pthread_mutex_t **mutex)
{
    pthread_mutex_unlock(*mutex);
}

#define LOCK_UNTIL_RETURN(mutex) \
  pthread_mutex_lock(mutex);     \
  __attribute__((cleanup(unlock), unused)) pthread_mutex_t *held = (mutex)

// Zeroed memory, for where there is no caller left to tell of a failure.
static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + !count, size);
    if (!memory) {
        fputs("cuda_emulation: error: the emulator ran out of memory\n", stderr);
        abort();
    }
    return memory;
}

// Answers a call such as cufftGetProperty.
static inline bool give_version(libraryPropertyType part, int *value, int major, int minor,
                                int patch)
{
    REQUIRE(value && part <= PATCH_LEVEL, false);
    *value = part == MAJOR_VERSION ? major : part == MINOR_VERSION ? minor : patch;
    return true;
}

#endif
