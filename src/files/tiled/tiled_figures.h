// The geometry of Tiled's objects, and the shapes that they make in the world. Lengths are Tiled's pixels.
#ifndef FILES_TILED_TILED_FIGURES_H
#define FILES_TILED_TILED_FIGURES_H

#include "muster.h"

typedef struct tiled_point {
    double x, y;
} tiled_point;

// Where something's own axes lie in what holds it. They may be turned, mirrored and stretched.
typedef struct tiled_frame {
    tiled_point origin, right, down;
} tiled_frame;

// How pixels become world units.
typedef struct tiled_view {
    tiled_point origin; // the pixel that lies at (0, 0)
    double scale;
} tiled_view;

typedef enum figure_kind {
    FIGURE_BOX,
    FIGURE_ELLIPSE,
    FIGURE_CAPSULE,
    FIGURE_POLYGON,
    FIGURE_LINE,
    FIGURE_POINT,
    FIGURE_TEXT,
} figure_kind;

typedef struct tiled_figure {
    figure_kind kind;
    tiled_frame frame;
    tiled_point corner, size; // of its box
    tiled_point *points;      // of a polygon or a line; its owner frees them
    uint32_t point_count;
} tiled_figure;

muster_vec tiled_to_world(tiled_view view, tiled_point point);

tiled_frame tiled_frame_at(tiled_point origin, double degrees);
tiled_point tiled_frame_place(const tiled_frame *frame, tiled_point point);
tiled_frame tiled_frame_within(const tiled_frame *outer, const tiled_frame *inner);

// The figure as it lies in `outer`. A line gives a polygon, and a point or a text its box. The shape may be
// no valid one. The caller frees its points. False for want of memory.
bool tiled_make_shape(const tiled_figure *figure, const tiled_frame *outer, tiled_view view,
                      muster_shape *shape);

#endif
