// The doorways of a map: the spots where two walls come nearest, with nothing else in between.
//
// The library's gates are made for traffic, and are shown only for a size that would queue at them. So a
// large size has the open ground beside a wall as a gate, and lacks the door that is too narrow for it.
#ifndef PLAY_DOORWAYS_H
#define PLAY_DOORWAYS_H

#include "muster.h"

typedef struct doorway {
    muster_vec ends[2]; // on the two walls, across its middle
    float width;
    float length;    // for which the walls run side by side; 0 between corners or curves
    bool is_at_edge; // one side is the map's edge
} doorway;

typedef struct doorway_query {
    muster_vec map_size;
    muster_vec low, high; // the box that their middles lie in
    float widest;
    muster_type_id type; // the kinds of wall that it passes are not there
} doorway_query;

// Zeroed, it is empty. The caller frees `items`.
typedef struct doorway_list {
    doorway *items; // narrowest first
    uint32_t count, capacity;
} doorway_list;

// Fills the list anew from the walls as they are now. It needs no navmesh. False for want of memory.
bool doorways_find(const muster_world *world, const doorway_query *query, doorway_list *found);

#endif
