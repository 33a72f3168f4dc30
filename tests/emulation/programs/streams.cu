// The order of work in streams, events, host functions, and calls from several host threads.

#include "show.h"

#include <atomic>
#include <thread>
#include <vector>

__global__ void append(int *digits, int digit)
{
    *digits = *digits * 10 + digit;
}
__global__ void say(int number)
{
    printf("kernel %d printed %s, %.1f and %llu\n", number, "text", 2.5, 1ULL << 40);
}
__global__ void countArguments(int *out)
{
    *out = printf("%d%% %s\n", 100, "counted");
}

static void appendOnHost(void *digits)
{
    *static_cast<int *>(digits) = *static_cast<int *>(digits) * 10 + 9;
}

static void hold(void *isReleased)
{
    while (!*static_cast<std::atomic<bool> *>(isReleased))
        std::this_thread::yield();
}

static void noteStatus(cudaStream_t, cudaError_t status, void *out)
{
    *static_cast<int *>(out) = 100 + status;
}

static void order(cudaStream_t first, cudaStream_t apart, cudaEvent_t event)
{
    int *digits = nullptr;
    cudaMallocHost(&digits, sizeof(int));
    *digits = 0;
    append<<<1, 1, 0, first>>>(digits, 1);
    append<<<1, 1>>>(digits, 2);
    append<<<1, 1, 0, cudaStreamPerThread>>>(digits, 3);
    append<<<1, 1, 0, cudaStreamLegacy>>>(digits, 4);
    SHOW(cudaLaunchHostFunc(first, appendOnHost, digits));
    SHOW(cudaEventRecord(event, first));
    SHOW(cudaStreamWaitEvent(apart, event));
    append<<<1, 1, 0, apart>>>(digits, 5);
    SHOW(cudaStreamSynchronize(apart));
    printf("order %d\n", *digits);
    SHOW(cudaStreamAddCallback(first, noteStatus, digits, 0));
    finish();
    printf("callback %d\n", *digits);
    cudaFreeHost(digits);
}

static void whileHeld(cudaStream_t first, cudaStream_t apart, cudaEvent_t start, cudaEvent_t end)
{
    std::atomic<bool> isReleased(false);
    float milliseconds = -1;
    cudaEventRecord(start, first);
    cudaLaunchHostFunc(first, hold, &isReleased);
    cudaEventRecord(end, first);
    SHOW(cudaStreamQuery(first));
    SHOW(cudaStreamQuery(apart));
    SHOW(cudaEventQuery(end));
    SHOW(cudaEventElapsedTime(&milliseconds, start, end));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    isReleased = true;
    SHOW(cudaEventSynchronize(end));
    SHOW(cudaEventQuery(end));
    SHOW(cudaEventElapsedTime(&milliseconds, start, end));
    printf("time passed %d\n", milliseconds > 0);
}

static void fromThreads()
{
    std::vector<std::thread> threads;
    int results[4] = {};
    for (int &result : results) {
        threads.emplace_back([&result] {
            for (int round = 0; round < 25; ++round) {
                cudaStream_t stream = nullptr;
                int *digits = nullptr;
                int value = round;
                cudaStreamCreate(&stream);
                cudaMalloc(&digits, sizeof(int));
                cudaMemcpyAsync(digits, &value, sizeof value, cudaMemcpyHostToDevice, stream);
                append<<<1, 1, 0, stream>>>(digits, 1);
                cudaStreamDestroy(stream);
                cudaMemcpy(&value, digits, sizeof value, cudaMemcpyDeviceToHost);
                cudaFree(digits);
                result += value;
            }
        });
    }
    for (std::thread &thread : threads)
        thread.join();
    printf("threads %d %d %d %d\n", results[0], results[1], results[2], results[3]);
}

int main()
{
    cudaStream_t first = nullptr;
    cudaStream_t apart = nullptr;
    cudaEvent_t start = nullptr;
    cudaEvent_t end = nullptr;
    unsigned flags = 0;
    SHOW(cudaStreamCreate(&first));
    SHOW(cudaStreamCreateWithPriority(&apart, cudaStreamNonBlocking, -1));
    SHOW(cudaStreamGetFlags(apart, &flags));
    printf("flags %u\n", flags);
    SHOW(cudaEventCreate(&start));
    SHOW(cudaEventCreate(&end));
    order(first, apart, start);
    whileHeld(first, apart, start, end);
    fromThreads();

    say<<<1, 1>>>(1);
    printf("the host prints first\n");
    const Results<int> count(1);
    countArguments<<<1, 1>>>(count);
    count.show("arguments");
    SHOW(cudaEventDestroy(start));
    SHOW(cudaEventDestroy(end));
    SHOW(cudaStreamDestroy(first));
    SHOW(cudaStreamDestroy(apart));
}
