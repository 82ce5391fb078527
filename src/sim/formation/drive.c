// A formation's tick: take the roll, see how the members keep up, move through the life cycle, and steer each
// member to its slot.
#include "sim/formation/anchor.h"
#include "sim/formation/vehicles.h"
#include "sim/orders/course.h"

#define CLEARED_RADII 2.0f
#define FACING 0.9999f // cosine
#define RETURNING_RADII 3.0f
#define PASSING_ROOM 1.2f    // times the two radii
#define PASSING_SECONDS 0.3f // before its end, a formation that has further orders takes them

enum {
    LOOK_PERIOD = 8,
    CAUGHT_TICKS = 45,
    HEMMED_TICKS = 120,
    EXCUSED_TICKS = 240,
    BIDING_TICKS = 45,
    LONGEST_BIDING_TICKS = 240
};

// How the required members stand.
typedef struct Roll {
    float lag;      // the farthest that one is behind its slot
    float farthest; // from its slot, in any direction
    float fastest;
    float readiness;           // the pace that its vehicles allow
    uint32_t laggard, overdue; // units, or NONE
    bool all_cleared, all_face;
} Roll;

static bool has_slot(const Formations *formations, uint32_t unit) {
    return formations->posts.at[unit].slot != NONE && formations->orders->units->has_goal.at[unit];
}

static bool sees_slot(const Units *units, uint32_t unit) {
    return units->course.at[unit].beyond == 0;
}

// How far a member is ahead of its slot, if the anchor is going to catch up with it.
static float lead_of(const Formations *formations, const Formation *formation, uint32_t unit, Vec way) {
    const Units *units = formations->orders->units;
    float lead = dot(sub(units->position.at[unit], units->goal.at[unit]), way);
    return sees_slot(units, unit) ? clamp(lead, 0, track_length(formation) - formation->travelled) : 0;
}

// Waiting cannot help a member that standing ranks hem in, its own or another formation's: only their
// going on frees it.
static bool is_excused(Formations *formations, const Formation *formation, uint32_t unit, float away) {
    const Units *units = formations->orders->units;
    const Progress *progress = &units->progress.at[unit];
    Post *post = &formations->posts.at[unit];
    float extent = distance(formation->footprint.low, formation->footprint.high) + 4 * formation->radius;
    if (units_frozen(units, unit) || formation->finished) return false;
    uint32_t other = progress->waits_for;
    bool by_ranks =
        other == NONE || (formations_of_unit(formations, other) &&
                          (state_is_active(units->state.at[other]) || units_yields(units, other, unit)));
    if (by_ranks && away > formations->orders->settings->formed_distance &&
        distance(units->position.at[unit], formation->pose.at) < extent &&
        units->now.tick > post->closing_tick + HEMMED_TICKS)
        post->excused_until = units->now.tick + EXCUSED_TICKS;
    return units->now.tick < post->excused_until;
}

static uint32_t ticks_unserved(const Formations *formations, uint32_t unit) {
    const Units *units = formations->orders->units;
    uint32_t served = units->progress.at[unit].served_tick, dressed = formations->posts.at[unit].dressed_tick;
    return units->now.tick - (served > dressed ? served : dressed);
}

static Roll take_roll(Formations *formations, Formation *formation, Vec way) {
    const Units *units = formations->orders->units;
    const Settings *settings = formations->orders->settings;
    Roll roll = {.laggard = NONE, .overdue = NONE, .all_cleared = true, .all_face = true};
    formation->in_slot = formation->cleared = formation->unserved_ticks = 0;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        if (!has_slot(formations, unit)) continue;
        float away = units_route_left(units, unit), lead = lead_of(formations, formation, unit, way);
        bool cleared =
            sees_slot(units, unit) && units->state.at[unit] != MUSTER_JUMPING &&
            away <= distance(units->goal.at[unit], formation->gate_exit) + CLEARED_RADII * formation->radius;
        formation->in_slot += away <= settings->formed_distance;
        formation->cleared += cleared;
        if (!formation_requires(formations, unit)) continue;
        bool excused = is_excused(formations, formation, unit, away);
        bool waits_ahead = formations->posts.at[unit].joins_at > formation->travelled;
        roll.all_cleared &= cleared || excused || waits_ahead;
        roll.all_face &= !state_is_active(units->state.at[unit]) || units_frozen(units, unit) ||
                         dot(units->heading.at[unit], formation->end.heading) > FACING;
        roll.farthest = greater(roll.farthest, away);
        roll.fastest = greater(roll.fastest, length_squared(units->velocity.at[unit]));
        float lag = excused || waits_ahead ? 0 : sqrtf(greater(squared(away) - squared(lead), 0));
        if (lag > roll.lag) roll.laggard = unit;
        roll.lag = greater(roll.lag, lag);
        uint32_t unserved = ticks_unserved(formations, unit);
        if (units->state.at[unit] == MUSTER_ARRIVED || away <= settings->group_arrival_distance || excused ||
            unserved <= formation->unserved_ticks)
            continue;
        formation->unserved_ticks = unserved;
        if (unserved >= ticks_of(settings->straggler_timeout)) roll.overdue = unit;
    }
    roll.fastest = sqrtf(roll.fastest);
    formation->waits_for = roll.lag > settings->pace_soft_band ? roll.laggard : NONE;
    return roll;
}

static void move_slot(Orders *orders, uint32_t unit, Vec at) {
    Units *units = orders->units;
    Course *course = &units->course.at[unit];
    Progress *progress = &units->progress.at[unit];
    float before = units_route_left(units, unit);
    if (sees_slot(units, unit)) course->aim = at;
    units->goal.at[unit] = at;
    if (!sees_slot(units, unit)) course_measure(&orders->routes, course, at);
    float shift = units_route_left(units, unit) - before; // no progress of its own, and no setback
    progress->best_left += shift;
    progress->record_left += shift;
}

// It goes with its slot and closes on it, but never walks back against the march.
static Vec slot_velocity(const Formations *formations, const Formation *formation, uint32_t unit, Vec drift,
                         Vec aside, Vec way) {
    const Units *units = formations->orders->units;
    const Settings *settings = formations->orders->settings;
    Vec error = sub(add_scaled(add(units->goal.at[unit], aside), drift, settings->slot_lead - TICK_SECONDS),
                    units->position.at[unit]);
    float behind = dot(error, way), lead = lead_of(formations, formation, unit, way);
    Vec velocity = add_scaled(drift, error, settings->catch_up_rate);
    if (behind < 0)
        velocity = add_scaled(velocity, way, behind * (settings->ease_off_rate - settings->catch_up_rate));
    float backward = lesser(dot(drift, way), 0) - dot(velocity, way);
    if (backward > 0 && lead >= -behind - 1) velocity = add_scaled(velocity, way, backward);
    return at_most(velocity, units->top_speed.at[unit]);
}

static void note_waiting(const Formation *formation, Units *units, uint32_t unit) {
    Progress *progress = &units->progress.at[unit];
    progress->served_tick = progress->record_tick = units->now.tick;
    if (formation->waits_for == unit) return;
    progress->traffic_reason = MUSTER_REASON_FORMATION;
    progress->waits_for = formation->waits_for;
}

// Its old route leads to where the slot was. Past the deadband, it needs a new one.
static bool route_is_stale(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Course *course = &units->course.at[unit];
    if (course->waypoint == NONE ||
        units->now.tick < units->journey.at[unit].routed_tick + ticks_of(orders->settings->repath_cooldown))
        return false;
    const Waypoint *waypoints = orders->routes.waypoints.at;
    Vec end = waypoints[waypoints[course->tail != NONE ? course->tail : course->waypoint].last].at;
    return distance(end, units->goal.at[unit]) >
               orders->settings->slot_deadband + 2 * orders_of(orders, unit)->spread &&
           !orders_open(orders, unit, end, units->goal.at[unit]);
}

// Keeping pace with a slot is progress along the route, but only gaining on it closes the ranks.
static void note_closing(const Units *units, uint32_t unit, Post *post, bool content) {
    float away = units_route_left(units, unit);
    bool gate_queue = units->journey.at[unit].reason == MUSTER_REASON_GATE_QUEUE;
    if (!content && !gate_queue && post->closing_tick >= units->progress.at[unit].started_tick &&
        away > post->closest - units->radius.at[unit] / 2)
        return;
    post->closest = away;
    post->closing_tick = units->now.tick;
}

// Ranks on the march close too stiffly to be pushed apart, so a member moves aside for one that is let
// through.
static Vec room_for_passer(const Units *units, Post *post, uint32_t unit, Vec way) {
    uint32_t passer = post->passer ? post->passer - 1 : units->progress.at[unit].pushed_for;
    post->passer = 0;
    if (passer == NONE || units->journey.at[passer].drill != DRILL_PASSING ||
        units->journey.at[passer].order != units->journey.at[unit].order ||
        units->journey.at[unit].drill != DRILL_MARCHING)
        return vec(0, 0);
    Vec apart = sub(units->goal.at[unit], units->position.at[passer]);
    float room = PASSING_ROOM * (units->radius.at[unit] + units->radius.at[passer]),
          aside = cross(way, apart);
    if (dot(apart, way) < -room || length(apart) > 3 * room || fabsf(aside) >= room) return vec(0, 0);
    if (dot(sub(units->goal.at[passer], units->goal.at[unit]), way) < -room / 2)
        return vec(0, 0); // it stays behind
    post->passer = passer + 1;
    return scale(right_of(way), copysignf(room - fabsf(aside), aside));
}

static bool wants_to_stand(const Formation *formation, const Units *units, uint32_t unit) {
    return length_squared(units->wanted.at[unit]) <
           squared(lesser(formation->slowest, units->top_speed.at[unit]) / 4);
}

static Drill drill_of(const Formation *formation, const Orders *orders, const Post *post, uint32_t unit) {
    const Units *units = orders->units;
    if (course_takes_off(&orders->routes, &units->course.at[unit])) return DRILL_MARCHING;
    Drill drill = units->journey.at[unit].drill;
    float away = units_route_left(units, unit);
    bool released = formation->state == MUSTER_FORMATION_RELEASED;
    // One that stands makes way for those that are still coming, and is not at once their better for being
    // pushed.
    if (wants_to_stand(formation, units, unit) ||
        (released && drill == DRILL_STANDING && away < RETURNING_RADII * formation->radius))
        return DRILL_STANDING;
    bool caught = drill == DRILL_PASSING || units->now.tick > post->closing_tick + CAUGHT_TICKS;
    return caught && !released && away > units->settings->formed_distance ? DRILL_PASSING : DRILL_MARCHING;
}

// Like a parked unit, one that has made way lets the other by before it steps back.
static bool is_biding(const Formation *formation, const Units *units, uint32_t unit, Vec drift) {
    uint32_t pushed = units->progress.at[unit].pushed_tick;
    return units->journey.at[unit].drill == DRILL_STANDING && length(drift) < formation->slowest / 4 &&
           pushed && units->now.tick < pushed + BIDING_TICKS;
}

// Moves the member's goal with its slot, and returns the slot's velocity.
static Vec follow_slot(Formations *formations, const Formation *formation, const Obstacles *obstacles,
                       uint32_t unit, bool look) {
    Post *post = &formations->posts.at[unit];
    Vec before = post->at;
    float reach = post->reach;
    if (formation->state != MUSTER_FORMATION_RELEASED)
        post->at = formation_slot_now(formations, formation, obstacles, unit, look);
    move_slot(formations->orders, unit, post->at);
    return reach == post->reach
               ? at_most(scale(sub(post->at, before), MUSTER_TICKS_PER_SECOND), formation->slowest)
               : vec(0, 0);
}

static void steer_member(Formations *formations, const Formation *formation, const Obstacles *obstacles,
                         uint32_t unit, Vec way) {
    Orders *orders = formations->orders;
    Units *units = orders->units;
    Post *post = &formations->posts.at[unit];
    Progress *progress = &units->progress.at[unit];
    bool released = formation->state == MUSTER_FORMATION_RELEASED,
         look = (units->now.tick + unit) % LOOK_PERIOD == 0;
    Vec drift = follow_slot(formations, formation, obstacles, unit, look);
    // A slot that moves on may be in reach again.
    if (look && units->state.at[unit] == MUSTER_STALLED && !units_frozen(units, unit) &&
        length(drift) > formation->slowest / 4)
        formation_retarget(formations, formation, unit);
    if (units->state.at[unit] == MUSTER_JUMPING) post->closing_tick = units->now.tick;
    if (!state_is_awake(units->state.at[unit]) || units->journey.at[unit].knocked_until > units->now.tick)
        return;
    if (look && !released && route_is_stale(orders, unit)) orders_request(orders, unit, NEED_ROUTE);
    Vec aside = room_for_passer(units, post, unit, way);
    bool near = units_route_left(units, unit) <= orders->settings->formed_distance + length(aside),
         waits_ahead = post->joins_at > formation->travelled,
         bides = is_biding(formation, units, unit, drift) &&
                 units->now.tick < LONGEST_BIDING_TICKS + (progress->served_tick > post->dressed_tick
                                                               ? progress->served_tick
                                                               : post->dressed_tick);
    if (waits_ahead || bides || (sees_slot(units, unit) && !released))
        units->wanted.at[unit] = units->desired.at[unit] =
            waits_ahead || bides ? vec(0, 0) : slot_velocity(formations, formation, unit, drift, aside, way);
    note_closing(units, unit, post, near || waits_ahead || bides || vehicle_is_turning(units, unit));
    units->journey.at[unit].drill = drill_of(formation, orders, post, unit);
    if (units_frozen(units, unit)) return;
    // To be near its slot, or to bide, is no stall. It is no service either, which others could inherit.
    if (near || bides) progress->rested_tick = units->now.tick;
    if (near) post->dressed_tick = progress->record_tick = units->now.tick;
    if (near && !is_zero(drift) && dot(units->velocity.at[unit], drift) > length_squared(drift) / 2)
        progress->served_tick = units->now.tick; // it keeps step
    bool ahead = lead_of(formations, formation, unit, way) > 0 && formation->waits_for != unit;
    if (wants_to_stand(formation, units, unit) && (near || waits_ahead || ahead))
        note_waiting(formation, units, unit);
}

// Takes the members on to their next order, or back along their patrol. False if they have neither.
static bool go_on(Formations *formations, Formation *formation) {
    Orders *orders = formations->orders;
    Order *order = formation_order(formations, formation);
    uint32_t booked = 0;
    for (uint32_t i = 0; i < formations->members.count; i++)
        booked += orders->units->journey.at[formations->members.at[i]].booking != NONE;
    bool turns = !booked && order->verb == MUSTER_DO_PATROL && track_length(formation) > formation->radius;
    if (!turns && booked < formations->members.count) return false;
    if (turns) {
        if (!formation->patrolled) formation->home = formation->start;
        formation->patrolled = true;
        SWAP(Vec, order->to, formation->home);
    }
    for (uint32_t i = 0; i < formations->members.count; i++) {
        orders->units->journey.at[formations->members.at[i]].drill = DRILL_NONE;
        if (turns)
            orders_await_plan(orders, formations->members.at[i], false);
        else
            orders_go_on(orders, formations->members.at[i]);
    }
    if (!turns) formation->roster.count = 0;
    formation->finished = !turns;
    formation_set_state(formations, formation,
                        turns ? MUSTER_FORMATION_VALIDATING : MUSTER_FORMATION_ARRIVED);
    return true;
}

static bool has_been_steady(Formation *formation, bool steady, float seconds) {
    formation->steady_ticks = steady ? formation->steady_ticks + 1 : 0;
    return formation->steady_ticks > ticks_of(seconds);
}

static void follow_life_cycle(Formations *formations, Formation *formation, const Roll *roll) {
    const Settings *settings = formations->orders->settings;
    if (formation->state == MUSTER_FORMATION_RELEASED) {
        if (roll->all_cleared) formation_set_state(formations, formation, MUSTER_FORMATION_REFORMING);
    } else if (formation->state != MUSTER_FORMATION_MOVING_FORMED) {
        float near = greater(settings->formed_distance, settings->group_arrival_distance);
        if (has_been_steady(formation, roll->farthest <= near, settings->formed_hold))
            formation_set_state(formations, formation, MUSTER_FORMATION_MOVING_FORMED);
    } else if (formation->finished) {
        bool settled =
            roll->farthest <= greater(settings->group_arrival_distance, settings->arrival_tolerance) &&
            roll->fastest <= settings->group_arrival_speed && roll->all_face;
        if (!has_been_steady(formation, settled, settings->group_arrival_hold)) return;
        formation_set_state(formations, formation, MUSTER_FORMATION_ARRIVED);
        Order *order = formation_order(formations, formation);
        if (!order->unplaced) order->verdict = MUSTER_RESULT_ARRIVED;
    }
}

// Bodies come to rest all the time: ahead of the anchor, or on the ground where it waits to form again.
static void mind_new_bodies(Formations *formations, Formation *formation) {
    const Orders *orders = formations->orders;
    if (formation->standing_revision == orders->nav->state.standing_revision || formation->rerouting) return;
    formation->standing_revision = orders->nav->state.standing_revision;
    formation->checked = formation->travelled;
    if (formation->state != MUSTER_FORMATION_RELEASED) return;
    if (formation->travelled < track_length(formation) &&
        anchor_is_hedged(formations, formation, formation->pose)) {
        float broke_at = formation->broke_at;
        anchor_go_to_reform(formations, formation);
        formation->broke_at = broke_at;
        formation_retarget_all(formations, formation);
    }
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        Vec slot = formations->posts.at[unit].at;
        if (has_slot(formations, unit) &&
            standing_in_the_way(&orders->nav->standing, units_clout(orders->units, unit),
                                add(slot, vec(0.01f, 0)), slot, orders->units->radius.at[unit]) != NONE &&
            !is_zero(sub(slot, formation_slot_now(formations, formation, NULL, unit, false))))
            formation_retarget(formations, formation, unit);
    }
}

// Returns false if the members have left the formation's hands.
static bool lead_anchor(Formations *formations, Formation *formation, const Roll *roll) {
    const Settings *settings = formations->orders->settings;
    mind_new_bodies(formations, formation);
    if (formation->state == MUSTER_FORMATION_RELEASED) return !formation->finished;
    muster_trigger trigger = anchor_check_ahead(formations, formation);
    // Until a new track is in force, it marches on as far as the old one is plain.
    if (formation->rerouting &&
        (trigger != MUSTER_TRIGGER_NONE ||
         track_length(formation) - formation->travelled <= formation->slowest * PASSING_SECONDS)) {
        formation->checked = formation->travelled;
        formation->speed = 0;
        return true;
    }
    if (trigger != MUSTER_TRIGGER_NONE) {
        formation->trigger = trigger;
        anchor_go_to_reform(formations, formation);
        formation_set_state(formations, formation, MUSTER_FORMATION_RELEASED);

        formation_retarget_all(formations, formation);
        return !formation->finished;
    }
    float hard = greater(settings->pace_hard_band, settings->pace_soft_band + 1);
    float pace = clamp((hard - roll->lag) / (hard - settings->pace_soft_band), 0, roll->readiness);
    if (pace > 0 && track_length(formation) - formation->travelled <= PASSING_SECONDS * formation->speed &&
        go_on(formations, formation))
        return false;
    if (!anchor_advance(formations, formation, pace)) return true;
    if (go_on(formations, formation)) return false;
    formation->finished = true;
    formation_retarget_all(formations, formation);
    return false;
}

static void drive(Formations *formations, Formation *formation) {
    if (!formation_muster(formations, formation) || !formation_is_running(formation)) return;
    float limit = formation_order(formations, formation)->route_limit;
    if (limit > 0 && formation->travelled == 0 && track_length(formation) > limit) {
        formation_fail(formations, formation, MUSTER_RESULT_INCOMPLETE);
        return;
    }
    Vec way = track_pose(formations, formation, formation->travelled).heading;
    if (formations->orders->nav->areas.list.count) formation_measure_pace(formations, formation);
    Roll roll = take_roll(formations, formation, way);
    roll.readiness = vehicles_take_bearings(formations, formation, way);
    if (roll.overdue != NONE && formations->orders->settings->straggler_policy == STRAGGLER_FAIL) {
        formation_fail(formations, formation, MUSTER_RESULT_TIMEOUT);
        return;
    }
    if (roll.overdue != NONE) {
        formations->posts.at[roll.overdue].left_behind = true;
        formation_measure_pace(formations, formation);
    }
    if (!formation->rerouting) follow_life_cycle(formations, formation, &roll);
    if (formation->finished || !lead_anchor(formations, formation, &roll)) return;
    Obstacles obstacles = formation_obstacles(formations, formation);
    for (uint32_t i = 0; i < formations->members.count; i++)
        if (has_slot(formations, formations->members.at[i]))
            steer_member(formations, formation, &obstacles, formations->members.at[i], way);
}

void formations_drive(Formations *formations) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < formations->live.count; i++) {
        uint32_t row = formations->live.at[i];
        if (formations_of_order(formations, row))
            formations->live.at[kept++] = row;
        else
            formations->list.at[row] = (Formation){0};
    }
    formations->live.count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        Formation *formation = &formations->list.at[formations->live.at[i]];
        if (formation->state != MUSTER_FORMATION_FAILED && formation->state != MUSTER_FORMATION_ARRIVED)
            drive(formations, formation);
    }
}
