#pragma once

// A .h is all that the rest of the program sees of CUDA: plain declarations.
int addOnDevice(int a, int b);
