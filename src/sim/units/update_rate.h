// How often a unit is updated. Every body moves, and is checked against its neighbours, on every tick. But in
// a large crowd, one that is getting on calmly steers only now and then, and between two choices of a
// velocity it coasts. In a small crowd the longest stride is one tick, and nobody coasts.
#ifndef SIM_UNITS_UPDATE_RATE_H
#define SIM_UNITS_UPDATE_RATE_H

#include "sim/base/workers.h"
#include "sim/units/units.h"

#define REACH_RADII 0.5f // how far beyond its body a unit looks, and
#define REACH_TICKS 2.0f // as many steps again

enum {
    LONGEST_STRIDE = 16,
    RANKS_STRIDE = STUCK_TICKS - 2,     // its progress is judged only then, and it must not seem stuck
    LATEST_UPDATE = 4 * LONGEST_STRIDE, // ticks are kept as bytes, and one that is less long ago has come
    // Those who are due on one tick share lines of the cache. With more, so many neighbours choose their
    // velocities at once that crowds pass each other more slowly.
    ROWS_TOGETHER = 8,
};

// Sets the longest stride, and lists the units that are due to steer.
void update_rate_begin_tick(Units *units, Workers *workers);

// Lists them again, if some have woken, fallen asleep or taken off.
void update_rate_follow_states(Units *units, Workers *workers);

// The awake units, for a pass whose order does not matter. Most of a large crowd are read fastest by row,
// since each array then streams through the cache.
typedef struct Sweep {
    uint32_t count;
    bool by_row;
    const uint32_t *awake;
    const uint8_t *listed;
} Sweep;

static inline Sweep update_rate_sweep(const Units *units) {
    uint32_t rows = units->slots.counts.rows;
    bool by_row = units->now.longest_stride > 1 && units->awake.count > rows / 4;
    return (Sweep){by_row ? rows : units->awake.count, by_row, units->awake.at, units->listed.at};
}

// Sets the unit at an index. False if that is a row that is not awake.
static inline bool sweep_finds(Sweep sweep, uint32_t index, uint32_t *unit) {
    *unit = sweep.by_row ? index : sweep.awake[index];
    return !sweep.by_row || sweep.listed[index];
}

// For a unit that wakes.
void update_rate_start(Units *units, uint32_t unit);

// For one that has just steered.
static inline void update_rate_steer_after(const Units *units, uint32_t unit, uint32_t wait) {
    units->update_rate.at[unit].steered_at = (uint8_t)units->now.tick;
    units->update_rate.at[unit].steers_at = (uint8_t)(units->now.tick + wait);
    units_stop_coasting(units, unit);
}

// A member in ranks has its way reserved, and can wait longer than others.
static inline uint32_t update_rate_ranks_stride(const Units *units) {
    return units->now.longest_stride * RANKS_STRIDE / LONGEST_STRIDE;
}

// The ticks until its next turn that comes within so many. Units take turns, so that no tick bears the cost
// of all.
static inline uint32_t update_rate_next_turn(const Units *units, uint32_t unit, uint32_t ticks) {
    uint32_t longest = units->now.longest_stride, turn = units->now.tick + unit / ROWS_TOGETHER;
    if (units->path.at[unit].in_ranks) {
        uint32_t stride = update_rate_ranks_stride(units), wait = stride - turn % stride;
        if (wait <= ticks && ticks > longest) return wait;
    }
    uint32_t stride = 1u << (31 - __builtin_clz((ticks < longest ? ticks : longest) | 1));
    return stride - (turn & (stride - 1));
}

// The longest step that its reach allows for. A very fast unit dashes the rest.
static inline float update_rate_longest_step(const Units *units, uint32_t unit) {
    const muster_type_def *type = &units_type(units, unit)->def;
    return type->speed * TICK_SECONDS > DASHING_RADII * type->radius ? SHARED_STEP_RADII * type->radius
                                                                     : FAR_AWAY;
}

// Sets the reach, once the regulated velocity is known.
static inline void update_rate_measure_reach(const Units *units, uint32_t unit) {
    const muster_type_def *type = &units_type(units, unit)->def;
    float step = update_rate_longest_step(units, unit);
    float ahead = step < FAR_AWAY ? REACH_TICKS * step : REACH_TICKS * type->speed * TICK_SECONDS;
    if (units_is_knocked(units, unit)) // that may be faster than walking
        ahead = greater(ahead, REACH_TICKS * length(units->regulated.at[unit]) * TICK_SECONDS);
    units->update_rate.at[unit].reach = (1 + REACH_RADII) * type->radius + ahead;
}

static inline uint32_t update_rate_ticks_since(const Units *units, uint8_t then) {
    return (uint8_t)(units->now.tick - then);
}

static inline bool update_rate_has_come(const Units *units, uint8_t tick) {
    return update_rate_ticks_since(units, tick) < LATEST_UPDATE;
}

// Whether a unit's chore that is done once a period has fallen due since then. The period is a power of two.
// Those who steer together do their chores together, or some ticks would get far more of them than others.
static inline bool update_rate_chore_is_due(const Units *units, uint8_t then, uint32_t unit,
                                            uint32_t period) {
    uint32_t phase = units->now.longest_stride == 1 ? unit : unit / ROWS_TOGETHER;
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
