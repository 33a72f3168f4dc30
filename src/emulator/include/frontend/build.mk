# The list of device headers that prelude.h includes.

include/cuemu_device.h: kit/include/frontend/cuemu/device | objects
	printf '#include <cuemu/device/%s>\n' $(sort $(notdir $(wildcard $</*.h))) >$@
