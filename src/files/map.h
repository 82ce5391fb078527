// A map as read from a file of any format: its size, its walls and its zones.
#ifndef FILES_MAP_H
#define FILES_MAP_H

#include "files/problem.h"
#include "muster.h"

typedef struct map_data {
    const char *format; // "Muster" or "Moving AI"
    muster_vec size;
    float cell; // world units a cell if the map is a grid, or else 0
    muster_shape *walls;
    char **wall_ids; // one for each wall, NULL where it has none
    uint32_t wall_count;
    uint32_t wall_capacity;
    uint32_t vertex_count; // a rectangle has four, and a circle one
    muster_zone *zones;    // the map owns their points
    uint32_t zone_count;
} map_data;

// Copies the shape, its points and `id`, which may be NULL. Refuses to pass the limit on wall vertices.
bool map_add_wall(map_data *map, const muster_shape *shape, const char *id, problem *error);

// Covers the nonzero cells of a grid, given row by row, with few rectangles of `map->cell` a cell.
// It clears `blocked` as it goes.
bool map_add_grid(map_data *map, uint8_t *blocked, uint32_t columns, uint32_t rows, problem *error);

void map_free(map_data *map);

#endif
