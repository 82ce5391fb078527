// What every kind of match needs.
#include "rules/match/match.h"

#include <stdio.h>

muster_status match_refuse(muster_error *error, const char *cause) {
    if (!error) return MUSTER_ERROR_INVALID;
    *error = (muster_error){.status = MUSTER_ERROR_INVALID, .item = -1};
    (void)snprintf(error->message, sizeof error->message, "%s", cause);
    return MUSTER_ERROR_INVALID;
}

bool match_is_order(muster_verb verb) {
    switch (verb) {
    case MUSTER_DO_MOVE:
    case MUSTER_DO_PATROL:
    case MUSTER_DO_STOP:
    case MUSTER_DO_HOLD:
    case MUSTER_DO_LAYOUT:
    case MUSTER_DO_JOIN:
    case MUSTER_DO_FOLLOW:
    case MUSTER_DO_APPROACH:
    case MUSTER_DO_SHUTTLE:
    case MUSTER_DO_SET_SPEED: return true;
    default: return false;
    }
}
