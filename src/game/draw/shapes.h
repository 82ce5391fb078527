// Anti-aliased shapes, measured in points and cut to the canvas's clip.
#ifndef GAME_DRAW_SHAPES_H
#define GAME_DRAW_SHAPES_H

#include "game/draw/canvas.h"

#define MAX_CONVEX_POINTS 8
#define DOT_RADIUS_PIXELS 0.9F // up to this, a disc has no shape

// Boxes snap to whole pixels, so their sides are crisp.
void draw_box(canvas *target, box area, colour paint);
void draw_rounded(canvas *target, box area, float corner, colour paint);
void draw_rounded_outline(canvas *target, box area, float corner, float width, colour paint);

// Fades out over `reach` around a rounded box, and leaves most of its inside alone.
void draw_rounded_glow(canvas *target, box area, float corner, float reach, colour paint);

// One too small to have a shape becomes a dot of the same weight.
void draw_disc(canvas *target, vec centre, float radius, colour paint);

// Fades from `paint` to nothing over the outer `softness` of the radius.
void draw_soft_disc(canvas *target, vec centre, float radius, float softness, colour paint);
void draw_ring(canvas *target, vec centre, float radius, float width, colour paint);

// The part of a ring that is centred on the unit vector `middle`, and spans `share` of a full turn.
void draw_arc(canvas *target, vec centre, float radius, float width, vec middle, float share, colour paint);

// Lines are cheap at any length, and join without a doubled pixel.
void draw_line(canvas *target, vec from, vec to, float width, colour paint);
void draw_dashes(canvas *target, vec from, vec to, float width, float dash, colour paint);
void draw_arrow(canvas *target, vec from, vec to, float width, colour paint);

// A short line with round ends, for icons and marks.
void draw_stroke(canvas *target, vec from, vec to, float width, colour paint);

// Either winding; at most MAX_CONVEX_POINTS.
void draw_convex(canvas *target, const vec *points, int count, colour paint);
void draw_triangle(canvas *target, vec a, vec b, vec c, colour paint);

// A small one with its sides moved out by `growth`, or in if that is negative. Sharp corners are cut short.
void draw_grown_convex(canvas *target, const vec *points, int count, float growth, colour paint);

// A triangle with hard edges. Translucent ones that share an edge leave no seam. Returns the pixels painted.
int draw_facet(canvas *target, vec a, vec b, vec c, colour paint);

#endif
