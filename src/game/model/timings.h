// What the latest frames cost.
#ifndef GAME_MODEL_TIMINGS_H
#define GAME_MODEL_TIMINGS_H

#include "muster_inspect.h"

enum { TIMED_FRAMES = 120 };

typedef struct frame_cost {
    float step_seconds;                      // all of the frame's ticks
    float phase_seconds[MUSTER_PHASE_COUNT]; // of those
    float draw_seconds;
    float whole_seconds;
    uint32_t ticks;
} frame_cost;

// Zeroed, it is empty.
typedef struct timings {
    frame_cost frames[TIMED_FRAMES]; // by frame number, modulo TIMED_FRAMES
    uint64_t frame_count;
} timings;

// From an arbitrary start; never goes back.
double seconds_now(void);

void timings_add(timings *costs, frame_cost cost);
frame_cost timings_sum(const timings *costs);

#endif
