// The GPU's arithmetic and order of evaluation, in places where only a compiler can see them.

#include "four.h"

#include <initializer_list>
#include <vector>

__global__ void convertArguments(int *out, float dark, float huge)
{
    const uint2 pixel = make_uint2(dark, huge);
    const uchar4 colour = make_uchar4(dark, huge, 0, 0);
    out[0] = pixel.x;
    out[1] = pixel.y;
    out[2] = colour.x;
    out[3] = colour.y;
}

struct Cell
{
    __device__ explicit Cell(float x) : column(x) { }
    unsigned column;
};

__global__ void convertInitialisers(int *out, float data, float huge)
{
    const auto toIndex = [](float x) -> int { return x; };
    const unsigned row(data);
    out[0] = Cell(data).column;
    out[1] = toIndex(huge);
    out[2] = row;
    out[3] = (unsigned)data;
}

template<class T>
struct Wide
{
    T low;
};

template<class T>
__device__ Wide<T> operator<<(Wide<T> wide, int count)
{
    return { wide.low << count };
}

__global__ void shiftBesideOperator(int *out, int bits)
{
    out[0] = (1U << bits) - 1;
}

__device__ __attribute__((noinline)) float residual(float a, float b, float c)
{
    return a * b + c;
}

__global__ void fuseOutOfLine(int *out, float a, float c)
{
    out[0] = __float_as_int(residual(a, a, c));
}

__global__ void addLongDoubles(int *out, double tiny)
{
    out[0] = (1.0L + tiny) - 1.0L > 0;
}

__global__ void storeNan(int *out, float big)
{
    float *real = reinterpret_cast<float *>(out);
    *real = big * big * *real;
}

__device__ int draw(int &state)
{
    return ++state;
}

struct Canvas
{
    __device__ void plot(int x, int y) const { pixels[0] = x, pixels[1] = y; }
    int *pixels;
};

__device__ Canvas canvasOf(int *pixels)
{
    return { pixels };
}

struct Level
{
    __device__ friend Level operator-(Level a, Level b) { return { a.height - b.height }; }
    int height;
};

__device__ Level sink(int &state)
{
    return { state -= 4 };
}

__device__ int position;

__device__ int advance(int step)
{
    return position += step;
}

__device__ int digits(int hundreds, int ones)
{
    return 100 * hundreds + ones;
}

__global__ void order(int *out)
{
    int state = 0;
    canvasOf(out).plot(draw(state), draw(state));
    state = 20;
    out[2] = (sink(state) - sink(state)).height; // NOLINT(misc-redundant-expression)
    out[3] = digits(advance(1), advance(2));
}

struct Counted
{
    __device__ explicit Counted(int *copies) : copies(copies) { }
    __device__ Counted(const Counted &other) : copies(other.copies) { ++*copies; }
    int *copies;
};

__device__ Counted counted(int *&copies)
{
    return Counted(copies);
}

__device__ void take(Counted, Counted) { } // NOLINT(performance-unnecessary-value-param)

template<class T>
__device__ const T &smaller(const T &a, const T &b)
{
    return b < a ? b : a;
}

struct Run
{
    __device__ Run(int count, int) : length(count) { }
    __device__ Run(std::initializer_list<int> items) : length(items.size()) { }
    int length;
};

__global__ void keepCalls(int *out)
{
    take(counted(out), counted(out));
    int state = 6;
    out[1] = smaller<float>(draw(state), draw(state));
    state = 2;
    out[2] = Run(draw(state), draw(state)).length;
}

int main()
{
    show("conversions of arguments", 1, convertArguments, -3.0f, 1e20f);
    show("conversions in initialisers", 1, convertInitialisers, -3.0f, 1e20f);
    show("a shift beside an operator", 1, shiftBesideOperator, 32);
    show("a fused product out of line", 1, fuseOutOfLine, 1.000244140625f, -1.00048828125f);
    show("long double", 1, addLongDoubles, 1e-18);
    show("a stored NaN", 1, storeNan, 1e30f);
    show("order", 1, order);
    show("copies, temporaries and overloads", 1, keepCalls);
}
