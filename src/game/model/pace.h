// Turns real time into ticks: speed, pause, and slowing down when the simulation cannot keep up.
#ifndef GAME_MODEL_PACE_H
#define GAME_MODEL_PACE_H

#include <stdbool.h>
#include <stdint.h>

enum { PACE_SLOWEST = -3, PACE_FASTEST = 4 };

// Zeroed, it runs in real time.
typedef struct pace {
    bool paused;
    int doublings;  // the speed is 2 to this power
    double ahead;   // ticks that the world is ahead of the time shown; negative while some are due
    bool is_behind; // over the last second, a good part of the ticks were dropped
    float achieved; // the speed over that second
    double span_seconds, span_ticks, span_dropped;
} pace;

float pace_speed(const pace *clock);
void pace_change_speed(pace *clock, int doublings);

// A frame: let time pass, take ticks for as long as there are some and there is time, and drop the rest.
void pace_begin_frame(pace *clock, double seconds);
bool pace_take_tick(pace *clock);
void pace_end_frame(pace *clock);

// Pauses, with exactly one tick due.
// Of real time, until it has taken that many more ticks, if it is not paused.
double pace_seconds_until(const pace *clock, uint32_t ticks);

void pace_step_once(pace *clock);

// How many seconds before the world's last tick the picture is to show. At most one tick's.
float pace_lag(const pace *clock);

#endif
