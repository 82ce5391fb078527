// What every kind of match needs.
#include "rules/match/match.h"

#include <stdio.h>

muster_status match_refuse(muster_error *error, const char *cause) {
    if (!error) return MUSTER_ERROR_INVALID;
    *error = (muster_error){.status = MUSTER_ERROR_INVALID, .item = -1};
    (void)snprintf(error->message, sizeof error->message, "%s", cause);
    return MUSTER_ERROR_INVALID;
}
