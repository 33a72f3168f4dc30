// Nothing builds this folder. Its sources put through the linters those headers that only a user's
// code includes.

#include <cutil.h>

void use_each_macro(void)
{
    CUDA_SAFE_CALL(cudaFree(NULL));
    CUT_CHECK_ERROR("kernel");
}
