// What the player can do to formations: choose a layout, draw a front, and try them with stragglers.
#ifndef GAME_SESSION_FORMATION_ORDERS_H
#define GAME_SESSION_FORMATION_ORDERS_H

#include "game/session/commander.h"

// False if the unit is in no formation, or in one that has failed.
bool formation_of(const run_state *runs, muster_unit_id unit, muster_formation_info *formation);

// That of the selection's formation, or else the last one chosen, or else the newest built-in one on the map.
muster_layout_id layout_in_use(const command_state *commander);

// Whether the player has asked for companies, or the selection stands in them.
bool companies_in_use(const command_state *commander);

// Switches to formation mode, and puts the selection in this layout at once if it has an order.
void order_layout(command_state *commander, muster_layout_id shape);

// A front rank, drawn from its left end to its right.
typedef struct front {
    muster_stance stance;
    vec anchor, ahead;
    muster_slot_preview *slots; // the caller frees them
    uint32_t slot_count;
} front;

vec front_place(const front *made, uint32_t slot); // in the world

// For the selection. False for want of memory.
bool front_make(const command_state *commander, vec left, vec right, front *made);
void order_front(command_state *commander, vec left, vec right, command_purpose purpose);

void order_freeze(command_state *commander);
void order_remove(command_state *commander);

// The formation member that is nearest to a place and is not selected, or else null.
muster_unit_id join_target(const command_state *commander, vec place);

// The selection joins the formation of `member`. If that is null, the player is told that there is none.
void order_join(command_state *commander, muster_unit_id member);

#endif
