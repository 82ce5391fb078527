// A line drawn by hand, and places spread along it.
#ifndef GAME_MODEL_STROKE_H
#define GAME_MODEL_STROKE_H

#include "game/draw/geometry.h"

enum { STROKE_POINTS = 256 };

// Zeroed, it is empty. Its last point is always the latest one given.
typedef struct stroke {
    vec points[STROKE_POINTS];
    uint32_t count;
} stroke;

// Keeps points about `step` apart, which irons out a shaking hand. A full stroke drops every other one.
void stroke_extend(stroke *line, vec place, float step);
float stroke_length(const stroke *line);

// How the library spreads units on open ground: evenly, and in staggered ranks if the line is too short.
typedef struct spread {
    uint32_t count, files, ranks;
    float length;
    float back; // from one rank to the next, to the right of the line
} spread;

// For a stroke of two points or more, and at least one unit. Further ranks stand on the side of `from`.
spread stroke_spread(const stroke *line, uint32_t count, float pitch, vec from);
vec stroke_place(const stroke *line, const spread *ranks, uint32_t index);

#endif
