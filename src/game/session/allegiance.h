// Whom the player commands.
#ifndef GAME_SESSION_ALLEGIANCE_H
#define GAME_SESSION_ALLEGIANCE_H

#include "play/session.h"

enum { EVERY_TEAM = -1, NO_TEAM = -2 };

// A battle gives the player one team. Without one, in a level that names the player's groups, and while a
// sandbox is painted, it is EVERY_TEAM.
int commanded_team(const session *play);

// It is of that team, and a level's goals allow it. False if there is no such unit.
bool takes_orders(const session *play, muster_unit_id unit);

#endif
