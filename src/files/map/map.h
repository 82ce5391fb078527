// A map as read from a file of any format: its size, walls, areas, zones and links.
#ifndef FILES_MAP_MAP_H
#define FILES_MAP_MAP_H

#include "files/text/names.h"
#include "files/text/problem.h"
#include "muster.h"

// How a wall is drawn. It changes nothing else.
typedef enum wall_look { LOOK_STONE, LOOK_WATER, LOOK_TREE, LOOK_HOUSE, LOOK_COUNT } wall_look;

#define MAP_PLAIN_KIND "wall"
#define MAP_EVERY_KIND "*"

extern const char *const MAP_WALL_LOOKS[LOOK_COUNT];

// It owns the points of all its shapes.
typedef struct map_data {
    const char *format; // "Muster", "Moving AI" or "Tiled"
    muster_vec size;
    float cell;             // world units across a cell if the map is a grid, or else 0
    uint32_t columns, rows; // of that grid
    muster_shape *walls;
    char **wall_ids;       // one for each wall, NULL where it has none
    uint8_t *wall_looks;   // likewise, a wall_look; map_add_wall makes it stone
    uint32_t *wall_kinds;  // likewise: 0 for a plain wall, or one more than an index into `kind_names`
    name_table kind_names; // a scenario adds those of its script's walls
    uint32_t wall_count;
    uint32_t wall_capacity;
    uint32_t vertex_count; // a rectangle has four, and a circle one
    muster_area *areas;
    uint32_t area_count;
    name_table area_names; // indexed by an area's `kind`; those with no name share ""
    muster_zone *zones;
    uint32_t zone_count;
    muster_link *links;
    uint32_t link_count;
    name_table wall_layers;    // of a Tiled map
    bool has_tiles_own_shapes; // as the walls of those layers, and not their whole cells
    name_table sources;        // the paths of the files that were opened for it, besides the first
} map_data;

bool map_has_layers(const map_data *map); // it was read from a Tiled map

// Copies the shape, its points and `id`, which may be NULL. Refuses to pass the limit on wall vertices.
bool map_add_wall(map_data *map, const muster_shape *shape, const char *id, problem *error);

// A kind of wall by its name, in any letter case. "*" gives MUSTER_EVERY_KIND.
bool map_find_kind(const map_data *map, const char *name, uint32_t *kind);
bool map_add_kind(map_data *map, const char *name, uint32_t *kind); // or finds it; false for want of memory
const char *map_kind_name(const map_data *map, uint32_t kind);

typedef struct wall_grid {
    uint8_t *blocked; // row by row: 1 for a wall, 0 for ground
    uint32_t columns, rows;
    muster_vec corner, cell; // in world units
} wall_grid;

// Covers the blocked cells with few rectangles, and clears them as it goes.
bool map_add_grid(map_data *map, const wall_grid *grid, problem *error);

// Joins plain stone rectangles with no id wherever two make one, which changes the order of the walls.
// False for want of memory, and then the map is as it was.
bool map_merge_walls(map_data *map);

// Multiplies every length. The caller keeps the size within the limit.
void map_enlarge(map_data *map, float factor);

// A world with its size, walls and areas, which point into the map. Links and zones are left to the caller.
muster_world_def map_ground_def(const map_data *map);

void map_free(map_data *map);

#endif
