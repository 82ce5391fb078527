// Where units have lately been. In a crowd only a sample leaves a trail, so the cost is bounded.
#ifndef GAME_MODEL_TRAILS_H
#define GAME_MODEL_TRAILS_H

#include "game/draw/geometry.h"
#include "muster_inspect.h"

enum { TRAIL_COUNT = 256, TRAIL_POINTS = 64, TRAIL_SAMPLE_TICKS = 8 };

typedef struct trail {
    muster_unit_id unit;
    uint32_t tag;
    uint32_t first_sample, last_sample; // both included; sample n was taken on tick n * TRAIL_SAMPLE_TICKS
    uint32_t moved_sample;              // the last on which the unit was moving
    vec points[TRAIL_POINTS];           // by sample, modulo TRAIL_POINTS
} trail;

// Zeroed, there are none.
typedef struct trails {
    trail slots[TRAIL_COUNT];
} trails;

void trails_observe(trails *all, const muster_bodies *bodies, uint32_t tick);

bool trails_any(const trails *all);

// NULL if the unit leaves none.
const trail *trail_of(const trails *all, muster_unit_id unit);

// Keeps what leads up to this tick.
void trails_rewind(trails *all, uint32_t tick);

#endif
