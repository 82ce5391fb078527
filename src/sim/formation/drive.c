// A formation's tick: take the roll, move through the life cycle, lead the anchor, and steer the members.
#include "sim/formation/anchor.h"
#include "sim/formation/dealing.h"
#include "sim/formation/echelons.h"
#include "sim/formation/marching.h"
#include "sim/formation/meeting.h"
#include "sim/formation/narrowing.h"
#include "sim/formation/release.h"
#include "sim/formation/vehicles.h"

#define PASSING_SECONDS 0.3f // before its end, a formation that has further orders takes them

// Takes the members on to their next order, or back along their patrol. False if they have neither.
static bool go_on(Formations *formations, Formation *formation) {
    Orders *orders = formations->orders;
    Order *order = formation_order(formations, formation);
    uint32_t queued = 0;
    for (uint32_t i = 0; i < formations->members.count; i++)
        queued += orders->units->journey.at[formations->members.at[i]].queued_order != NONE;
    // On a shorter one it would turn round again as soon as it had set off.
    bool has_beat = track_length(formation) > formation->radius + formation->slowest * PASSING_SECONDS;
    bool turns = !queued && order->verb == MUSTER_DO_PATROL && has_beat;
    if (!turns && queued < formations->members.count) return false;
    if (turns) {
        if (!formation->patrolled) formation->home = formation->start;
        formation->patrolled = true;
        SWAP(Vec, order->to, formation->home);
    }
    for (uint32_t i = 0; i < formations->members.count; i++) {
        orders->units->journey.at[formations->members.at[i]].formation_status = FORMATION_NONE;
        if (turns)
            orders_await_plan(orders, formations->members.at[i], false);
        else
            orders_go_on(orders, formations->members.at[i]);
    }
    if (!turns) formation->roster.count = 0;
    formation->column = (Column){0};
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
        if (has_been_steady(formation, roll->farthest <= near && !formation->column.falling_in,
                            settings->formed_hold))
            formation_set_state(formations, formation, MUSTER_FORMATION_MOVING_FORMED);
    } else if (formation->finished) {
        bool settled = roll->farthest <= greater(settings->group_arrival_distance,
                                                 orders_tolerance(formations->orders,
                                                                  formation_order(formations, formation))) &&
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
    if (formation->travelled < track_length(formation) && !formation_is_narrowed(formation) &&
        anchor_is_walled_in(formations, formation, formation->pose)) {
        float broke_at = formation->broke_at;
        anchor_go_to_reform(formations, formation);
        formation->broke_at = broke_at;
        formation_retarget_all(formations, formation);
    }
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        Vec slot = formations->posts.at[unit].at;
        if (formation_has_slot(formations, unit) &&
            standing_covers(&orders->nav->standing, units_push_priority(orders->units, unit), slot,
                            orders->units->radius.at[unit]) &&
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
        release_break_ranks(formations, formation, trigger);
        return !formation->finished;
    }
    float hard = greater(settings->pace_hard_band, settings->pace_soft_band + 1);
    float pace = clamp((hard - roll->lag) / (hard - settings->pace_soft_band), 0, roll->readiness);
    release_note_pace(formations, formation);
    if (pace > 0 && track_length(formation) - formation->travelled <= PASSING_SECONDS * formation->speed &&
        go_on(formations, formation))
        return false;
    bool done = anchor_advance(formations, formation, pace);
    if (formation_is_narrowed(formation))
        done = narrowing_follow(formations, formation, formation->speed * TICK_SECONDS);
    if (!done) return true;
    formation->column = (Column){0};
    formation->travelled = track_length(formation);
    formation->pose = formation->end;
    if (go_on(formations, formation)) return false;
    formation->finished = true;
    formation_retarget_all(formations, formation);
    return false;
}

// Once the anchor has finished, the members walk to their places like any unit.
static void see_members_home(Formations *formations, Formation *formation) {
    if (!formation->has_formed || formation->site.scattered) dealing_trade(formations, formation);
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        if (!marching_go_round(formations, unit))
            formations->orders->units->journey.at[unit].formation_status = FORMATION_NONE;
    }
}

static void drive(Formations *formations, Formation *formation) {
    if (!formation_muster(formations, formation) || !formation_is_running(formation)) return;
    float limit = formation_order(formations, formation)->route_limit;
    if (limit > 0 && formation->travelled == 0 && track_length(formation) > limit) {
        formation_fail(formations, formation, MUSTER_RESULT_INCOMPLETE);
        return;
    }
    narrowing_refit(formations, formation);
    Vec way = track_pose(formations, formation, formation->travelled).heading;
    if (formations->orders->nav->areas.list.count) formation_measure_pace(formations, formation);
    float sorting_pace = echelons_find_ways_round(formations, formation);
    Roll roll = roll_take(formations, formation, way);
    roll.readiness = lesser(vehicles_take_bearings(formations, formation, way), sorting_pace);
    if (roll.overdue != NONE && formations->orders->settings->straggler_policy == STRAGGLER_FAIL) {
        formation_fail(formations, formation, MUSTER_RESULT_TIMEOUT);
        return;
    }
    if (roll.overdue != NONE) {
        formations->posts.at[roll.overdue].left_behind = true;
        formation_measure_pace(formations, formation);
    }
    if (!formation->rerouting) follow_life_cycle(formations, formation, &roll);
    if (formation->finished) see_members_home(formations, formation);
    if (formation->finished || !lead_anchor(formations, formation, &roll)) return;
    NearObstacles obstacles = formation_obstacles(formations, formation);
    for (uint32_t i = 0; i < formations->members.count; i++)
        if (formation_has_slot(formations, formations->members.at[i]))
            marching_steer(formations, formation, &obstacles, formations->members.at[i], way);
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
    meetings_index(formations);
    for (uint32_t i = 0; i < kept; i++) {
        Formation *formation = &formations->list.at[formations->live.at[i]];
        if (formation->state != MUSTER_FORMATION_FAILED && formation->state != MUSTER_FORMATION_ARRIVED)
            drive(formations, formation);
        formation->marched_revision = formation->revision;
    }
}
