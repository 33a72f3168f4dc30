// What cuda_live adds to the host code of a .cu.

#include "../../live/description.h"
