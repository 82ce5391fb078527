// A cornered unit keeps the right of way until it is past the one that pushed it.
#include "sim/motion/knots.h"

#include "sim/traffic/rank.h"

#define PAST_RADII 2.5f
#define GETTING_ON_SHARE 0.2f // of its speed

// The tries are few, so that a knot that cannot be undone comes to rest and is reported.
enum { CORNERED_TICKS = 45, MOST_TRIES = 3, LONGEST_TICKS = 1800 };

static void release(const Units *units, uint32_t unit) {
    Progress *progress = &units->progress.at[unit];
    progress->cornered_by = NONE;
    progress->cornered_tick = progress->pushed_tick = units->now.tick;
    progress->best_left = greater(
        progress->best_left, units->state.at[unit] == MUSTER_YIELDING ? units_route_left(units, unit) : 0);
}

static void press_on(const Units *units, uint32_t unit) {
    Progress *progress = &units->progress.at[unit];
    uint32_t pusher = progress->cornered_by;
    // A parked unit has no way of its own, so it leaves by the way that the pusher came.
    if (units->state.at[unit] == MUSTER_YIELDING && !is_zero(units->wanted.at[pusher]))
        progress->escape = scale(normalized(units->wanted.at[pusher]), -1);
    Vec way =
        units->state.at[unit] == MUSTER_YIELDING ? progress->escape : normalized(units->wanted.at[unit]);
    if (dot(units->velocity.at[unit], way) > GETTING_ON_SHARE * units_type(units, unit)->def.speed)
        progress->served_tick = units->now.tick;
    Vec to_pusher = sub(units->position.at[pusher], units->position.at[unit]);
    float past = PAST_RADII * greater(units->radius.at[unit], units->radius.at[pusher]);
    uint32_t last_sign =
        progress->served_tick > progress->cornered_tick ? progress->served_tick : progress->cornered_tick;
    if (!state_is_active(units->state.at[pusher]) || is_zero(way) ||
        (dot(to_pusher, way) < 0 && length(to_pusher) > past) ||
        units->now.tick > last_sign + CORNERED_TICKS ||
        units->now.tick > progress->cornered_tick + LONGEST_TICKS)
        release(units, unit);
}

void knots_judge(const Surroundings *around) {
    const Units *units = around->units;
    uint32_t unit = around->self->unit;
    Progress *progress = &units->progress.at[unit];
    uint32_t tick = units->now.tick;
    if (progress->cornered_by == NONE) {
        // Away from walls a parked unit always has a way to give, if only slowly.
        bool confined = around->edge_count > 0 || !(around->self->flags & MOVER_PARKED);
        if (!confined || progress->pushed_for == NONE || progress->pushed_for == unit ||
            progress->tries >= MOST_TRIES ||
            rank_precedence(units->rank.at[progress->pushed_for]) == PRECEDENCE_CORNERED ||
            tick < progress->served_tick + CORNERED_TICKS ||
            tick < progress->cornered_tick + CORNERED_TICKS / 2)
            return;
        progress->cornered_by = progress->pushed_for;
        progress->cornered_tick = progress->served_tick = tick;
        progress->escape = direction(units->position.at[unit], units->position.at[progress->pushed_for]);
        progress->tries++;
    }
    press_on(units, unit);
}
