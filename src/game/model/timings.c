// The clock, and a ring of frame costs.
#include "game/model/timings.h"

#include "platform/clock.h"

double seconds_now(void) {
    return clock_milliseconds(CLOCK_KIND_WALL) / 1000;
}

void timings_add(timings *costs, frame_cost cost) {
    costs->frames[costs->frame_count++ % TIMED_FRAMES] = cost;
}

frame_cost timings_sum(const timings *costs) {
    frame_cost sum = {0};
    for (int i = 0; i < TIMED_FRAMES; i++) {
        sum.step_seconds += costs->frames[i].step_seconds;
        sum.draw_seconds += costs->frames[i].draw_seconds;
        sum.whole_seconds += costs->frames[i].whole_seconds;
        for (int phase = 0; phase < MUSTER_PHASE_COUNT; phase++)
            sum.phase_seconds[phase] += costs->frames[i].phase_seconds[phase];
        sum.ticks += costs->frames[i].ticks;
    }
    return sum;
}
