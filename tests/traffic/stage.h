// A square map whose scene is laid out about its middle and turned, so that one case runs at any angle.
#ifndef TESTS_TRAFFIC_STAGE_H
#define TESTS_TRAFFIC_STAGE_H

#include "trips.h"

typedef struct Stage {
    Arena *arena;
    muster_vec middle;
    double degrees;
    double beyond; // a wall that reaches this far from the middle leaves no way round it
} Stage;

Stage stage_new(double side, uint32_t degrees); // add the walls, then open its arena
muster_vec on_stage(const Stage *stage, double x, double y);
muster_vec in_scene(const Stage *stage, muster_vec at); // the reverse
void stage_wall(const Stage *stage, double left, double top, double right, double bottom);

// A wall along x = 0, with its doors spread evenly about y = 0.
void stage_doors(const Stage *stage, uint32_t count, double width, double pitch);

Squad stage_army(const Stage *stage, double x, double y, uint32_t count);

// Steps until all have passed x = 0, and writes the y at which each did.
void stage_cross(const Stage *stage, Trips *trips, uint32_t most_seconds, double *crossed_y);

#endif
