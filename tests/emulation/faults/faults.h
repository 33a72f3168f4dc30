// A comment marks each line that the report of a fault must name: "error:", "note:", or "either:"
// where the two sides of a race may come in any order.

#pragma once

#include <cstddef>
#include <initializer_list>

constexpr int count = 64;
constexpr size_t bytes = count * sizeof(int);

extern bool isMended;
// Each has count elements. The first is all zero, and nothing has written the last.
extern int *device, *managed, *pinned, *fresh;

template<class T>
T choose(T faulty, T mended)
{
    return isMended ? mended : faulty;
}

struct Fault
{
    const char *name;
    void (*run)();
};

struct Faults
{
    Faults(std::initializer_list<Fault> added);
};
