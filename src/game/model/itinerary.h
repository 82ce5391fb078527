// Where a unit has been told to go. In a battle the world does not know, since a fight breaks into an order.
#ifndef GAME_MODEL_ITINERARY_H
#define GAME_MODEL_ITINERARY_H

#include "game/draw/geometry.h"
#include "play/session.h"

enum { ITINERARY_MOST_STOPS = 256 };

typedef struct itinerary {
    uint32_t count;
    vec places[ITINERARY_MOST_STOPS];             // the clicks that are left, from the present one on
    muster_order_id orders[ITINERARY_MOST_STOPS]; // null where only the click is known
} itinerary;

// The one that it was given, even while it has turned aside to fight. Null if it has none.
muster_order_id itinerary_order(const session *play, muster_unit_id unit);

void itinerary_read(const session *play, muster_unit_id unit, itinerary *stops);

#endif
