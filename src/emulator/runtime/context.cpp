#include "context.h"

#include <boost/context/detail/fcontext.hpp>

namespace fcontext = boost::context::detail;

static_assert(sizeof(cuemu_transfer) == sizeof(fcontext::transfer_t), "the two are laid out alike");

decltype(cuemu_context_make) cuemu_context_make =
        reinterpret_cast<decltype(cuemu_context_make)>(fcontext::make_fcontext);
decltype(cuemu_context_jump) cuemu_context_jump =
        reinterpret_cast<decltype(cuemu_context_jump)>(fcontext::jump_fcontext);
