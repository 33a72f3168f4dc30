// Launches and copies from kernels. CUDA does not promise that a child starts before its parent has
// ended, so here it never does. Children run one by one in the order of their calls, each with its
// descendants, and tail launches last. That is an order that every stream and event allows.

#include "exec/children.h"

#include "base/report.h"
#include "exec/worker.h"

#include <cuemu/grids.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct child
{
    struct cuemu_operation *operation;
    const struct cuemu_launch *parent;
    bool is_tail;
    struct child *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct child *_Atomic newest; // of the grids that are running, or have just ended

void cuemu_add_child(cudaStream_t stream, struct cuemu_operation *operation)
{
    struct child *child = cuemu_allocated(malloc(sizeof *child));
    *child =
            (struct child){ operation, cuemu_worker->launch, stream == cudaStreamTailLaunch, NULL };
    pthread_mutex_lock(&lock);
    child->next = newest;
    newest = child;
    pthread_mutex_unlock(&lock);
}

static void move_to_front(struct child **list, const struct cuemu_launch *parent, bool is_tail)
{
    pthread_mutex_lock(&lock);
    struct child *others = newest;
    for (struct child **link = &others; *link;) {
        struct child *child = *link;
        if (child->parent != parent || child->is_tail != is_tail) {
            link = &child->next;
            continue;
        }
        *link = child->next;
        child->next = *list;
        *list = child;
    }
    newest = others;
    pthread_mutex_unlock(&lock);
}

// A chain of tail launches can be of any length, so only the outermost call runs anything.
void cuemu_run_children(const struct cuemu_launch *parent)
{
    static CUEMU_THREAD_LOCAL struct child *waiting;
    static CUEMU_THREAD_LOCAL bool is_running;
    if (!newest)
        return;
    move_to_front(&waiting, parent, true);
    move_to_front(&waiting, parent, false);
    if (is_running)
        return;
    is_running = true;
    while (waiting) {
        struct child *child = waiting;
        waiting = child->next;
        child->operation->run(child->operation);
        free(child->operation);
        free(child);
    }
    is_running = false;
}
