// What building costs: one wall on a small map and on a large one, many on one tick, and a whole map.
#ifndef BENCH_BUILDING_H
#define BENCH_BUILDING_H

#include "bench/trial.h"

typedef enum building_case {
    BUILDING_SMALL,
    BUILDING_LARGE,
    BUILDING_BATCH,
    BUILDING_IN_MAP, // the batch's walls as a part of the map, which is made and baked
    BUILDING_LOAD,   // a map that is full of posts, from making it to the first step of an order
    BUILDING_COUNT,
} building_case;

static const char *const BUILDING_NAMES[BUILDING_COUNT] = {"small", "large", "batch", "in_map", "load"};

typedef struct building_row {
    uint32_t map_side, map_walls;
    uint32_t added; // at a time
    double ms;      // for those commands and the step after them
} building_row;

// `manner` gives the clock, the threads and whether to be quick.
bool building_run(const trial *manner, building_case which, building_row *row, problem *error);

#endif
