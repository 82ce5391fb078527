// How many units of each type a set has.
#ifndef GAME_MODEL_CENSUS_H
#define GAME_MODEL_CENSUS_H

#include "game/model/selection.h"

enum { CENSUS_TYPES = 16 };

typedef struct type_count {
    muster_type_id type;
    uint32_t count;
    uint32_t row; // of one of them, among the bodies
} type_count;

typedef struct census {
    type_count types[CENSUS_TYPES]; // in the order of their ids
    int type_count;
    uint32_t total; // of living units, with those of types that found no room
} census;

census census_of(const selection *set, const muster_bodies *bodies);

#endif
