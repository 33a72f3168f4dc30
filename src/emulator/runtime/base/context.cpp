#include "base/context.h"

#include <boost/context/detail/fcontext.hpp>

namespace fcontext = boost::context::detail;

static_assert(sizeof(cuemu_transfer) == sizeof(fcontext::transfer_t), "the two are laid out alike");

using Make = void *(*)(void *, size_t, void (*)(cuemu_transfer));
using Jump = cuemu_transfer (*)(void *, void **);
using Call = cuemu_transfer (*)(void *, void **, cuemu_transfer (*)(cuemu_transfer));
using Any = void (*)();

const Make cuemu_context_make =
        reinterpret_cast<Make>(reinterpret_cast<Any>(fcontext::make_fcontext));
const Jump cuemu_context_jump =
        reinterpret_cast<Jump>(reinterpret_cast<Any>(fcontext::jump_fcontext));
const Call cuemu_context_call =
        reinterpret_cast<Call>(reinterpret_cast<Any>(fcontext::ontop_fcontext));
