// Hold the line on the map: the keep, the entrances, the horde's ways, and what has been built.
#ifndef GAME_VIEW_DEFENCE_GROUND_H
#define GAME_VIEW_DEFENCE_GROUND_H

#include "game/view/looks.h"
#include "game/view/scene.h"
#include "rules/defence/defence.h"

#define COLOUR_RAMPART 0xFFB9AE98U

// NULL in any other way to play.
static inline const defence *session_defence(const session *play) {
    return defence_of(session_match(play));
}

// Under the units.
void draw_defence_ground(const scene *view);

void draw_horde_ways(const scene *view, const horde_way *ways, colour paint);

// One cell of wall, on the screen. A translucent colour gives a ghost.
void draw_rampart(canvas *target, box cell, colour stone);

// How far a tower of this type on that place would shoot.
void draw_tower_reach(const scene *view, muster_type_id type, vec place, colour paint);

look_id look_in_session(const session *play, muster_type_id type);

#endif
