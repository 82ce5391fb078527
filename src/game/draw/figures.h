// Measures of the library's shapes.
#ifndef GAME_DRAW_FIGURES_H
#define GAME_DRAW_FIGURES_H

#include "game/draw/geometry.h"

box shape_bounds(const muster_shape *shape);

float segment_distance(vec from, vec to, vec place);

static inline muster_shape shape_of_box(box area) {
    return (muster_shape){
        .kind = MUSTER_SHAPE_RECT, .at = box_corner(area), .size = {area.width, area.height}};
}

#endif
