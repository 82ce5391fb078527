// The marks that both the map and its legends show: bodies, state rings and flags.
#ifndef GAME_VIEW_MARKS_H
#define GAME_VIEW_MARKS_H

#include "game/draw/shapes.h"

// A disc with an outline, a lit side and a mark along the unit vector `heading`.
void draw_body(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline);

#define HULL_TRACK 0.52F // how far a hull's tracks are from its middle, in radii

// A vehicle, which stays inside its circle.
void draw_hull(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline);

// Seen from above, like the hull, and inside its circle too.
void draw_boat(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline);
void draw_wings_shadow(canvas *target, vec centre, float radius, vec heading, colour paint);

// A body that the ground shows through.
void draw_spectre(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline);

typedef void figure_painter(canvas *target, vec centre, float radius, vec heading, colour paint,
                            colour outline);

figure_painter *figure_of(const muster_type_def *type, bool is_boat);

// Of the state ring around a body of this radius.
static inline float ring_radius(float radius) {
    return radius + clamp(radius * 0.24F, 1.8F, 9);
}

// Every state has a shape of its own, so none depends on its colour. `radius` is the ring's.
void draw_state_ring(canvas *target, vec centre, float radius, vec heading, muster_state state);

// The same around a dot, to stand beside the state's name.
void draw_state_symbol(canvas *target, vec centre, muster_state state);

// A dart along the unit vector `heading`. It is hollow while its slots are dormant.
void draw_anchor(canvas *target, vec centre, vec heading, float size, bool is_hollow);

// Three in a row that fills the box, of which `earned` are lit.
void draw_stars(canvas *target, box area, uint32_t earned);

// Returns the box that it fills.
box draw_flag(canvas *target, vec foot, colour paint);

#endif
