// The accounting of ticks that are due, taken and dropped.
#include "game/model/pace.h"

#include "game/draw/geometry.h"

#define LONGEST_FRAME_SECONDS 0.25 // a longer one was a bake or a sleep, and is not made up for
#define SPAN_SECONDS 1.0
#define TOLERATED_DROP_SHARE 0.1

float pace_speed(const pace *clock) {
    return ldexpf(1, clock->doublings);
}

void pace_change_speed(pace *clock, int doublings) {
    clock->doublings = clamp_int(clock->doublings + doublings, PACE_SLOWEST, PACE_FASTEST);
    clock->is_behind = false;
    clock->span_seconds = clock->span_ticks = clock->span_dropped = 0;
}

void pace_begin_frame(pace *clock, double seconds) {
    if (clock->paused) return;
    seconds = fmin(seconds, LONGEST_FRAME_SECONDS);
    clock->ahead -= seconds * (double)pace_speed(clock) * MUSTER_TICKS_PER_SECOND;
    clock->span_seconds += seconds;
}

bool pace_take_tick(pace *clock) {
    if (clock->ahead >= 0) return false;
    clock->ahead++;
    if (!clock->paused) clock->span_ticks++;
    return true;
}

void pace_end_frame(pace *clock) {
    if (clock->ahead < 0) {
        clock->span_dropped -= clock->ahead;
        clock->ahead = 0;
    }
    if (clock->paused) clock->is_behind = false;
    if (clock->span_seconds < SPAN_SECONDS) return;
    clock->is_behind = clock->span_dropped > clock->span_ticks * TOLERATED_DROP_SHARE;
    clock->achieved = (float)(clock->span_ticks / clock->span_seconds / MUSTER_TICKS_PER_SECOND);
    clock->span_seconds = clock->span_ticks = clock->span_dropped = 0;
}

double pace_seconds_until(const pace *clock, uint32_t ticks) {
    const double into_the_last = 0.1;
    return (clock->ahead + ticks - 1 + into_the_last) / ((double)pace_speed(clock) * MUSTER_TICKS_PER_SECOND);
}

void pace_step_once(pace *clock) {
    clock->paused = true;
    clock->ahead = -1;
}

float pace_lag(const pace *clock) {
    return saturate((float)clock->ahead) / MUSTER_TICKS_PER_SECOND;
}
