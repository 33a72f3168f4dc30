#ifndef CUEMU_QUEUE_RELOAD_H
#define CUEMU_QUEUE_RELOAD_H

// Calls what cuemu_before_next_grid was given, if anything.
void cuemu_take_reloaded_code(void);

#endif
