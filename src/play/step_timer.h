// The times that a run's steps took, and their summary.
#ifndef PLAY_STEP_TIMER_H
#define PLAY_STEP_TIMER_H

#include "files/output/report.h"

// Zeroed, it is empty.
typedef struct step_timer {
    float *milliseconds;
    uint32_t count, capacity;
} step_timer;

// False for want of memory.
bool step_timer_add(step_timer *timer, double milliseconds);

// Sorts the samples. All zero if there are none.
step_times step_timer_summarise(step_timer *timer);
void step_timer_free(step_timer *timer);

#endif
