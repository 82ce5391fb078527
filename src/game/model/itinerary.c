// Asks the battle for a unit's orders, or else the world.
#include "game/model/itinerary.h"

#include "muster_inspect.h"

#include <string.h>

muster_order_id itinerary_order(const session *play, muster_unit_id unit) {
    muster_order_id order = {0};
    muster_unit_info info;
    if (battle_is_armed(session_battle(play)))
        battle_unit_orders(session_battle(play), unit, &order, 1);
    else if (muster_unit_read(session_world(play), unit, &info) == MUSTER_OK)
        order = info.order;
    return order;
}

// A match's own orders are not the session's, so the list ends at one.
void itinerary_read(const session *play, muster_unit_id unit, itinerary *stops) {
    uint32_t given = battle_unit_orders(session_battle(play), unit, stops->orders, ITINERARY_MOST_STOPS),
             index = 0;
    bool is_patrol = false;
    for (stops->count = 0;
         stops->count < given && session_order_find(play, stops->orders[stops->count], &index);
         stops->count++) {
        muster_order_info order = session_order(play, index);
        stops->places[stops->count] = order.to;
        is_patrol |= order.verb == MUSTER_DO_PATROL;
    }
    if (battle_is_armed(session_battle(play)) && !is_patrol) return;
    stops->count = muster_inspect_waypoints(session_world(play), unit, stops->places, ITINERARY_MOST_STOPS);
    memset(stops->orders, 0, stops->count * sizeof *stops->orders);
}
