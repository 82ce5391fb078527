// The host's shapes, as outlines.
#ifndef SIM_NAV_SHAPE_H
#define SIM_NAV_SHAPE_H

#include "sim/base/array.h"
#include "sim/base/vec.h"

// muster_shape_check, with the memory that it may use. With none, a polygon may cross itself.
muster_status shape_check(const muster_shape *shape, Memory *memory, muster_error *error);

// A circle has one point, its centre.
uint32_t shape_point_count(const muster_shape *shape);
Vec shape_point(const muster_shape *shape, uint32_t index);

// Twice the area: positive if the outline runs clockwise on the screen.
double shape_winding(const muster_shape *shape);

#endif
