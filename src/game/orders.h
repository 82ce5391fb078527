// The player's commands to the world, and the feedback that each gets.
#ifndef GAME_ORDERS_H
#define GAME_ORDERS_H

#include "game/app.h"

// Call before the player changes the world: a replay or a rewound run takes a new course there.
void order_take_over(app *game);

// Tells the player if the command is refused. `outcome` may be NULL.
bool order_apply(app *game, const muster_command *command, muster_outcome *outcome);

// Gives an order whose units are set, with its sound and its ripple.
void order_send(app *game, muster_command command, vec place, bool queue);

// The same for the selection, with the player's options.
void order_send_selection(app *game, muster_command command, vec place, bool queue);

// Sends the selection to a place. The verb is MOVE or PATROL.
void order_go(app *game, muster_verb verb, vec place, bool queue);
void order_go_as(app *game, muster_verb verb, vec place, muster_stance stance, bool queue);

// The selection follows `target` if that exists, and else goes to the place. It keeps `range` off.
void order_surround(app *game, vec place, muster_unit_id target, float range);
void order_line(app *game, const stroke *line);

// Gives the command to the selection. False if there is none, or if it is refused.
bool order_selection(app *game, muster_command command);

// False, and the player is told why, if nothing is selected.
bool order_needs_selection(app *game);

muster_command mode_command(muster_mode mode);
bool order_set_mode(app *game, muster_mode mode);

#endif
