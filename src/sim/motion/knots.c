// A cornered unit keeps the right of way until it is past the one that pushed it.
#include "sim/motion/knots.h"

#include "sim/traffic/rank.h"

#define PAST_RADII 2.5f
#define OPEN_RADII 5.0f       // this far from every wall, a unit is out
#define GETTING_ON_SHARE 0.2f // of its speed

// The tries are few, so that a knot that cannot be undone comes to rest and is reported.
enum { CORNERED_TICKS = 45, MOST_TRIES = 3, LONGEST_TICKS = 1800 };

static bool gets_on(const Units *units, uint32_t unit, Vec way) {
    return dot(units->velocity.at[unit], way) > GETTING_ON_SHARE * units->top_speed.at[unit];
}

static bool is_hemmed_in(const Walls *walls, Vec at, Vec way, float radius) {
    Vec aside = scale(right_of(way), OPEN_RADII * radius);
    return !walls_passable(walls, at, add(at, aside), 0) && !walls_passable(walls, at, sub(at, aside), 0);
}

// A parked unit has no way of its own. It leaves by the way that the pusher came, and waits in the open until
// that one is nearer its spot than it is itself. Returns false when it is done.
static bool escape(const Orders *orders, uint32_t unit, uint32_t pusher) {
    const Units *units = orders->units;
    Progress *progress = &units->progress.at[unit];
    Vec at = units->position.at[unit], spot = units->goal.at[unit];
    float radius = units->radius.at[unit];
    if (is_zero(progress->escape)) {
        progress->served_tick = units->now.tick;
        return distance(units->position.at[pusher], spot) > distance(at, spot) - 2 * OPEN_RADII * radius &&
               units_route_left(units, pusher) > OPEN_RADII * radius;
    }
    bool walks = gets_on(units, unit, progress->escape);
    if (walks) progress->served_tick = units->now.tick;
    if (walls_clearance(&orders->nav->walls, at, OPEN_RADII * radius) >= OPEN_RADII * radius)
        progress->escape = vec(0, 0);
    else if (!is_zero(units->preferred.at[pusher]) &&
             (!walks ||
              is_hemmed_in(&orders->nav->walls, units->position.at[pusher], progress->escape, radius)))
        progress->escape = scale(normalized(units->preferred.at[pusher]), -1);
    return true;
}

// Returns false when it is done.
static bool press_on(const Units *units, uint32_t unit, uint32_t pusher) {
    Vec way = normalized(units->preferred.at[unit]),
        to_pusher = sub(units->position.at[pusher], units->position.at[unit]);
    if (gets_on(units, unit, way)) units->progress.at[unit].served_tick = units->now.tick;
    float past = PAST_RADII * greater(units->radius.at[unit], units->radius.at[pusher]);
    return !is_zero(way) && (dot(to_pusher, way) >= 0 || length(to_pusher) <= past);
}

static bool is_cornered(const Surroundings *around, const Progress *progress) {
    uint32_t tick = around->units->now.tick, pusher = progress->pushed_for;
    // Away from walls a parked unit always has a way to give, if only slowly.
    bool confined = around->edge_count > 0 || !(around->self->mind->flags & MOVER_PARKED);

    return confined && pusher != NONE && !units_both_shut_out(around->units, pusher, around->self->unit) &&
           pusher != around->self->unit && progress->tries < MOST_TRIES &&
           rank_precedence(around->units->rank.at[pusher]) != PRECEDENCE_CORNERED &&
           tick >= progress->served_tick + CORNERED_TICKS &&
           tick >= progress->cornered_tick + CORNERED_TICKS / 2;
}

void knots_judge(const Orders *orders, const Surroundings *around) {
    const Units *units = orders->units;
    uint32_t unit = around->self->unit, tick = units->now.tick;
    Progress *progress = &units->progress.at[unit];
    if (progress->cornered_by == NONE) {
        if (!is_cornered(around, progress)) return;
        progress->cornered_by = progress->pushed_for;
        progress->cornered_tick = progress->served_tick = tick;
        progress->escape = direction(units->position.at[unit], units->position.at[progress->pushed_for]);
        progress->tries++;
    }
    uint32_t pusher = progress->cornered_by;
    bool parked = units->state.at[unit] == MUSTER_YIELDING;
    if ((parked ? escape(orders, unit, pusher) : press_on(units, unit, pusher)) &&
        state_is_active(units->state.at[pusher]) && tick <= progress->served_tick + CORNERED_TICKS &&
        tick <= progress->cornered_tick + LONGEST_TICKS)
        return;
    progress->cornered_by = NONE;
    progress->cornered_tick = progress->pushed_tick = tick;
    if (parked) progress->best_left = units_route_left(units, unit);
}
