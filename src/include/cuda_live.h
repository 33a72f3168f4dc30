/* Tells a program when CONFIG += cuda_live has given it new kernels. C and C++. */
#ifndef QMAKE_CUDA_LIVE_H
#define QMAKE_CUDA_LIVE_H

#ifdef __cplusplus
extern "C" {
#endif

/* The callback runs on a thread of its own, once launches use the new kernels. A program has one,
   and null removes it. When this function returns, the earlier one is no longer running. */
#ifdef QMAKE_CUDA_LIVE
void cuda_live_set_callback(void (*callback)(void *context), void *context);
#else
static inline void cuda_live_set_callback(void (*callback)(void *context), void *context)
{
    (void)callback;
    (void)context;
}
#endif

#ifdef __cplusplus
}
#endif

#endif
