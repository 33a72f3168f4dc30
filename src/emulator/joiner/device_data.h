#ifndef CUEMU_JOINER_DEVICE_DATA_H
#define CUEMU_JOINER_DEVICE_DATA_H

#include "object.h"

// For the sanitizer: gathers the device's static data in two sections that hold nothing of the
// host's, with a gap after each variable.
void device_data_set_apart(struct object *device);

#endif
