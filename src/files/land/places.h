// The plan of each kind of land.
#ifndef FILES_LAND_PLACES_H
#define FILES_LAND_PLACES_H

#include "files/land/plot.h"

typedef struct landmark {
    muster_vec at;
    const char *name;
} landmark;

// The western start and the points that are not twins of each other.
typedef struct landmarks {
    muster_vec start;
    landmark middle;
    landmark flank; // in the north, about as far from both starts
    landmark home;  // in the west
} landmarks;

landmarks place_lay_out(plot *ground, land_kind kind);

#endif
