// The times that a run's steps took, and their summary.
#include "play/step_timer.h"

#include "files/text/grow.h"

#include <stdlib.h>

bool step_timer_add(step_timer *timer, double milliseconds) {
    float *samples =
        grow_array(timer->milliseconds, &timer->capacity, (size_t)timer->count + 1, sizeof *samples);
    if (!samples) return false;
    timer->milliseconds = samples;
    samples[timer->count++] = (float)milliseconds;
    return true;
}

static int rising(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

step_times step_timer_summarise(step_timer *timer) {
    if (timer->count == 0) return (step_times){0};
    const float *samples = timer->milliseconds;
    qsort(timer->milliseconds, timer->count, sizeof *samples, rising);
    double sum = 0;
    for (uint32_t i = 0; i < timer->count; i++) sum += samples[i];
    size_t rank = ((size_t)timer->count * 99 + 99) / 100; // the nearest rank, counted from 1
    return (step_times){sum / timer->count, samples[rank - 1], samples[timer->count - 1]};
}

void step_timer_free(step_timer *timer) {
    free(timer->milliseconds);
    *timer = (step_timer){0};
}
