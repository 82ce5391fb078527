// The player's commands to a skirmish itself. Each says so if there is no skirmish.
#ifndef GAME_SESSION_REINFORCING_H
#define GAME_SESSION_REINFORCING_H

#include "game/session/runs.h"

bool reinforcing_is_possible(run_state *runs);
bool reinforcing_act(run_state *runs, action_request request); // false if the action is not its own
void reinforcing_set_rally(run_state *runs, vec place);

#endif
