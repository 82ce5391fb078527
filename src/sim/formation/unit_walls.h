// Hedges: bodies that will not make way for a formation, and stand too close together for its ranks to flow
// between them. It treats them as it does a wall. A body that stands alone is stepped around.
#ifndef SIM_FORMATION_UNIT_WALLS_H
#define SIM_FORMATION_UNIT_WALLS_H

#include "sim/formation/formations.h"

// Whether a standing body is an outsider that will not make way.
bool body_bars(const Formations *formations, const Formation *formation, const StandingBody *body);

bool body_is_in_unit_wall(const Formations *formations, const Formation *formation, const StandingBody *body);

// Whether a walk would touch a unit wall.
bool unit_walls_block(const Formations *formations, const Formation *formation, Vec from, Vec to,
                      float radius);

#endif
