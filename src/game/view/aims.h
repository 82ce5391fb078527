// What orders are aimed at, if that is more than a point: a ring, a line or a unit.
#ifndef GAME_VIEW_AIMS_H
#define GAME_VIEW_AIMS_H

#include "game/model/stroke.h"
#include "game/view/scene.h"

// For the orders that are under way, and for the selection's.
void draw_aims(const scene *view);

// `centre` is on the screen, and `range` in world units.
void draw_range_ring(const scene *view, vec centre, float range, colour paint);
void draw_target_mark(const scene *view, const muster_unit_info *unit, colour paint);

// The circle of a move with `within`. Returns its bounds on the screen.
box draw_within(const scene *view, vec place, float within, bool leaves, float opacity);

// A shuttle's stops, and the dashes between them. Returns the middle of the last on the screen.
vec draw_round(const scene *view, const muster_wall_id *stops, uint32_t count, bool is_closed, float opacity);

// A line that is being drawn, with a ghost for each selected unit.
void draw_line_preview(const scene *view, const stroke *line, colour paint);

// Where a unit would stand, facing along the unit vector `ahead` unless that is zero.
void draw_ghost(const scene *view, vec place, float radius, vec ahead, colour paint);

#endif
