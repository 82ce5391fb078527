// How often a unit is updated. Every body moves, and is checked against its neighbours, on every tick. But in
// a large crowd, one that is getting on calmly steers only now and then, and between two choices of a
// velocity it coasts. In a small crowd the longest stride is one tick, and nobody coasts.
#ifndef SIM_UNITS_UPDATE_RATE_H
#define SIM_UNITS_UPDATE_RATE_H

#include "sim/units/units.h"

enum { LONGEST_STRIDE = 16, PREFETCH_AHEAD = 3 };

// Sets the longest stride, and lists the units that are due to steer.
void update_rate_begin_tick(Units *units);

// Lists them again, if some have woken, fallen asleep or taken off.
void update_rate_follow_states(Units *units);

// For a unit that wakes.
void update_rate_start(Units *units, uint32_t unit);

// It steers again within this many ticks. Units take turns, so that no tick bears the cost of all.
void update_rate_steer_within(const Units *units, uint32_t unit, uint32_t ticks);

// The longest step that its reach allows for. A very fast unit dashes the rest.
static inline float update_rate_longest_step(const Units *units, uint32_t unit) {
    const muster_type_def *type = &units_type(units, unit)->def;
    return type->speed * TICK_SECONDS > DASHING_RADII * type->radius ? SHARED_STEP_RADII * type->radius
                                                                     : FAR_AWAY;
}

// Sets the reach, once the regulated velocity is known.
void update_rate_measure_reach(const Units *units, uint32_t unit);

static inline uint32_t update_rate_ticks_since(const Units *units, uint8_t then) {
    return (uint8_t)(units->now.tick - then);
}

static inline bool update_rate_has_come(const Units *units, uint8_t tick) {
    return update_rate_ticks_since(units, tick) < 2 * 2 * LONGEST_STRIDE;
}

// Whether a chore that is done once a period has fallen due since then. The period is a power of two.
static inline bool update_rate_chore_is_due(const Units *units, uint8_t then, uint32_t phase,
                                            uint32_t period) {
    return ((units->now.tick + phase) & (period - 1)) < update_rate_ticks_since(units, then);
}

// The period of a chore that can wait longer when many are awake.
static inline uint32_t update_rate_relaxed(const Units *units, uint32_t period, uint32_t times) {
    return units->now.longest_stride == 1 ? period : period * times;
}

// Asks for the rows of a unit that is soon due, since in a large crowd they are seldom in the cache.
static inline void update_rate_prefetch(const Units *units, uint32_t unit) {
    __builtin_prefetch(&units->path.at[unit]);
    __builtin_prefetch(&units->journey.at[unit]);
    __builtin_prefetch(&units->journey.at[unit].reason);
    __builtin_prefetch(&units->progress.at[unit]);
    __builtin_prefetch(&units->progress.at[unit].push_depth);
    __builtin_prefetch(&units->goal.at[unit]);
    __builtin_prefetch(&units->preferred.at[unit]);
    __builtin_prefetch(&units->regulated.at[unit]);
}

#endif
