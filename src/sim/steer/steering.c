// The preferred velocity: looks along routes, brakes into places, and carries out knockbacks.
#include "sim/steer/steering.h"

#include "sim/base/marks.h"
#include "sim/base/wide_scalars.h"
#include "sim/orders/follow.h"
#include "sim/orders/path.h"
#include "sim/orders/patrols.h"
#include "sim/units/chasing.h"
#include "sim/units/update_rate.h"

enum { GRAIN = 512 };
enum { CHORE_NEW_ROUTE = 1, CHORE_GO_ON = 2 }; // bits

typedef struct Job {
    Steering *steering;
    const Orders *orders;
} Job;

bool steering_reserve(Steering *steering, Memory *memory, uint32_t rows) {
    return array_reserve(memory, &steering->chores, rows) &&
           (rows <= steering->veers.count || array_resize(memory, &steering->veers, rows, 0));
}

// Units take turns to look, and look more often near a corner.
static bool is_time_to_look(const Units *units, uint32_t unit, float step) {
    const PathCursor *path = &units->path.at[unit];
    if (units->state.at[unit] == MUSTER_PLANNING && path->waypoint == NONE) return false;
    if (path->owes_look) return true;
    uint8_t last = units->update_rate.at[unit].steered_at;
    if (path->beyond == 0 && path->ribbon == NO_RIBBON)
        return update_rate_chore_is_due(units, last, unit, update_rate_relaxed(units, SLOW_TICKS, 4));
    float away = distance_squared(units->position.at[unit], path->aim);
    if (away <= squared(step)) return true;
    // A lane changes slowly, and to pull it taut costs more the farther it runs straight.
    if (away > squared(2 * LOOK_RADII * units->radius.at[unit]) && lane_is_walked(path))
        return update_rate_chore_is_due(units, last, unit, update_rate_relaxed(units, 2 * SLOW_TICKS, 2));
    float near = squared(NEAR_RADII * units->radius.at[unit]);
    if (away < near) return update_rate_chore_is_due(units, last, unit, QUICK_TICKS);
    if (units->now.longest_stride == 1) return update_rate_chore_is_due(units, last, unit, SLOW_TICKS);
    // One that creeps along in a queue would see what it saw the last time.
    bool creeps = distance_squared(units->position.at[unit], path->from) < near &&
                  units_ticks_stuck(units, unit) < STUCK_TICKS;
    return update_rate_chore_is_due(units, last, unit, (creeps ? 4 : 2) * SLOW_TICKS);
}

// A fast unit must not overshoot a corner, nor cut it: its step ends on the next leg.
static Vec round_corner(const Orders *orders, uint32_t unit, float speed) {
    const Units *units = orders->units;
    const PathCursor *path = &units->path.at[unit];
    Vec at = units->position.at[unit], corner = path->aim;
    float step = speed * TICK_SECONDS;
    path_next_leg(orders, unit);
    if (step < SLACK_RADII * units->radius.at[unit]) return scale(direction(at, path->aim), speed);
    Vec end = add(corner, at_most(sub(path->aim, corner), step - distance(at, corner)));
    return scale(sub(end, at), MUSTER_TICKS_PER_SECOND);
}

// It makes for the very spot only while that disturbs nobody.
static bool is_near_enough(const Units *units, uint32_t unit, float left) {
    bool hindered = units_ticks_stuck(units, unit) > SLOW_TICKS;
    float share = hindered ? 1 : units->state.at[unit] == MUSTER_YIELDING ? RETREAT_SHARE : 1 / 3.0f;
    return left <= share * units_tolerance(units, unit);
}

static Vec preferred_velocity(const Orders *orders, uint32_t unit, float top_speed) {
    const Units *units = orders->units;
    const PathCursor *path = &units->path.at[unit];
    Vec way = sub(path->aim, units->position.at[unit]);
    float away = length(way), left = away + path->beyond;
    if (is_near_enough(units, unit, left)) return vec(0, 0);
    float speed = lesser(top_speed, BRAKING * left);
    if (path_takes_off(&orders->routes, path)) return at_most(scale(way, MUSTER_TICKS_PER_SECOND), top_speed);
    if (away <= speed * TICK_SECONDS && !lane_is_walked(path)) {
        float reached = lesser(speed, length(units->velocity.at[unit]) +
                                          units_type(units, unit)->def.acceleration * TICK_SECONDS);
        if (away <= reached * TICK_SECONDS) return round_corner(orders, unit, reached);
    }
    return scale(way, lesser(speed / away, MUSTER_TICKS_PER_SECOND));
}

// Most are far from their aim, and just head for it at full speed. The rest are steered one by one.
static void prefer(const Orders *orders, const uint32_t *walkers, uint32_t count) {
    const Units *units = orders->units;
    bool has_links = orders->nav->links.list.count > 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        uint32_t four[WIDE_LANES], others = 0;
        const PathCursor *paths[WIDE_LANES];
        Wide tolerance = {0};
        wide_indices(first, count, four);
        FOR_EACH_LANE (lane) {
            paths[lane] = &units->path.at[four[lane] = walkers[four[lane]]];
            tolerance[lane] = units_tolerance(units, four[lane]);
            others |= (uint32_t)(units->state.at[four[lane]] == MUSTER_YIELDING ||
                                 (has_links && routes_jump_at(&orders->routes, paths[lane]->waypoint)))
                      << lane;
        }
        WideVec way = wide_sub(WIDE_VEC_MEMBER(paths, aim), wide_vecs_at(units->position.at, four));
        Wide away = wide_length(way), left = away + WIDE_MEMBER(paths, beyond),
             speed = wide_floats_at(units->top_speed.at, four);
        others |=
            wide_bits((left <= tolerance) | (BRAKING * left < speed) | (away <= 2 * TICK_SECONDS * speed));
        way = wide_scale(way, speed / away);
        FOR_EACH_LANE (lane)
            units->preferred.at[four[lane]] = units->regulated.at[four[lane]] = vec(way.x[lane], way.y[lane]);
        FOR_LANES_IN (lane, others) {
            uint32_t unit = four[lane];
            if (first + lane >= count) break;
            units->preferred.at[unit] = units->regulated.at[unit] =
                units_is_biding(units, unit) ? vec(0, 0) : preferred_velocity(orders, unit, speed[lane]);
        }
    }
}

// It starts fast and eases out.
static Vec knock_velocity(Units *units, uint32_t unit) {
    Upset *upset = &units->upset.at[unit];
    Vec step = scale(upset->knock, 2.0f / (float)(upset->knocked_until - units->now.tick + 1));
    upset->knock = sub(upset->knock, step);
    return scale(step, MUSTER_TICKS_PER_SECOND);
}

static void keep_level(Units *units, const Order *order, uint32_t unit) {
    float speed = follow_speed(order, units_route_left(units, unit));
    units->preferred.at[unit] = units->regulated.at[unit] = at_most(units->preferred.at[unit], speed);
    if (speed <= units_speed(units, order->leader) / 8)
        units->wait.at[unit] = (Wait){order->leader, MUSTER_REASON_FOLLOWING, true, true, false};
}

// It does not brake: it stops when it is in reach.
static void steer_by_feel(const Orders *orders, uint32_t unit, float speed) {
    Units *units = orders->units;
    Vec way = sub(units->path.at[unit].aim, units->position.at[unit]),
        velocity = at_most(scale(way, MUSTER_TICKS_PER_SECOND), speed);
    if (units->journey.at[unit].chase == CHASE_PAUSING) {
        velocity = preferred_velocity(orders, unit, speed);
        units->wait.at[unit] = (Wait){NONE, MUSTER_REASON_PAUSE, true, true, false};
    }
    units->preferred.at[unit] = units->regulated.at[unit] = velocity;
}

// Steers one that does not follow its route just now. False for the others.
static bool steer_off_route(const Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    units->wait.at[unit] = (Wait){.unit = NONE, .is_led_on = units->wait.at[unit].is_led_on};
    if (units_is_knocked(units, unit)) {
        units->preferred.at[unit] = vec(0, 0);
        units->regulated.at[unit] = knock_velocity(units, unit);
        return true;
    }
    float speed = units->top_speed.at[unit] = orders_top_speed(orders, unit, units->position.at[unit]);
    const Progress *progress = &units->progress.at[unit];
    if (units->state.at[unit] == MUSTER_YIELDING && (progress->is_cornered || progress->has_siding)) {
        Vec way = sub(progress->siding, units->position.at[unit]);
        units->preferred.at[unit] = units->regulated.at[unit] =
            length(way) < LEAST_PROGRESS * 2 ? vec(0, 0) : at_most(scale(way, 2 * BRAKING), speed);
        return true;
    }
    if (units->journey.at[unit].chase && chasing_stage(units, unit) > CHASE_ROUTED) {
        steer_by_feel(orders, unit, speed);
        return true;
    }
    return false;
}

static uint8_t chore_of(const Orders *orders, uint32_t unit, bool is_lost) {
    Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    if (order->lead > 0) keep_level(units, order, unit);
    // After a change of the map, the whole order asks together.
    bool asks =
        is_lost && !units_is_biding(units, unit) && !order->map_changed &&
        units->now.tick >= units->journey.at[unit].routed_tick + ticks_of(units_cooldown(units, unit));
    bool has_passed = orders_passing(orders, unit) && orders_has_passed(orders, unit);
    return (asks ? CHORE_NEW_ROUTE : 0) | (has_passed ? CHORE_GO_ON : 0);
}

// Whose turn it is to look cannot be foreseen, so they are listed without a branch.
static void steer_batch(const Orders *orders, const uint32_t *due, uint32_t count, uint8_t *chores) {
    const Units *units = orders->units;
    uint32_t walkers[STEERING_BATCH], walking = 0, looking = 0;
    uint8_t lookers[STEERING_BATCH] = {0};
    uint64_t lost = 0, busy = 0; // a bit for each of the batch
    for (uint32_t i = 0; i < count; i++) {
        uint32_t unit = due[i];
        bool may_have_chores = orders_of(orders, unit)->lead > 0 || orders_passing(orders, unit);
        if (steer_off_route(orders, unit)) continue;
        if (may_have_chores) busy |= (uint64_t)1 << i;
        walkers[walking++] = unit;
        lookers[looking] = (uint8_t)i;
        looking += !units->path.at[unit].in_ranks &&
                   is_time_to_look(units, unit, units->top_speed.at[unit] * TICK_SECONDS);
    }
    for (uint32_t i = 0; i < looking; i++)
        lost |= (uint64_t)!path_look(orders, due[lookers[i]]) << lookers[i];
    prefer(orders, walkers, walking);
    memset(chores, 0, count);
    for (busy |= lost; busy; busy &= busy - 1) {
        int i = __builtin_ctzll(busy);
        chores[i] = chore_of(orders, due[i], lost >> i & 1);
    }
}

static void steer_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t i = begin; i < end; i += STEERING_BATCH)
        steer_batch(job->orders, job->orders->units->due.at + i,
                    end - i < STEERING_BATCH ? end - i : STEERING_BATCH, job->steering->chores.at + i);
}

// Whether a patrol waits depends on a fellow's path, so that is asked only when all have steered.
static void do_chores(Orders *orders, uint32_t unit, uint8_t chores) {
    if (chores & CHORE_GO_ON) {
        uint32_t fellow = patrol_awaited(orders, unit);
        if (fellow == NONE) {
            orders_go_on(orders, unit);
            return;
        }
        orders->units->wait.at[unit] = (Wait){fellow, MUSTER_REASON_PATROL, true, false, false};
    }
    if (chores & CHORE_NEW_ROUTE) orders_request(orders, unit, NEED_ROUTE);
}

void steering_prefer(Steering *steering, Orders *orders) {
    Units *units = orders->units;
    uint32_t count = units->due.count;
    const uint8_t *chores = steering->chores.at;
    workers_run(orders->nav->workers, steer_run, &(Job){steering, orders}, count, GRAIN);
    for (uint32_t i = 0; (i = marks_next(chores, i, count, UINT8_MAX)) < count; i++)
        do_chores(orders, units->due.at[i], chores[i]);
}
