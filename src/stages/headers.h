// The one stage that nvcc does itself: listing the headers that the preprocessors read.
#ifndef STAGES_HEADERS_H
#define STAGES_HEADERS_H

#include "plan.h"

// Writes the file of the command's -MF option, in nvcc's form.
void headers_list(const Plan *plan, Words nvcc);

#endif
