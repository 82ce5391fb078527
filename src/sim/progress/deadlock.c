// The one rule for deadlocks: priority inheritance with backtracking.
//
// A push passes its rank down the line. Between walls, a parked unit that is pushed looks for a siding off
// the pusher's way. Whoever has no way to give is cornered: it takes the first rank, and the push runs back
// the other way, until the two have changed sides.
#include "sim/base/angle.h"
#include "sim/orders/path.h"
#include "sim/progress/progress.h"
#include "sim/steer/rank.h"
#include "sim/units/update_rate.h"

enum { SIDING_DIRECTIONS = 12, SIDING_RINGS = 3 };

// A unit, and the one that it is to let by.
typedef struct Pair {
    const Orders *orders;
    Surroundings around;
    uint32_t unit, pusher;
    Vec at;
    float radius, contact;
} Pair;

static Pair pair_of(const Orders *orders, Surroundings around, uint32_t pusher) {
    const Units *units = orders->units;
    uint32_t unit = surroundings_self(around).unit;
    float radius = units->radius.at[unit];
    return (Pair){
        orders, around, unit, pusher, units->position.at[unit], radius, radius + units->radius.at[pusher]};
}

static bool is_in_the_way(const Pair *pair, Vec point) {
    const Units *units = pair->orders->units;
    PathCursor path = units->path.at[pair->pusher];
    Vec aim = path.aim, goal = units->goal.at[pair->pusher];
    path_advance(&pair->orders->routes, &path);
    return lesser(segment_distance_squared(point, units->position.at[pair->pusher], aim),
                  segment_distance_squared(point, aim, path_leg_end(&pair->orders->routes, &path, goal))) <
           squared(pair->contact + SLACK_RADII * pair->radius);
}

static bool has_way_by(const Pair *pair, Vec place, Vec beside) {
    const Walls *walls = orders_walls(pair->orders, pair->unit);
    return walls_fit(walls, beside, pair->radius) && walls_passable(walls, place, beside, 0);
}

// Whether the pusher's own place would then shut its way back.
static bool is_shut_off(const Pair *pair, Vec from) {
    const Units *units = pair->orders->units;
    Vec place = units->goal.at[pair->pusher], spot = units->goal.at[pair->unit];
    Vec aside = scale(right_of(direction(spot, place)), pair->contact);
    return distance(from, place) < distance(from, spot) &&
           distance(place, spot) < distance(from, spot) + pair->radius &&
           distance(place, spot) < LOOK_RADII * pair->radius && !has_way_by(pair, place, add(place, aside)) &&
           !has_way_by(pair, place, sub(place, aside));
}

static bool is_taken(const Pair *pair, Vec siding) {
    for (uint32_t slot = 0; slot < surroundings_count(pair->around); slot++) {
        Mover other = surroundings_other(pair->around, slot);
        if (segment_distance_squared(other.at, mix(pair->at, siding, 0.5f), siding) <
            squared(pair->radius + other.radius - SKIN))
            return true;
    }
    return units_find_sleeper(pair->orders->units, pair->unit, siding, pair->radius, NULL, NULL) != NONE;
}

static bool find_siding(const Pair *pair, Vec *siding) {
    const Units *units = pair->orders->units;
    const Walls *walls = orders_walls(pair->orders, pair->unit);
    Vec pusher = units->position.at[pair->pusher], turn = angle_to_direction(360.0f / SIDING_DIRECTIONS);
    // One that has fought its way out takes any siding on this side of the pusher's place.
    bool is_cornered = units->progress.at[pair->unit].is_cornered;
    float least = FAR_AWAY, to_place = distance(pusher, units->goal.at[pair->pusher]);
    for (int ring = 1; ring <= SIDING_RINGS && least == FAR_AWAY; ring++) {
        Vec step = scale(direction(pusher, pair->at), (float)ring * (1 + SLACK_RADII) * pair->radius);
        for (int i = 0; i < SIDING_DIRECTIONS; i++, step = rotated(step, turn)) {
            Vec at = add(pair->at, step);
            float cost = distance(at, units->goal.at[pair->unit]) +
                         (is_taken(pair, at) ? LOOK_RADII * pair->radius : 0);
            if (cost >= least || is_in_the_way(pair, at) ||
                segment_distance_squared(pusher, pair->at, at) < squared(pair->contact - SKIN) ||
                walls_clearance(walls, at, pair->radius) < pair->radius ||
                !walls_passable(walls, pair->at, at, pair->radius / 2) ||
                (is_shut_off(pair, at) && (!is_cornered || distance(pusher, at) > to_place)))
                continue;
            least = cost;
            *siding = at;
        }
    }
    return least < FAR_AWAY;
}

// Returns false when it is done.
static bool keep_aside(const Pair *pair, Progress *progress, bool looks) {
    const Units *units = pair->orders->units;
    if (looks && (!progress->has_siding || is_in_the_way(pair, progress->siding)))
        progress->has_siding = find_siding(pair, &progress->siding);
    if (progress->has_siding && distance(pair->at, progress->siding) < pair->radius / 2)
        progress->is_cornered = false;
    // Cornered, it leaves by the way that the pusher came.
    Vec pusher = units->position.at[pair->pusher];
    if (!progress->has_siding && distance(pair->at, pusher) < 2 * pair->contact)
        progress->siding =
            add_scaled(pusher, direction(units->path.at[pair->pusher].aim, pusher), pair->contact);
    Vec spot = units->goal.at[pair->unit];
    return progress->is_cornered ||
           (progress->has_siding &&
            (is_in_the_way(pair, spot) || is_in_the_way(pair, mix(pair->at, spot, 0.5f))));
}

// Returns false when it is past.
static bool press_on(const Pair *pair) {
    const Units *units = pair->orders->units;
    Vec way = normalized(units->preferred.at[pair->unit]),
        to_pusher = sub(units->position.at[pair->pusher], pair->at);
    return !is_zero(way) &&
           (dot(to_pusher, way) >= 0 || length(to_pusher) <= (1 + SLACK_RADII) * pair->contact);
}

static void take_push(const Orders *orders, Surroundings around, uint32_t ticks) {
    const Units *units = orders->units;
    uint32_t unit = surroundings_self(around).unit;
    Progress *progress = &units->progress.at[unit];
    uint32_t pusher = progress->pushed_for;
    bool parked = surroundings_self(around).flags & MOVER_PARKED;
    // Away from walls a parked unit always has a way to give, if only slowly.
    if (pusher == NONE || pusher == unit || (parked && !around.batch->edge_count[around.lane])) return;
    Pair pair = pair_of(orders, around, pusher);
    if (progress->is_cornered && units->now.tick <= progress->cornered_tick + QUICK_TICKS) return;
    if (progress->makes_way_for != pusher) progress->has_siding = false;
    progress->pressed_ticks += (uint8_t)ticks;
    // A pusher that is only making way itself has no way of its own to step off.
    Precedence its = rank_precedence(units->rank.at[pusher]);
    bool steps_off = parked && its != PRECEDENCE_CORNERED && its != PRECEDENCE_PARKED;
    bool leaves_its_spot =
        dot(sub(units->goal.at[unit], pair.at), sub(units->position.at[pusher], pair.at)) > 0;
    progress->is_cornered =
        progress->pressed_ticks >= PRESSED_TICKS ||
        (steps_off && !progress->has_siding && leaves_its_spot && is_shut_off(&pair, pair.at));
    progress->makes_way_for = steps_off || progress->is_cornered ? pusher : NONE;
    if (!progress->is_cornered) return;
    progress->cornered_tick = units->now.tick;
    progress->pressed_ticks = 0;
    progress->has_siding = false;
    progress->debt = 0;
}

void deadlock_judge(Surroundings around, uint32_t stuck_ticks) {
    const Orders *orders = around.batch->orders;
    const Units *units = orders->units;
    uint32_t unit = surroundings_self(around).unit, tick = units->now.tick;
    uint8_t last = units->update_rate.at[unit].moved_at;
    Progress *progress = &units->progress.at[unit];
    take_push(orders, around, update_rate_ticks_since(units, last));
    if (progress->makes_way_for == NONE) return;
    Pair pair = pair_of(orders, around, progress->makes_way_for);
    bool fails = progress->is_cornered && stuck_ticks > 2 * STUCK_TICKS &&
                 tick > progress->cornered_tick + 2 * STUCK_TICKS;
    // Two that stood aside for each other would do so for ever.
    bool pusher_waits = !progress->is_cornered && stuck_ticks > 2 * BIDING_TICKS &&
                        rank_precedence(units->rank.at[pair.pusher]) == PRECEDENCE_PARKED;
    if (!fails && !pusher_waits && state_is_active(units->state.at[pair.pusher]) &&
        (units->state.at[unit] == MUSTER_YIELDING
             ? keep_aside(&pair, progress, update_rate_chore_is_due(units, last, unit, QUICK_TICKS))
             : press_on(&pair)))
        return;
    progress->makes_way_for = NONE;
    progress->is_cornered = progress->has_siding = false;
}
