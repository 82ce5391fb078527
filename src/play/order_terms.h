// What an order asked for that the world does not tell again.
#ifndef PLAY_ORDER_TERMS_H
#define PLAY_ORDER_TERMS_H

#include "muster.h"

enum { TERMS_MOST_WALLS = 8 };

typedef struct order_terms {
    float route_limit, within, reach, pause;
    muster_then then;
    muster_target target;
    uint32_t team, target_count;
    muster_unit_id first_target;
    uint32_t target_group; // one more than the group that all its targets are of, or 0
    uint32_t wall_count;   // that it approaches or shuttles between, of which the first are kept
    muster_wall_id walls[TERMS_MOST_WALLS];
    uint32_t purpose;
} order_terms;

// Of a command that the world has just taken.
order_terms order_terms_of(const muster_world *world, const muster_command *command);

static inline bool verb_seeks_contact(muster_verb verb) {
    return verb == MUSTER_DO_APPROACH || verb == MUSTER_DO_SHUTTLE;
}

#endif
