// Stream capture. Each stream in a capture has a frontier: the nodes that its next one will depend
// on. An event takes a copy of that, and hands it to the streams that wait for it.

#include "graph/capture.h"

#include "base/report.h"
#include "base/status.h"

#include <pthread.h>
#include <stdlib.h>

struct capture
{
    cudaGraph_t graph;
    bool owns_graph;
    unsigned long long id;
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    cudaStream_t origin;
    bool is_invalid;
};

// The frontier of a stream or an event that is part of a capture.
struct member
{
    cudaStream_t stream;
    cudaEvent_t event;
    struct capture *capture;
    struct cuemu_nodes frontier;
    struct member *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct member *members;
static atomic_int open_captures;
static CUEMU_THREAD_LOCAL enum cudaStreamCaptureMode thread_mode;

static void unlock(pthread_mutex_t **mutex)
{
    pthread_mutex_unlock(*mutex);
}

#define LOCK_UNTIL_RETURN()  \
  pthread_mutex_lock(&lock); \
  __attribute__((cleanup(unlock), unused)) pthread_mutex_t *held = &lock

static struct member *find(const void *stream_or_event)
{
    struct member *it = members;
    while (it && (it->stream ? (void *)it->stream : it->event) != stream_or_event)
        it = it->next;
    return it;
}

static struct member *join(struct capture *capture, cudaStream_t stream, cudaEvent_t event)
{
    struct member *member = cuemu_allocated(malloc(sizeof *member));
    *member = (struct member){ stream, event, capture, { NULL, 0 }, members };
    return members = member;
}

// Removes the members of a capture, or the one of an event.
static void remove_members(const void *capture_or_event)
{
    for (struct member **link = &members; *link;) {
        struct member *it = *link;
        if (it->capture != capture_or_event && it->event != capture_or_event) {
            link = &it->next;
            continue;
        }
        *link = it->next;
        free(it->frontier.items);
        free(it);
    }
}

static cudaError_t invalidate(struct capture *capture, cudaError_t error)
{
    capture->is_invalid = true;
    return cuemu_result(error);
}

// The legacy stream would have to wait for a captured stream, unless that is non-blocking.
static struct member *blocker_of(cudaStream_t stream)
{
    struct member *it = cuemu_is_legacy(stream) ? members : NULL;
    while (it && (!it->stream || it->stream->flags & cudaStreamNonBlocking))
        it = it->next;
    return it;
}

static cudaError_t check_blocker(cudaStream_t stream)
{
    const struct member *blocker = blocker_of(stream);
    return blocker ? invalidate(blocker->capture, cudaErrorStreamCaptureImplicit) : cudaSuccess;
}

static cudaError_t find_valid(struct member **found, cudaStream_t stream)
{
    CUEMU_TRY(check_blocker(stream));
    *found = find(stream);
    CUEMU_REQUIRE(*found, cudaErrorIllegalState);
    CUEMU_REQUIRE(!(*found)->capture->is_invalid, cudaErrorStreamCaptureInvalidated);
    return cudaSuccess;
}

bool cuemu_is_captured(cudaStream_t stream)
{
    if (!open_captures)
        return false;
    LOCK_UNTIL_RETURN();
    return find(stream) || blocker_of(stream);
}

bool cuemu_is_captured_event(cudaEvent_t event)
{
    if (!open_captures)
        return false;
    LOCK_UNTIL_RETURN();
    return find(event);
}

cudaError_t cuemu_capture_task(cudaStream_t stream, struct cuemu_task task)
{
    LOCK_UNTIL_RETURN();
    struct member *it = NULL;
    cudaGraphNode_t node = NULL;
    const cudaError_t status = find_valid(&it, stream);
    if (status != cudaSuccess) {
        cuemu_task_free(task);
        return status;
    }
    CUEMU_TRY(cuemu_graph_add(&node, it->capture->graph, it->frontier.items, it->frontier.count,
                              task));
    it->frontier.count = 0;
    cuemu_nodes_add(&it->frontier, node);
    return cudaSuccess;
}

void cuemu_capture_forget(cudaEvent_t event)
{
    if (!open_captures)
        return;
    LOCK_UNTIL_RETURN();
    remove_members(event);
}

cudaError_t cuemu_capture_record(cudaStream_t stream, cudaEvent_t event)
{
    LOCK_UNTIL_RETURN();
    struct member *it = NULL;
    CUEMU_TRY(find_valid(&it, stream));
    remove_members(event);
    cuemu_nodes_merge(&join(it->capture, NULL, event)->frontier, it->frontier.items,
                      it->frontier.count);
    return cudaSuccess;
}

cudaError_t cuemu_capture_wait(cudaStream_t stream, cudaEvent_t event)
{
    LOCK_UNTIL_RETURN();
    const struct member *recorded = find(event);
    struct member *it = find(stream);
    if (recorded && cuemu_is_legacy(stream))
        return invalidate(recorded->capture, cudaErrorStreamCaptureImplicit);
    if (recorded && !it)
        join(recorded->capture, stream, NULL);
    CUEMU_TRY(find_valid(&it, stream));
    if (!recorded)
        return invalidate(it->capture, cudaErrorStreamCaptureIsolation);
    if (recorded->capture != it->capture) {
        recorded->capture->is_invalid = true;
        return invalidate(it->capture, cudaErrorStreamCaptureMerge);
    }
    cuemu_nodes_merge(&it->frontier, recorded->frontier.items, recorded->frontier.count);
    return cudaSuccess;
}

cudaError_t cuemu_check_event_wait(cudaEvent_t event)
{
    if (!cuemu_is_captured_event(event))
        return cuemu_check_unsafe_call();
    LOCK_UNTIL_RETURN();
    const struct member *it = find(event);
    return it ? invalidate(it->capture, cudaErrorCapturedEvent) : cudaSuccess;
}

cudaError_t cuemu_forbid_capture(cudaStream_t stream)
{
    if (!open_captures)
        return cudaSuccess;
    LOCK_UNTIL_RETURN();
    cudaError_t status = check_blocker(stream);
    for (const struct member *it = members; it; it = it->next) {
        if (!stream || it->stream == stream)
            status = invalidate(it->capture, cudaErrorStreamCaptureUnsupported);
    }
    return status;
}

cudaError_t cuemu_check_unsafe_call(void)
{
    if (!open_captures || thread_mode == cudaStreamCaptureModeRelaxed || cuemu_thread.on_device)
        return cudaSuccess;
    LOCK_UNTIL_RETURN();
    cudaError_t status = cudaSuccess;
    for (const struct member *it = members; it; it = it->next) {
        const enum cudaStreamCaptureMode mode = it->capture->mode;
        if (pthread_equal(it->capture->thread, pthread_self())
                    ? mode != cudaStreamCaptureModeRelaxed
                    : mode == cudaStreamCaptureModeGlobal && mode == thread_mode)
            status = invalidate(it->capture, cudaErrorStreamCaptureUnsupported);
    }
    return status;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(mode && *mode <= cudaStreamCaptureModeRelaxed, cudaErrorInvalidValue);
    const enum cudaStreamCaptureMode previous = thread_mode;
    thread_mode = *mode;
    *mode = previous;
    return cudaSuccess;
}

static cudaError_t begin(cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t *frontier,
                         size_t count, enum cudaStreamCaptureMode mode)
{
    static unsigned long long last_id;
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(mode <= cudaStreamCaptureModeRelaxed, cudaErrorInvalidValue);
    CUEMU_REQUIRE(!cuemu_is_legacy(stream), cudaErrorStreamCaptureUnsupported);
    LOCK_UNTIL_RETURN();
    CUEMU_REQUIRE(!find(stream), cudaErrorIllegalState);
    struct capture *capture = cuemu_allocated(malloc(sizeof *capture));
    *capture = (struct capture){ graph, !graph, ++last_id, mode, pthread_self(), stream, false };
    if (!graph)
        cudaGraphCreate(&capture->graph, 0);
    cuemu_nodes_merge(&join(capture, stream, NULL)->frontier, frontier, count);
    ++open_captures;
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    return begin(stream, NULL, NULL, 0, mode);
}

#if CUDART_VERSION >= 12030
cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *frontier,
                                          const cudaGraphEdgeData *data_of_edges, size_t count,
                                          enum cudaStreamCaptureMode mode)
{
    CUEMU_TRY(cuemu_graph_check(graph, frontier, count, data_of_edges));
    return begin(stream, graph, frontier, count, mode);
}
#endif

static bool is_joined(const struct member *origin)
{
    struct cuemu_nodes before = { 0 };
    cuemu_graph_order(origin->capture->graph, origin->frontier, &before);
    free(before.items);
    bool result = true;
    for (const struct member *it = members; it; it = it->next) {
        for (size_t i = 0; it->stream && it->capture == origin->capture && i < it->frontier.count;
             ++i)
            result &= it->frontier.items[i]->number < before.count;
    }
    return result;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    LOCK_UNTIL_RETURN();
    const struct member *it = find(stream);
    CUEMU_REQUIRE(it, cudaErrorIllegalState);
    struct capture *capture = it->capture;
    if (capture->origin != stream)
        return invalidate(capture, cudaErrorStreamCaptureUnmatched);
    const bool is_right_thread = capture->mode == cudaStreamCaptureModeRelaxed
            || pthread_equal(capture->thread, pthread_self());
    const cudaError_t status = !is_right_thread ? cudaErrorStreamCaptureWrongThread
            : capture->is_invalid               ? cudaErrorStreamCaptureInvalidated
            : !is_joined(it)                    ? cudaErrorStreamCaptureUnjoined
                                                : cudaSuccess;
    if (graph)
        *graph = status == cudaSuccess ? capture->graph : NULL;
    if (capture->owns_graph && !(graph && *graph))
        cudaGraphDestroy(capture->graph);
    remove_members(capture);
    free(capture);
    --open_captures;
    return cuemu_result(status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **frontier,
                                     CUEMU_SINCE_13(const cudaGraphEdgeData **edge_data)
                                             size_t *count)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(status, cudaErrorInvalidValue);
    if (edge_data)
        return cuemu_refuse("asking for the data of a capture's edges");
    LOCK_UNTIL_RETURN();
    CUEMU_REQUIRE(!blocker_of(stream), cudaErrorStreamCaptureImplicit);
    const struct member *it = find(stream);
    *status = !it                     ? cudaStreamCaptureStatusNone
            : it->capture->is_invalid ? cudaStreamCaptureStatusInvalidated
                                      : cudaStreamCaptureStatusActive;
    if (it && id)
        *id = it->capture->id;
    if (it && graph)
        *graph = it->capture->graph;
    if (it && frontier)
        *frontier = it->frontier.items;
    if (it && count)
        *count = it->frontier.count;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
{
    return cudaStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, CUEMU_SINCE_13(NULL) NULL);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                CUEMU_SINCE_13(const cudaGraphEdgeData *edge_data)
                                                        size_t count,
                                                unsigned flags)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(flags <= cudaStreamSetCaptureDependencies, cudaErrorInvalidValue);
    LOCK_UNTIL_RETURN();
    struct member *it = NULL;
    CUEMU_TRY(find_valid(&it, stream));
    CUEMU_TRY(cuemu_graph_check(it->capture->graph, nodes, count, edge_data));
    // The nodes may alias the frontier itself, which cudaStreamGetCaptureInfo gave out.
    struct cuemu_nodes frontier = { 0 };
    if (flags == cudaStreamAddCaptureDependencies)
        cuemu_nodes_merge(&frontier, it->frontier.items, it->frontier.count);
    cuemu_nodes_merge(&frontier, nodes, count);
    free(it->frontier.items);
    it->frontier = frontier;
    return cudaSuccess;
}
