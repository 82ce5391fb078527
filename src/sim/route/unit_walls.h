// Unit walls: bodies that will not make way, and stand too close together for a crowd to flow between them.
// It treats them as it does a wall. A body that stands alone is stepped around.
#ifndef SIM_ROUTE_UNIT_WALLS_H
#define SIM_ROUTE_UNIT_WALLS_H

#include "sim/nav/nav.h"
#include "sim/units/units.h"

// A crowd or a formation, as the ground sees it.
typedef struct Walker {
    const Nav *nav;
    const Walls *walls;
    const Units *units;
    PushPriority push;
    Stepper stepper;
} Walker;

// Whether a standing body is an outsider that will not make way.
bool body_bars(const Walker *walker, const StandingBody *body);

bool body_is_in_unit_wall(const Walker *walker, const StandingBody *body);

// Whether a walk would touch a unit wall.
bool unit_walls_block(const Walker *walker, Vec from, Vec to, float radius);

#endif
