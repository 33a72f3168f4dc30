// qmake preprocesses this, to name a missing package before make trips over it.
// clang-format off

#if !__has_include(<boost/context/detail/fcontext.hpp>)
lacks boost_context
#endif
#if !__has_include(<omp.h>)
lacks openmp
#endif
