// Maps that are generated from a seed. Each is the same when turned half round, and so fair to two sides.
#ifndef FILES_LAND_LAND_H
#define FILES_LAND_LAND_H

#include "files/map/map.h"

typedef enum land_kind {
    LAND_RIVER,
    LAND_TOWN,
    LAND_PASSES,
    LAND_LAKES,
    LAND_RUINS,
    LAND_WOODS,
    LAND_FARMS,
    LAND_KIND_COUNT,
} land_kind;

extern const char *const LAND_KINDS[LAND_KIND_COUNT]; // as files spell them

enum {
    LAND_WIDTH = 3600,
    LAND_HEIGHT = 2400,
    LAND_LEAST_GAP = 64, // a body this wide can reach all the ground
    LAND_POINT_COUNT = 5,
    LAND_MOST_SEED = 999999999,
};

typedef struct land_point {
    muster_vec at;
    char name[32];
} land_point;

// What a map does not hold of the place.
typedef struct land_legend {
    char name[32];
    const char *description;
    muster_vec starts[2];                // west and east
    land_point points[LAND_POINT_COUNT]; // the middle, and then pairs of twins
} land_legend;

// Seeds in a row give the kinds in turn.
land_kind land_kind_of(uint32_t seed);

// `map` must be empty, and must be freed even on failure, which is only for want of memory.
bool land_generate(uint32_t seed, land_kind kind, map_data *map, land_legend *legend);

#endif
