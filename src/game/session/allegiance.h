// Whom the player commands.
#ifndef GAME_SESSION_ALLEGIANCE_H
#define GAME_SESSION_ALLEGIANCE_H

#include "play/session.h"

enum { EVERY_TEAM = -1, NO_TEAM = -2 };

// A battle gives the player one team. Without one, and in a level that names the player's groups, it is
// EVERY_TEAM.
int commanded_team(const session *play);

// It is of that team, and a level's goals allow it. False if there is no such unit.
bool takes_orders(const session *play, muster_unit_id unit);

#endif
