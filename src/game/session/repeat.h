// The same orders again: in another mode or layout, or at another pace.
#ifndef GAME_SESSION_REPEAT_H
#define GAME_SESSION_REPEAT_H

#include "game/session/commander.h"

// Gives each selected unit its order again, with the waypoints that it has left. If `shape` is not null, that
// is the new layout, and formations change to it on the move. Returns how many units had an order.
uint32_t order_repeat(command_state *commander, muster_layout_id shape);

// Sets the mode, and repeats the selection's orders in it, unless that would branch the run or its twin.
void order_switch_mode(command_state *commander, muster_mode mode);

// Turns speed matching on or off, and gives the selection its orders again that way.
void order_match_speed(command_state *commander, bool matches);

// Whether groups keep blocks of their own from now on. A selected formation changes at once.
void order_companies(command_state *commander, bool keeps);

#endif
