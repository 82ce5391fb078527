// What divides a land and gives it doors: rivers, ridges and ramparts.
#ifndef FILES_LAND_BARRIERS_H
#define FILES_LAND_BARRIERS_H

#include "files/land/plot.h"

// The line of a river or a ridge, from the north edge through the middle.
typedef struct divide {
    float slope, bend, wavelength;
    float fork;     // how far each of two arms lies from the middle, or 0 if there is but one
    float crossing; // the y of the ford or the pass in the north
} divide;

divide divide_roll(plot *ground, float fork);
muster_vec divide_crossing(const divide *line);
void divide_put_river(plot *ground, const divide *line);
void divide_put_ridge(plot *ground, const divide *line);

enum { RAMPART_MOST_SIDES = 4 };

// Half of a ring of walls round the middle. Its first side faces west.
typedef struct rampart {
    muster_vec corners[RAMPART_MOST_SIDES + 1];
    uint32_t side_count;
} rampart;

rampart rampart_roll(plot *ground, uint32_t side_count, muster_vec radii);
muster_vec rampart_gate(const rampart *ring, uint32_t side); // the middle of that side

typedef enum rampart_side { SIDE_WHOLE, SIDE_GATE, SIDE_POSTERN, SIDE_BREACH } rampart_side;

void rampart_put(plot *ground, const rampart *ring, const rampart_side *sides);

#endif
