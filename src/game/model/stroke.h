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

// The place that far along a stroke of two points or more, and the unit vector of its way there.
vec stroke_at(const stroke *line, float distance, vec *way);

#endif
