// nvlink looks for NVVM in the toolkit that nvcc runs from, and NVIDIA's wheels have it elsewhere.
#ifndef TOOL_MIRROR_H
#define TOOL_MIRROR_H

#include "../tracking/job.h"

// Makes a toolkit that has the library there. Returns the start of a command that runs its nvcc.
Words mirror_toolkit(const Job *job, const char *nvvm);

#endif
