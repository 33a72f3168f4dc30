#include <cuda_check.h>

int class = typoInC;
