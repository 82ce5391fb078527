// The player's commands to the world, and the feedback that each gets.
#ifndef GAME_ORDERS_H
#define GAME_ORDERS_H

#include "game/app.h"

// Tells the player if the command is refused. `outcome` may be NULL.
bool order_apply(app *game, const muster_command *command, muster_outcome *outcome);

// Sends the selection to a place. The verb is MOVE or PATROL.
void order_go(app *game, muster_verb verb, vec place, bool queue);

// The verb is STOP or HOLD.
void order_halt(app *game, muster_verb verb);

// False, and the player is told why, if nothing is selected.
bool order_needs_selection(app *game);

bool order_set_mode(app *game, muster_mode mode);

// Sets the mode, and gives each selected unit its order again in it, with the waypoints that it has left.
void order_switch_mode(app *game, muster_mode mode);

#endif
