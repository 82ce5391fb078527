// Random worlds to ask questions of.
#ifndef TESTS_SURVEY_H
#define TESTS_SURVEY_H

#include "support/arena.h"

#define PLAIN ((muster_type_id){0}) // the default type, whose radius is 10

// A rectangle, a circle or a star that is about `size` across. `corners` has room for MOST_CORNERS.
muster_shape random_shape(uint32_t *seed, muster_vec near, double size, muster_vec *corners);

// Bakes the navmesh of a type, and leaves no unit.
void bake_for(Arena *arena, muster_type_id type);

muster_vec between(muster_vec a, muster_vec b, double share);

// The least clearance along a segment, to within `precision`.
double clearance_along(const Terrain *terrain, muster_vec from, muster_vec to, double precision);

#endif
