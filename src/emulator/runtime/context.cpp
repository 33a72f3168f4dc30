#include "context.h"

#include <boost/context/detail/fcontext.hpp>

namespace fcontext = boost::context::detail;

// cuemu_transfer has the layout of transfer_t. A cast, unlike a conversion, leaves a tail call.
template<class To, class From>
static To *as(From *function)
{
    return reinterpret_cast<To *>(reinterpret_cast<void (*)()>(function));
}

void *cuemu_context_make(void *stack_top, size_t size, void (*entry)(cuemu_transfer))
{
    return fcontext::make_fcontext(stack_top, size, as<void(fcontext::transfer_t)>(entry));
}

cuemu_transfer cuemu_context_jump(void *to, void **slot)
{
    static_assert(sizeof(cuemu_transfer) == sizeof(fcontext::transfer_t), "");
    auto *volatile jump = as<cuemu_transfer(void *, void **)>(fcontext::jump_fcontext);
    return jump(to, slot);
}
