// Shapes in Muster's own files.
#ifndef FILES_MAP_SHAPES_H
#define FILES_MAP_SHAPES_H

#include "files/json/json.h"

#define SHAPE_KEYS "rect", "circle", "polygon"

bool shape_is_given(const json_node *object);

// Reads the one of SHAPE_KEYS that an object has. The caller frees the points, even on failure.
bool shape_read(const json_node *object, muster_vec map_size, muster_shape *shape);

void shape_extent(const muster_shape *shape, muster_vec *low, muster_vec *high);
bool shape_covers(const muster_shape *shape, muster_vec point);

// To the nearest point of the shape; 0 inside it.
float shape_distance(const muster_shape *shape, muster_vec point);

// Warns of a shape that does not even touch a map of this size, and so does nothing.
void shape_warn_if_outside(const json_node *object, const muster_shape *shape, muster_vec size);

// Drops the points that repeat the one before, or the first at the end. Returns how many are left.
uint32_t shape_drop_repeats(muster_vec *points, uint32_t count);

#endif
