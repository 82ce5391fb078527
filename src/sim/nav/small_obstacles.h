// Small obstacles: convex walls that stand alone, such as rocks and trees. A body can step around one without
// a route.
#ifndef SIM_NAV_SMALL_OBSTACLES_H
#define SIM_NAV_SMALL_OBSTACLES_H

#include "sim/nav/walls.h"

// Who steps around which small obstacles.
typedef struct Stepper {
    float radius;
    float largest; // small obstacle radius; 0 for none
    float body;    // the radius that must fit around a small obstacle; `radius` is that of the sweep
    bool bodiless; // a slot or an anchor, which may lie in a small obstacle
} Stepper;

bool small_obstacles_find(Walls *walls, Memory *memory);
void small_obstacles_measure(Walls *walls, uint32_t wall);
void small_obstacles_follow(Walls *walls, Box changed); // a wall there has come or gone

// Visits those whose gaps such a change can alter.
void small_obstacles_walk(BoxWalk *walk, const Walls *walls, Box changed);
bool small_obstacles_next(BoxWalk *walk, const Walls *walls, Box changed, uint32_t *wall);

bool obstacle_suits(const SmallObstacle *obstacle, Stepper stepper);
bool small_obstacles_has_edge(const Walls *walls, Stepper stepper, uint32_t edge);

// A small obstacle that suits a body there and whose bounds it would touch, or NULL.
const SmallObstacle *small_obstacles_near(const Walls *walls, Stepper stepper, Vec at);

// Like walls_passable, but for the small obstacles that can be stepped around.
bool small_obstacles_passable(const Walls *walls, Stepper stepper, Vec from, Vec to);

// The smallest whose wall touches a point.
SmallObstacle small_obstacles_at(const Walls *walls, Vec at);

#endif
