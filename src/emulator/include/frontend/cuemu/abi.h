// What translated kernels and the runtime know of each other. C and C++.

#ifndef CUEMU_ABI_H
#define CUEMU_ABI_H

#include <cuda_runtime_api.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The default model would triple the time of a kernel in a shared library.
#define CUEMU_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

enum { CUEMU_WARP_SIZE = 32, CUEMU_MAX_THREADS = 1024, CUEMU_STATIC_SHARED_LIMIT = 48 * 1024 };

struct cuemu_site
{
    const char *file;
    int line;
};

struct cuemu_parameter
{
    size_t size, alignment;
    bool is_pointer;
};

struct cuemu_kernel
{
    const char *name;
    const void *address; // of the __global__ function
    struct cuemu_site site;
    // Runs the threads of a block from threadIdx on: in turn, until one waits for the others.
    void (*run_threads)(void *const *arguments);
    const struct cuemu_parameter *parameters; // ended by a size of 0
    int max_threads; // from __launch_bounds__, or 0
    size_t static_shared;
    size_t dynamic_shared_limit; // one more than cudaFuncSetAttribute was given, or 0
    int architecture; // its __CUDA_ARCH__, or 0 for the highest in the program
};

struct cuemu_configuration
{
    dim3 grid, block;
    size_t shared;
    cudaStream_t stream;
};

// The <<<...>>> of a launch whose call has yet to return.
struct cuemu_pending_launch
{
    struct cuemu_configuration configuration;
    struct cuemu_site site;
    struct cuemu_pending_launch *outer;
    bool is_taken;
};

// What the lanes of a warp brought to their last exchange.
struct cuemu_exchange
{
    const uint64_t *values; // by lane
    unsigned members;
    unsigned lane; // of the thread that asks
};

struct cuemu_thread
{
    struct cuemu_exchange *fiber; // set once the block's threads run as fibers
    struct cuemu_pending_launch *pending_launch;
    uint64_t path; // of the call that is about to be made, or 0
    uintptr_t device_start, device_size; // see cuemu/addresses.h
    uint64_t known_ranges;
    unsigned spins;
    bool on_device;
    bool has_last_errors; // they have been cleared for this launch
    bool is_split; // the block runs as loops over its threads, and can have no fibers
};

// The context that a switch left behind, and where the resumed side must store it.
struct cuemu_transfer
{
    void *context;
    void **slot;
};

// The checker is not called for reads of constants with no constructor. It has kernels compiled
// apart from their loop over the threads, so that no code sees these change.
#if defined(CUEMU_SANITIZE) && defined(__cplusplus)
extern CUEMU_THREAD_LOCAL const uint3 threadIdx, blockIdx, blockDim, gridDim;
#else
extern CUEMU_THREAD_LOCAL uint3 threadIdx, blockIdx;
extern CUEMU_THREAD_LOCAL dim3 blockDim, gridDim;
#endif
extern CUEMU_THREAD_LOCAL struct cuemu_thread cuemu_thread;

// The position of the calling thread in its block.
__attribute__((always_inline, artificial)) static inline unsigned cuemu_thread_number(void)
{
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

static inline uint3 cuemu_thread_index(unsigned number, dim3 block)
{
    const uint3 index = { number % block.x, number / block.x % block.y,
                          number / block.x / block.y };
    return index;
}

// These three end in the switch itself and leave the rest to cuemu_resume, inlined in the kernel: a
// return instruction after a switch is always mispredicted.
struct cuemu_transfer cuemu_barrier(struct cuemu_site site);
struct cuemu_transfer cuemu_meet(unsigned mask, uint64_t value, struct cuemu_site site);
// Ends a fiber's thread. It is resumed for a later block, or with no fiber set when this one ends.
struct cuemu_transfer cuemu_leave(void);

__attribute__((always_inline, artificial)) static inline void
cuemu_resume(struct cuemu_transfer transfer)
{
    *transfer.slot = transfer.context;
}

int cuemu_barrier_count(bool counts, struct cuemu_site site);
// Waits until no lane of the warp can run. The lanes with the lowest position then go on, and get
// their mask.
unsigned cuemu_converge(uint64_t position, struct cuemu_site site);
// Gives the other threads of the block a turn, and in the end other blocks too.
void cuemu_yield(struct cuemu_site site);
// PTX's bar, for a number of threads or with 0 for all. Returns how many came with counts set.
int cuemu_named_barrier(unsigned id, unsigned threads, bool waits, bool counts,
                        struct cuemu_site site);
__attribute__((noreturn)) void cuemu_end_thread(void);

unsigned cuemu_multiprocessor(void);
unsigned cuemu_multiprocessor_count(void);

void *cuemu_static_shared(size_t size, size_t alignment, const char *name);
void *cuemu_dynamic_shared(void);
size_t cuemu_dynamic_shared_size(void);
// To and from PTX's 32-bit addresses of shared memory.
uint32_t cuemu_shared_offset(const void *address);
void *cuemu_shared_address(uint32_t offset, struct cuemu_site site);

// The kernels' heap.
void *cuemu_malloc(size_t size);
void cuemu_free(void *memory);

int cuemu_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
__attribute__((noreturn)) void cuemu_assert_fail(const char *condition, const char *file,
                                                 unsigned line, const char *function);
// Reports the fault, makes the error sticky, and ends the kernel.
__attribute__((noreturn)) void cuemu_trap(cudaError_t error, struct cuemu_site site,
                                          const char *what);

void cuemu_add_kernel(struct cuemu_kernel *kernel);
void cuemu_remove_kernel(struct cuemu_kernel *kernel);
// on_host is what host code knows the variable by: a copy, unless it is managed.
void cuemu_add_symbol(void *address, void *on_host, size_t size, const char *name, bool is_managed,
                      bool is_constant);
void cuemu_remove_symbol(void *address);
void cuemu_add_architecture(int architecture);

// A null configuration is a kernel that was called like a function.
cudaError_t cuemu_launch(const struct cuemu_kernel *kernel,
                         const struct cuemu_configuration *configuration, void *const *arguments);
void cuemu_launched_no_kernel(struct cuemu_site site);

// The checker's, for code that is built with cuda_emulation_sanitize.
uint3 *cuemu_checker_thread_index(void);
void cuemu_checker_suppress(const char *list);
void cuemu_checker_polls(void);
void cuemu_checker_takes_value(const struct cuemu_exchange *exchange, unsigned lane);
void cuemu_checker_votes(void);
void cuemu_checker_copies_async(const void *to, size_t size);
void cuemu_checker_commits_copies(void);
void cuemu_checker_awaits_copies(unsigned pending_groups);
void cuemu_checker_hands_over_copies(void);
void cuemu_checker_reaches_end(struct cuemu_site site);
void cuemu_checker_overruns(struct cuemu_site site, const void *address);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
