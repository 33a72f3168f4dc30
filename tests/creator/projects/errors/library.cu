#include <thrust/execution_policy.h>
#include <thrust/fill.h>

struct Point
{
    int x;
};

void reset(Point *points)
{
    thrust::fill(thrust::seq, points, points + 1, 3);
}
