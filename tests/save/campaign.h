// A world with some of everything in it, and saved games in memory.
#ifndef TESTS_CAMPAIGN_H
#define TESTS_CAMPAIGN_H

#include "support/arena.h"

typedef struct Saved {
    uint8_t *bytes;
    size_t size;
} Saved;

bool saved_append(void *saved, const void *bytes, size_t size);
Saved save(const muster_world *world); // the caller frees its bytes
muster_world *load(Saved saved, bool plan_again);

// The ids in it. The fixtures were saved from it, so add to it only at the end.
enum { TANK = 1, BOAT, FLYER, WORKER };
enum { MINE = 1, DEPOT, LAKE, GATE, RUBBLE, TOWER, LAST_WALL };
enum {
    FALLEN = 1,
    SETTLER,
    GUARD = SETTLER + 2,
    SLEEPER,
    MARCHER,
    SCOUT = MARCHER + 3,
    SENTRY,
    ESCORT,
    SAILOR,
    PILOT,
    MINER,
    RAIDER = MINER + 2,
    CREEP,
    LAST_UNIT,
};
enum {
    SETTLE = 1,
    MARCH,
    FIRST_LEG,
    SECOND_LEG,
    BEAT,
    ESCORTING,
    SAIL,
    FLY,
    MINING,
    RAID,
    LEAVE,
    LAST_ORDER
};
enum { CAMPAIGN_TICK = 150 };

muster_world *campaign_world(void);

#endif
