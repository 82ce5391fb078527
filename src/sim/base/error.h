// Fills in the caller's error value.
#ifndef SIM_BASE_ERROR_H
#define SIM_BASE_ERROR_H

#include "muster.h"

// Both return the status, so that a check is one line. `error` may be NULL.
muster_status refuse(muster_error *error, muster_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
muster_status refuse_memory(muster_error *error);

// Names the item at fault in an error that is already filled in.
muster_status blame(muster_error *error, muster_status status, uint32_t item);

#endif
