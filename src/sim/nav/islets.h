// Islets: convex walls that stand alone, such as rocks and trees. A body can step around one without a route.
#ifndef SIM_NAV_ISLETS_H
#define SIM_NAV_ISLETS_H

#include "sim/nav/walls.h"

typedef struct Islet {
    Vec at;
    float radius; // FAR_AWAY for a wall that is not convex
    float gap;    // from its circle to the nearest other wall
} Islet;

typedef struct Islets {
    ARRAY(Islet) by_wall;
} Islets;

// Who steps around which islets.
typedef struct Stepper {
    float radius;
    float largest; // islet radius; 0 for none
    float body;    // the radius that must fit around an islet; `radius` is that of the sweep
    bool bodiless; // a slot or an anchor, which may lie in an islet
} Stepper;

bool islets_find(Islets *islets, Memory *memory, const Walls *walls);

bool islet_suits(const Islet *islet, Stepper stepper);
bool islets_has_edge(const Islets *islets, const Walls *walls, Stepper stepper, uint32_t edge);

// An islet that suits a body there and whose bounds it would touch, or NULL.
const Islet *islets_near(const Islets *islets, const Walls *walls, Stepper stepper, Vec at);

// Like walls_passable, but for the islets that can be stepped around.
bool islets_passable(const Islets *islets, const Walls *walls, Stepper stepper, Vec from, Vec to);

// The first such islet that a walk comes within `widening` times its radius of, or NULL.
const Islet *islets_first(const Islets *islets, const Walls *walls, Stepper stepper, Vec from, Vec to,
                          float widening);

// The smallest whose wall touches a point.
Islet islets_at(const Islets *islets, const Walls *walls, Vec at);

#endif
