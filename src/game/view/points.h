// A skirmish's points, camps and rally flag, on the map and on the minimap.
#ifndef GAME_VIEW_POINTS_H
#define GAME_VIEW_POINTS_H

#include "game/view/scene.h"
#include "rules/skirmish/skirmish.h"

// Its team's colour, and grey for SKIRMISH_NOBODY.
colour side_colour(const skirmish *game, uint32_t side);

// A small round token with the point's initial, in its owner's colour.
void draw_point_token(canvas *target, fonts *faces, const session *play, uint32_t point, vec centre,
                      float radius);

// These do nothing outside a skirmish. The first goes on the ground, and the second over the units.
void draw_point_grounds(const scene *view);
void draw_point_names(const scene *view);
void draw_points_in_small(const scene *view, vec corner, float zoom);

#endif
