// The player's orders to the selection, and the feedback that each gets.
#ifndef GAME_SESSION_ORDERS_H
#define GAME_SESSION_ORDERS_H

#include "game/session/commander.h"

// Gives an order whose units are set, with its sound and its ripple.
void order_send(command_state *commander, muster_command command, vec place, bool queue);

// The same for the selection, with the player's options.
void order_send_selection(command_state *commander, muster_command command, vec place, bool queue);

// Sends the selection to a place. The verb is MOVE or PATROL.
void order_go(command_state *commander, muster_verb verb, vec place, bool queue);

// The selection follows `target` if that exists, and else goes to the place. It keeps `range` off.
void order_surround(command_state *commander, vec place, muster_unit_id target, float range);
void order_line(command_state *commander, const stroke *line, command_purpose purpose);

// Gives the command to the selection. False if there is none, or if it is refused.
bool order_selection(command_state *commander, muster_command command);

// False, and the player is told why, if nothing is selected.
bool order_needs_selection(const command_state *commander);

// The same, and also if it is of a team that the player does not command.
bool order_needs_own_units(const command_state *commander);

#endif
