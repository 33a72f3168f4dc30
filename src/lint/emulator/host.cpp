// The front end as the host's side of a .cu reads it.

#include "templates.h"

#include <cuemu/coverage.h>
