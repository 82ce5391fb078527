// A scenario's skirmish in a session: making it, and what its player may know.
#ifndef PLAY_SKIRMISH_SETUP_H
#define PLAY_SKIRMISH_SETUP_H

#include "play/session.h"

// With the computer players that the plan asks for. NULL for want of memory.
match *skirmish_from_plan(const scenario *plan, match_host host);

const skirmish *session_skirmish(const session *play); // NULL if it has none

// What the player's side sees. NULL if all is seen: outside a skirmish, after it, in a replay, and when the
// computer plays both sides.
const vision *session_fog(const session *play);

// Whether it is an enemy while there is fog. Even if it is in sight, its orders and its aims are not told.
bool session_keeps_secret(const session *play, muster_unit_id unit);

// A point as the player knows it: of one that is out of sight, only the owner.
point_info session_known_point(const session *play, uint32_t point);

// An enemy of its owner stands on it, or both sides do.
bool point_is_disputed(const point_info *point);

#endif
