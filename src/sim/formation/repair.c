// What a change of the map means for a formation: a new track if the old one is blocked, new places if those
// are lost, and another try if it was refused. Its members' own routes are repaired like any unit's.
#include "sim/base/keys.h"
#include "sim/formation/site.h"
#include "sim/formation/track.h"

// The roll is not taken: that would make a formation which has arrived close its ranks.
static uint32_t member_at(const Formations *formations, const Formation *formation, uint32_t index) {
    const Enlisted *enlisted = &formations->rosters.at[formation->roster.first + index];
    return formation_has(formations, formation, enlisted->unit, enlisted->id) ? enlisted->unit : NONE;
}

static bool click_is_in_reach(Formations *formations, const Formation *formation, uint32_t unit) {
    const Units *units = formations->orders->units;
    Party party = {
        .size_class = formation->size_class,
        .region = nav_region_at(formations->orders->nav, formation->size_class, units_footing(units, unit))};
    plan_aim_at_click(&(Work){.orders = formations->orders, .order = formation_row(formations, formation)},
                      &party);
    return party.centre.polygon != NONE && !party.is_short;
}

// One member asks, and that brings in the rest.
static bool try_again(Formations *formations, const Formation *formation, uint32_t unit) {
    const Units *units = formations->orders->units;
    if (units_ground_state(units, unit) != MUSTER_BLOCKED ||
        (formations->orders->settings->unreachable == UNREACHABLE_REFUSE &&
         !click_is_in_reach(formations, formation, unit)))
        return false;
    orders_await_plan(formations->orders, unit, false);
    return true;
}

// One that a wall cut short marches on when the wall goes, even after it has arrived.
static bool march_on(Formations *formations, Formation *formation) {
    if (!formation_muster(formations, formation)) return false;
    Order *order = formation_order(formations, formation);
    order->verdict = MUSTER_RESULT_ACTIVE;
    order->is_short = order->has_arrived = false;
    formation_set_state(formations, formation, MUSTER_FORMATION_VALIDATING);
    for (uint32_t i = 0; i < formations->members.count; i++)
        orders_await_plan(formations->orders, formations->members.at[i], false);
    return true;
}

// A released anchor has gone ahead. Until somebody has come through to it, the way there counts too.
static float needed_from(const Formations *formations, const Formation *formation) {
    const Orders *orders = formations->orders;
    if (formation->state != MUSTER_FORMATION_RELEASED) return formation_rear(formation);
    for (uint32_t i = 0; i < formation->roster.count &&
                         !walls_contain(formation_walls(formations, formation), formation->pose.at);
         i++) {
        uint32_t unit = member_at(formations, formation, i);
        if (unit != NONE && walls_passable(formation_walls(formations, formation),
                                           units_footing(orders->units, unit), formation->pose.at, 0))
            return formation->travelled;
    }
    return formation->broke_at;
}

static bool is_built_over(const Orders *orders, uint32_t unit, Box changed, Vec at, float radius) {
    return boxes_touch(changed, box_around(at, radius)) && !walls_fit(orders_walls(orders, unit), at, radius);
}

// A wall has come between a place and the anchor's end, or has gone from where the layout wanted it.
static bool place_is_outdated(const Formations *formations, const Formation *formation, const Post *post,
                              Box changed) {
    Stepper stepper = formation_stepper(formations, formation);
    stepper.radius = 0;
    if (formation->finished || !boxes_touch(box_grown(changed, formation->radius),
                                            box_with(box_of(post->place, post->wanted), formation->end.at)))
        return false;
    return !small_obstacles_passable(formation_walls(formations, formation), stepper, formation->end.at,
                                     post->place) ||
           (formation_order(formations, formation)->opened && !is_zero(sub(post->place, post->wanted)));
}

static bool needs_revision(const Formations *formations, const Formation *formation, Box changed) {
    const Orders *orders = formations->orders;
    const Units *units = orders->units;
    uint64_t known = UINT64_MAX; // the size and region of the last member that was found to reach its place
    for (uint32_t i = 0; i < formation->roster.count; i++) {
        uint32_t unit = member_at(formations, formation, i);
        if (unit != NONE && units_ground_state(units, unit) == MUSTER_WAITING &&
            formation_order(formations, formation)->opened && formation->state != MUSTER_FORMATION_ARRIVED)
            return true;
        if (unit == NONE || !formation_has_slot(formations, unit)) continue;
        const Post *post = &formations->posts.at[unit];
        if (is_built_over(orders, unit, changed, post->place, units->radius.at[unit]) ||
            place_is_outdated(formations, formation, post, changed))
            return true;
        uint64_t ground = key_of_whole(units_type(units, unit)->size_class, units->journey.at[unit].region);
        if (units->state.at[unit] == MUSTER_ARRIVED ||
            (ground == known && !boxes_touch(changed, box_of(post->place, formation->end.at))))
            continue;
        if (!member_reaches(orders, unit, post->place)) return true;
        known = ground;
    }
    return false;
}

// A dormant slot does not move on by itself.
static void move_dormant_slots(Formations *formations, const Formation *formation, Box changed) {
    const Orders *orders = formations->orders;
    for (uint32_t i = 0; i < formation->roster.count; i++) {
        uint32_t unit = member_at(formations, formation, i);
        if (unit == NONE || !formation_has_slot(formations, unit)) continue;
        Vec slot = formations->posts.at[unit].at;
        if (is_built_over(orders, unit, changed, slot, orders->units->radius.at[unit]) ||
            (boxes_touch(changed, box_of(slot, formation->pose.at)) &&
             !walls_passable(formation_walls(formations, formation), formation->pose.at, slot, 0)))
            formation_retarget(formations, formation, unit);
    }
}

bool formations_repair(Formations *formations, uint32_t order, Box changed) {
    Formation *formation = formations_of_order(formations, order);
    const Order *own = formation_order(formations, formation);
    uint32_t first = NONE;
    for (uint32_t i = 0; i < formation->roster.count && first == NONE; i++)
        first = member_at(formations, formation, i);
    if (first == NONE) return false;
    if (!formation_is_running(formation)) return own->opened && try_again(formations, formation, first);
    formation->checked = formation->travelled;
    bool arrived = formation->state == MUSTER_FORMATION_ARRIVED,
         gets_through = own->opened && own->is_short && click_is_in_reach(formations, formation, first);
    if (arrived && gets_through && own->was_in_reach) return march_on(formations, formation);
    if (!arrived && (gets_through ||
                     track_is_blocked(formations, formation, needed_from(formations, formation), changed))) {
        formation_ask_track(formations, formation);
        return true;
    }
    if (formation->state == MUSTER_FORMATION_RELEASED && !formation->finished)
        move_dormant_slots(formations, formation, changed);
    if (!needs_revision(formations, formation, changed) &&
        !(own->opened && site_may_improve(formation, changed)))
        return false;
    formation_ask_revision(formations, formation, MUSTER_CAUSE_INVALID_SLOT);
    return true;
}
