// The front end as the host pass of a .cu reads it.

#include "templates.h"
