// The driver's streams and events, its captures, and its names for OpenGL interop.

#include "context.h"

AS_RUNTIME(cuStreamCreate(CUstream *stream, unsigned flags),
           cudaStreamCreateWithFlags(stream, flags))
AS_RUNTIME(cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority),
           cudaStreamCreateWithPriority(stream, flags, priority))
AS_RUNTIME(cuStreamDestroy(CUstream stream), cudaStreamDestroy(stream))
AS_RUNTIME(cuStreamGetFlags(CUstream stream, unsigned *flags), cudaStreamGetFlags(stream, flags))
AS_RUNTIME(cuStreamGetPriority(CUstream stream, int *priority),
           cudaStreamGetPriority(stream, priority))
AS_RUNTIME(cuStreamGetId(CUstream stream, unsigned long long *id), cudaStreamGetId(stream, id))
AS_RUNTIME(cuStreamQuery(CUstream stream), cudaStreamQuery(stream))
AS_RUNTIME(cuStreamSynchronize(CUstream stream), cudaStreamSynchronize(stream))
AS_RUNTIME(cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags),
           cudaStreamWaitEvent(stream, event, flags))
AS_RUNTIME(cuStreamAddCallback(CUstream stream, CUstreamCallback function, void *data,
                               unsigned flags),
           cudaStreamAddCallback(stream, (cudaStreamCallback_t)function, data, flags))
AS_RUNTIME(cuStreamAttachMemAsync(CUstream stream, CUdeviceptr memory, size_t size, unsigned flags),
           cudaStreamAttachMemAsync(stream, pointer(memory), size, flags))
AS_RUNTIME(cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data),
           cudaLaunchHostFunc(stream, function, data))

AS_RUNTIME(cuEventCreate(CUevent *event, unsigned flags), cudaEventCreateWithFlags(event, flags))
AS_RUNTIME(cuEventDestroy(CUevent event), cudaEventDestroy(event))
AS_RUNTIME(cuEventRecord(CUevent event, CUstream stream), cudaEventRecord(event, stream))
AS_RUNTIME(cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags),
           cudaEventRecordWithFlags(event, stream, flags))
AS_RUNTIME(cuEventQuery(CUevent event), cudaEventQuery(event))
AS_RUNTIME(cuEventSynchronize(CUevent event), cudaEventSynchronize(event))
AS_RUNTIME(cuEventElapsedTime(float *time, CUevent start, CUevent end),
           cudaEventElapsedTime(time, start, end))

AS_RUNTIME(cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode),
           cudaStreamBeginCapture(stream, (enum cudaStreamCaptureMode)mode))
AS_RUNTIME(cuStreamEndCapture(CUstream stream, CUgraph *graph), cudaStreamEndCapture(stream, graph))
AS_RUNTIME(cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status),
           cudaStreamIsCapturing(stream, (enum cudaStreamCaptureStatus *)status))
AS_RUNTIME(cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                       unsigned long long flags),
           cudaGraphInstantiateWithFlags(executable, graph, flags))
AS_RUNTIME(cuGraphLaunch(CUgraphExec executable, CUstream stream),
           cudaGraphLaunch(executable, stream))
AS_RUNTIME(cuGraphExecDestroy(CUgraphExec executable), cudaGraphExecDestroy(executable))
AS_RUNTIME(cuGraphDestroy(CUgraph graph), cudaGraphDestroy(graph))

// Their header needs OpenGL's.
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *it, unsigned buffer,
                                         unsigned flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *it, unsigned image, unsigned target,
                                        unsigned flags);

AS_RUNTIME(cuGraphicsGLRegisterBuffer(CUgraphicsResource *it, unsigned buffer, unsigned flags),
           cudaGraphicsGLRegisterBuffer((cudaGraphicsResource_t *)it, buffer, flags))
AS_RUNTIME(cuGraphicsGLRegisterImage(CUgraphicsResource *it, unsigned image, unsigned target,
                                     unsigned flags),
           cudaGraphicsGLRegisterImage((cudaGraphicsResource_t *)it, image, target, flags))
AS_RUNTIME(cuGraphicsUnregisterResource(CUgraphicsResource it),
           cudaGraphicsUnregisterResource((cudaGraphicsResource_t)it))
AS_RUNTIME(cuGraphicsResourceSetMapFlags(CUgraphicsResource it, unsigned flags),
           cudaGraphicsResourceSetMapFlags((cudaGraphicsResource_t)it, flags))
AS_RUNTIME(cuGraphicsMapResources(unsigned count, CUgraphicsResource *list, CUstream stream),
           cudaGraphicsMapResources((int)count, (cudaGraphicsResource_t *)list, stream))
AS_RUNTIME(cuGraphicsUnmapResources(unsigned count, CUgraphicsResource *list, CUstream stream),
           cudaGraphicsUnmapResources((int)count, (cudaGraphicsResource_t *)list, stream))
AS_RUNTIME(cuGraphicsResourceGetMappedPointer(CUdeviceptr *memory, size_t *size,
                                              CUgraphicsResource it),
           cudaGraphicsResourceGetMappedPointer((void **)memory, size, (cudaGraphicsResource_t)it))
AS_RUNTIME(cuGraphicsSubResourceGetMappedArray(CUarray *array, CUgraphicsResource it,
                                               unsigned layer, unsigned level),
           cudaGraphicsSubResourceGetMappedArray((cudaArray_t *)array, (cudaGraphicsResource_t)it,
                                                 layer, level))
