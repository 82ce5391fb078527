// The player's commands to the world, and the feedback that each gets.
#ifndef GAME_ORDERS_H
#define GAME_ORDERS_H

#include "game/app.h"

// Call before the player changes the world: a replay or a rewound run takes a new course there.
void order_take_over(app *game);

// Tells the player if the command is refused. `outcome` may be NULL.
bool order_apply(app *game, const muster_command *command, muster_outcome *outcome);

// Sends the selection to a place. The verb is MOVE or PATROL.
void order_go(app *game, muster_verb verb, vec place, bool queue);
void order_go_as(app *game, muster_verb verb, vec place, muster_stance stance, bool queue);

// The selection follows `target` if that exists, and else goes to the place. With a range, it keeps that far
// off.
void order_approach(app *game, vec place, muster_unit_id target, float range);
void order_line(app *game, const stroke *line);

// Turns speed matching on or off, and gives the selection its orders again that way.
void order_match_speed(app *game, bool matches);

// Gives the command to the selection. False if there is none, or if it is refused.
bool order_selection(app *game, muster_command command);

// False, and the player is told why, if nothing is selected.
bool order_needs_selection(app *game);

muster_command mode_command(muster_mode mode);
bool order_set_mode(app *game, muster_mode mode);

// Gives each selected unit its order again, with the waypoints that it has left. If `shape` is not null, that
// is the new layout, and formations change to it on the move. Returns how many units had an order.
uint32_t order_repeat(app *game, muster_layout_id shape);

// Sets the mode, and repeats the selection's orders in it.
void order_switch_mode(app *game, muster_mode mode);

#endif
