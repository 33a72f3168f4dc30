#!/usr/bin/env bats
# The translator leaves out what nothing names in system headers.

load helpers

# Each part is needed, though the program does not spell its name.
write_library() {
    cat >library.h <<'EOF'
#pragma GCC system_header
#include <cstdio>
#include <tuple>
namespace library {
inline void never() { this_would_not_compile(); }
struct Registers { static inline int done = puts("member"); };
namespace quiet { static int done = puts("variable"); }
__attribute__((constructor(200))) inline void starts() { puts("constructor"); }
struct Base { virtual int hidden() { return 1; } int call() { return hidden(); } };
struct Derived : Base { int hidden() { return 2; } };
struct Sized { int (*pointer)(int); int array[sizeof(long)]; void unused(); };
struct Pair { int items[2] = {3, 4}; int *begin() { return items; } int *end() { return items + 2; }
              template<size_t i> int get() { return items[i]; } };
struct Length { Length(int metres) : metres{metres} { } int metres; };
inline int operator+(Length a, Pair) { return a.metres; }
template<class T> struct Box { int open() { return 9; } };
}
template<> struct std::tuple_size<library::Pair> : std::integral_constant<size_t, 2> { };
template<size_t i> struct std::tuple_element<i, library::Pair> { using type = int; };
EOF
}

@test "what is unused is not compiled, and what is used without its name stays" {
    write_library
    build_kernel CONFIG+=c++17 <<'EOF'
#include "library.h"
int main() {
    library::Pair pair;
    auto [first, second] = pair;
    int sum = 0;
    for (int item : pair)
        sum += item;
    printf("%d %zu %d %d %d\n", library::Derived().call(), sizeof(library::Sized), first * second, sum, 5 + pair);
}
EOF
    prints $'constructor\nmember\nvariable\n2 40 12 7 5' "$BUILD/app"
}

@test "an explicit instantiation makes all members, for other files" {
    write_library
    sed -i '/never/d' library.h
    write user.cpp '#include "library.h"' 'extern template struct library::Box<int>;' \
        'int main() { return library::Box<int>().open() != 9; }'
    write k.cu '#include "library.h"' 'template struct library::Box<int>;'
    emulated 'SOURCES = k.cu user.cpp' 'CONFIG += c++17 debug'
    configure
    build -s
    "$BUILD/app"
}
