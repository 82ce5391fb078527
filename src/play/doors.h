// A session's doors: which of the world's walls go by which id, and what they were when they last stood.
#ifndef PLAY_DOORS_H
#define PLAY_DOORS_H

#include "files/scenario/scenario.h"

typedef struct door_walls {
    muster_shape *shapes;  // their points are the scenario's or the recorder's
    muster_wall_id *walls; // the last that each shape was in the world
    uint32_t *kinds;
    uint32_t count, shape_capacity, kind_capacity, wall_capacity;
} door_walls;

typedef struct door_table {
    door_walls *doors; // one for each of the scenario's
    uint32_t count;
} door_table;

// Notes the map's own walls. False for want of memory; the table must be freed even then.
bool door_table_create(door_table *table, const scenario *plan);
bool door_table_copy(door_table *copy, const door_table *table); // likewise
bool door_add_part(door_walls *door, const muster_shape *shape, uint32_t kind,
                   muster_wall_id wall); // likewise
size_t door_table_size(const door_table *table);
void door_table_free(door_table *table);

#endif
