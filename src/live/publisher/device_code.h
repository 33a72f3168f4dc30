#ifndef LIVE_DEVICE_CODE_H
#define LIVE_DEVICE_CODE_H

#include "tokens.h"
#include "view.h"

// Does to the tokens of preprocessed CUDA what cudafe++ does to its text: takes out all that only
// the device pass compiles. A device function gets the body that cudafe++ gives it.
Tokens without_device_code(Tokens tokens, const View *view);

#endif
