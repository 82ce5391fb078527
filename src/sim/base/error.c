// Fills in the caller's error value.
#include "sim/base/error.h"

#include <stdarg.h>
#include <stdio.h>

muster_status refuse(muster_error *error, muster_status status, const char *format, ...) {
    if (!error) return status;
    *error = (muster_error){.status = status, .item = -1};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

muster_status refuse_memory(muster_error *error) {
    return refuse(error, MUSTER_ERROR_NO_MEMORY, "out of memory");
}

muster_status blame(muster_error *error, muster_status status, uint32_t item) {
    if (error) error->item = (int32_t)item;
    return status;
}
