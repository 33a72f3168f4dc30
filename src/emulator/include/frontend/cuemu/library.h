// All that the emulated libraries use of the runtime, beyond CUDA's own API.

#ifndef CUEMU_LIBRARY_H
#define CUEMU_LIBRARY_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

// Queues a function as if it were a kernel, with a copy of its arguments. The last error stays.
cudaError_t cuemu_library_launch(cudaStream_t stream, void (*run)(void *arguments),
                                 const void *arguments, size_t size);

// These three tell the sanitizer. Before the launch: this must all be live memory of the device's.
void cuemu_library_uses(const void *start, size_t size);
// Within the function: this must have been written, or now has been.
void cuemu_library_reads(const void *start, size_t size);
void cuemu_library_wrote(const void *start, size_t size);

// Within the function: whether the device can reach an address. If not, that is its fault, as a
// kernel's would be, and the function must return.
bool cuemu_library_reaches(const void *address);

// Device memory that the program may use and not free. cuemu_library_free alone frees it.
cudaError_t cuemu_library_allocate(void **memory, size_t size);
void cuemu_library_free(void *memory);

// Makes an error the thread's last one.
void cuemu_keep_error(cudaError_t error);
// Prints that a feature is not emulated, and returns cudaErrorNotSupported.
cudaError_t cuemu_refuse(const char *feature);
// The number of calls of cudaDeviceReset so far.
unsigned cuemu_reset_count(void);

// Fails if CUDA_VISIBLE_DEVICES hides the device.
cudaError_t cuemu_check_visible(void);
// Starts the driver, and fails where no call may be made: see base/process.h.
cudaError_t cuemu_check_caller(void);
// Whether the program has made a call of the runtime's that starts the driver.
bool cuemu_is_started(void);
// Whether this thread has made one that needs a context, since it last asked.
bool cuemu_take_context_use(void);

// The allocation that holds an address, or zeros.
struct cuemu_block
{
    void *start;
    size_t size;
    unsigned long long serial; // no other allocation ever has it
};
struct cuemu_block cuemu_block_at(const void *address);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
