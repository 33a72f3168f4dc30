#include "base/hooks.h"

const struct cuemu_hooks *cuemu_hooks;
