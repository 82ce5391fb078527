// Single walls of a running world: finding, naming and marking them.
#ifndef GAME_VIEW_WALLS_H
#define GAME_VIEW_WALLS_H

#include "game/model/wall_styles.h"
#include "game/view/scene.h"

// The wall of one of these styles that is seen at the place, or null.
muster_wall_id wall_at(const session *play, vec place, uint32_t styles);

// Its id, or else what it is and its number.
phrase wall_name(const session *play, muster_wall_id wall);

// Tints and outlines it, and returns its bounds on the screen. They have no width if it is gone.
box draw_wall_mark(const scene *view, muster_wall_id wall, colour paint, float tint);

// Names the houses that have an id, and says who passes the hovered wall.
void draw_wall_names(const scene *view);

#endif
