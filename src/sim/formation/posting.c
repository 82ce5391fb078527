// Puts a finished revision into force, whole or not at all: each member gets its slot, claim and target.
#include "sim/base/angle.h"
#include "sim/base/keys.h"
#include "sim/formation/blocks.h"
#include "sim/formation/site.h"
#include "sim/formation/track.h"
#include "sim/orders/path.h"

#define ON_THE_ROUTE 0.5f // a member this near the track, for how far ahead it is, waits there

static void leave_without_slot(Orders *orders, uint32_t unit, muster_state state, muster_reason reason) {
    Units *units = orders->units;
    if (!claims_later_place(orders, unit)) orders_unclaim(orders, unit);
    units->has_goal.at[unit] = false;
    units->journey.at[unit].awaits_route = false;
    units->journey.at[unit].formation_status = FORMATION_NONE;
    units_stay(units, unit);
    units_set_state(units, unit, state, reason);
}

static void refuse_all(Formations *formations, Formation *formation, muster_reason reason) {
    Order *order = formation_order(formations, formation);
    for (uint32_t i = 0; i < formations->members.count; i++) {
        leave_without_slot(formations->orders, formations->members.at[i], MUSTER_BLOCKED, reason);
        orders_go_on(formations->orders, formations->members.at[i]);
    }
    order->planned = true;
    order->assigned = formation->placed = formation->in_slot = 0;
    order->unplaced = formations->members.count;
    order->verdict = MUSTER_RESULT_ACTIVE;
    formation_set_state(formations, formation, MUSTER_FORMATION_FAILED);
}

static void keep_evidence(Formations *formations, Formation *formation, const Recruit *recruit) {
    Post *post = &formations->posts.at[recruit->unit];
    *post = (Post){.slot = recruit->slot, .reach = 1, .placeless = recruit->ground != GROUND_FOUND};
    if (post->slot == NONE) return;
    post->offset = pattern_offset(&formations->layouts, &formation->pattern, post->slot);
    post->wanted = recruit->wanted;
    post->place = post->placeless ? post->wanted : recruit->place;
    formation->site.placeless += post->placeless;
}

// The first slot that is free and suits it. `taken` is for an authored layout.
static uint32_t any_slot(const Formations *formations, const Pattern *pattern, uint32_t unit, bool *taken) {
    for (uint32_t slot = 0; slot < pattern->count; slot++) {
        uint32_t role = pattern_role(&formations->layouts, pattern, slot);
        if (taken[slot] || (role && role != units_duty(formations->orders->units, unit).role)) continue;
        taken[slot] = true;
        return slot;
    }
    return NONE;
}

// With no route nothing was drafted. The evidence is then the layout around the click, with no place for
// those who cannot get there.
static void sketch_evidence(Formations *formations, Formation *formation) {
    const Orders *orders = formations->orders;
    const Indices *members = &formations->members;
    Layouts *layouts = &formations->layouts;
    muster_stance stance = {
        .layout = {formation->layout}, .spacing = formation->spacing, .width = formation->width};
    Vec to = formation_order(formations, formation)->to,
        way = direction(orders->units->position.at[members->at[0]], to);
    formation->end =
        (Pose){to, formation->has_facing || is_zero(way) ? angle_to_direction(formation->facing) : way};
    formations_sweep_seats(formations);
    if (!blocks_enter(layouts, orders->memory, orders->units, members, formation->companies, way) ||
        !blocks_arrange(layouts, orders->memory, &stance, &formation->pattern))
        return;
    Reach click = {.to = to};
    bool taken[MUSTER_MAX_SLOTS] = {false},
         is_built_in = formation->pattern.layout < MUSTER_LAYOUT_FIRST_DEFINED;
    for (uint32_t i = 0; i < members->count; i++) {
        Recruit recruit = {.unit = members->at[is_built_in ? key_index(layouts->turns.at[i]) : i]};
        recruit.slot = is_built_in ? i : any_slot(formations, &formation->pattern, recruit.unit, taken);
        if (recruit.slot != NONE)
            recruit.wanted = recruit.place =
                pose_place(formation->end, pattern_offset(layouts, &formation->pattern, recruit.slot));
        if (orders_in_reach(orders, &click, recruit.unit) &&
            walls_fit(orders_walls(orders, recruit.unit), recruit.wanted,
                      orders->units->radius.at[recruit.unit]))
            recruit.ground = GROUND_FOUND;
        keep_evidence(formations, formation, &recruit);
    }
}

void formation_refuse(Formations *formations, Formation *formation, muster_reason reason) {
    formation->site = (Site){0};
    if (formations->members.count) sketch_evidence(formations, formation);
    refuse_all(formations, formation, reason);
}

void formation_retarget(Formations *formations, const Formation *formation, uint32_t unit) {
    Orders *orders = formations->orders;
    Units *units = orders->units;
    Post *post = &formations->posts.at[unit];
    post->at = formation_slot_now(formations, formation, NULL, unit, true);
    units->journey.at[unit].formation_status = formation->finished ? FORMATION_NONE : FORMATION_MARCHING;

    Vec from = units_footing(units, unit);
    orders_start_leg(orders, unit, &(Leg){post->at, from, NONE, NONE, orders->nav->state.standing_revision});
    bool may_wade =
        distance(from, post->at) <= orders->settings->slot_deadband ||
        areas_surcharge(&orders->nav->areas, units_type(units, unit)->profile, from, post->at) == 0;
    if (post->joins_at <= formation->travelled && !(may_wade && path_may_cut(orders, unit, post->at)))
        orders_request(orders, unit, NEED_ROUTE);
}

// One that is past a link which leads one way waits until the anchor has crossed too.
static float joins_past_links(const Formations *formations, const Formation *formation, uint32_t unit) {
    const Orders *orders = formations->orders;
    if (!orders->nav->links.list.count || formation->finished) return 0;
    float along = formation->travelled;
    while (along < FAR_AWAY && !member_reaches(orders, unit, track_point(formations, formation, along)))
        along = track_next_landing(formations, formation, along);
    return along > formation->travelled && along < FAR_AWAY ? along : 0;
}

void formation_retarget_all(Formations *formations, const Formation *formation) {
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        if (!formation_has_slot(formations, unit)) continue;
        Post *post = &formations->posts.at[unit];
        post->joins_at = joins_past_links(formations, formation, unit);
        // Whatever hemmed it in before says nothing about its new way.
        post->closing_tick = post->excused_until = formations->orders->units->now.tick;
        post->closest = FAR_AWAY;
        post->has_gone_round = false;
        formation_retarget(formations, formation, unit);
    }
}

static float joins_at(const Formations *formations, const Formation *formation, uint32_t unit) {
    float landing = joins_past_links(formations, formation, unit);
    if (landing > 0 || formation->finished || formation->state == MUSTER_FORMATION_RELEASED) return landing;
    Vec at = formations->orders->units->position.at[unit];
    float along = track_nearest(formations, formation, at),
          ahead = along - formation->travelled - formation->footprint.high.y;
    Vec nearest = track_point(formations, formation, along);
    bool waits = distance(at, nearest) < ON_THE_ROUTE * ahead &&
                 walls_passable(orders_walls(formations->orders, unit), at, nearest, 0);
    return waits ? lesser(along, track_length(formation)) - ahead / 2 : 0;
}

void formation_announce_slot(Formations *formations, const Formation *formation, uint32_t unit) {
    Units *units = formations->orders->units;
    muster_event event = {.kind = MUSTER_EVENT_SLOT,
                          .unit = units->id.at[unit],
                          .order = {formation->order_serial},
                          .cause = formation->cause,
                          .revision = formation->revision};
    units_emit(units, event);
}

// A member whose slot has only shifted keeps walking: a moving slot is steering, not a new target.
static void post_member(Formations *formations, const Formation *formation, const Recruit *recruit,
                        bool new_track) {
    Orders *orders = formations->orders;
    Units *units = orders->units;
    uint32_t unit = recruit->unit, slot = recruit->ground == GROUND_FOUND ? recruit->slot : NONE;
    Post *post = &formations->posts.at[unit];
    bool reassigned = cause_assigns_afresh(formation->cause) ||
                      (slot == NONE ? post->slot != NONE : slot != recruit->same_slot);
    if (reassigned && (slot != NONE || post->slot != NONE))
        formation_announce_slot(formations, formation, unit);
    post->slot = slot;
    if (slot == NONE) {
        leave_without_slot(orders, unit, MUSTER_WAITING, MUSTER_REASON_NO_SLOT);
        return;
    }
    post->offset = pattern_offset(&formations->layouts, &formation->pattern, slot);
    post->wanted = recruit->wanted;
    post->place = recruit->place;
    if (!claims_later_place(orders, unit))
        orders_claim(orders, unit, post->place, units_tolerance(units, unit));
    if (reassigned || new_track || !units->has_goal.at[unit]) {
        post->joins_at = joins_at(formations, formation, unit);
        formation_retarget(formations, formation, unit);
        return;
    }
    post->at = formation_slot_now(formations, formation, NULL, unit, true);
    bool standing = formation->finished || formation->state == MUSTER_FORMATION_RELEASED;
    if (standing && !is_zero(sub(post->at, units->goal.at[unit])))
        formation_retarget(formations, formation, unit);
}

// Slow ground under one that waits ahead, or is in the air, holds nobody up.
static float speed_of(const Formations *formations, const Formation *formation, uint32_t unit) {
    const Units *units = formations->orders->units;
    const UnitType *type = units_type(units, unit);
    float speed = order_speed_of(formation_order(formations, formation), units, unit);
    bool marches =
        formations->posts.at[unit].joins_at <= formation->travelled && state_is_awake(units->state.at[unit]);
    return marches ? speed / areas_cost_at(&formations->orders->nav->areas, type->profile,
                                           units->position.at[unit])
                   : speed;
}

void formation_measure_pace(const Formations *formations, Formation *formation) {
    const Units *units = formations->orders->units;
    float slowest = FAR_AWAY, slowest_required = FAR_AWAY;
    formation->gentlest = formation->stiffest = FAR_AWAY;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        if (formations->posts.at[unit].slot == NONE) continue;
        const muster_type_def *type = &units_type(units, unit)->def;
        float speed = speed_of(formations, formation, unit);
        slowest = lesser(slowest, speed);
        formation->gentlest = lesser(formation->gentlest, type->acceleration);
        if (!formation_requires(formations, unit)) continue;
        slowest_required = lesser(slowest_required, speed);
        if (units_is_vehicle(units, unit))
            formation->stiffest = lesser(formation->stiffest, type->turn_rate * RADIANS_PER_DEGREE);
    }
    formation->slowest = slowest_required < FAR_AWAY ? slowest_required : slowest;
}

// One that left and came back while the draft was made is off the roster, and waits for a later revision.
static bool is_posted(const Formations *formations, const Formation *formation, const Recruit *recruit,
                      uint32_t next_member) {
    return next_member < formations->members.count && formations->members.at[next_member] == recruit->unit &&
           recruit_stays(formations, formation, recruit);
}

// A revision that fails on the route of an older map says nothing yet. False if the route is up to date.
static bool route_again(Formations *formations, Formation *formation) {
    if (formation->map_revision == formations->orders->nav->state.map_revision ||
        formation->state == MUSTER_FORMATION_ARRIVED)
        return false;
    if (formation_is_running(formation)) {
        formation->causes |= 1u << formation->cause;
        formation_ask_track(formations, formation);
    } else {
        for (uint32_t i = 0; i < formations->members.count; i++)
            orders_request(formations->orders, formations->members.at[i], NEED_PLACE);
    }
    return true;
}

void formation_post_recruits(Formations *formations, Formation *formation, bool new_track) {
    const Draft *draft = &formations->draft;
    const Recruit *end = draft->recruits.at + draft->recruits.count;
    uint32_t placed = 0, next = 0;
    bool valid = true;
    formation->site.scattered = formation->site.placeless = 0;
    for (const Recruit *recruit = draft->recruits.at; recruit < end; recruit++) {
        if (!is_posted(formations, formation, recruit, next)) continue;
        next++;
        placed += recruit->ground == GROUND_FOUND;
        valid &= recruit->slot == NONE || recruit->ground == GROUND_FOUND ||
                 !formation_requires(formations, recruit->unit);
    }
    if (!valid || !placed) {
        if (!valid && route_again(formations, formation)) return;
        next = 0;
        for (const Recruit *recruit = draft->recruits.at; recruit < end; recruit++) {
            if (!is_posted(formations, formation, recruit, next)) continue;
            next++;
            keep_evidence(formations, formation, recruit);
        }
        refuse_all(formations, formation, valid ? MUSTER_REASON_NO_SLOT : MUSTER_REASON_SLOT_UNREACHABLE);
        return;
    }
    Order *order = formation_order(formations, formation);
    order->planned = true;
    order->assigned = formation->placed = placed;
    order->unplaced = formations->members.count - placed;
    if (order->unplaced) order->verdict = MUSTER_RESULT_ACTIVE;
    next = 0;
    for (const Recruit *recruit = draft->recruits.at; recruit < end; recruit++) {
        if (!is_posted(formations, formation, recruit, next)) continue;
        next++;
        post_member(formations, formation, recruit, new_track);
        formation->site.scattered +=
            recruit->ground == GROUND_FOUND &&
            distance(recruit->wanted, recruit->place) > formations->orders->settings->formed_distance;
    }
    formation_measure_pace(formations, formation);
    if (formation->state == MUSTER_FORMATION_VALIDATING)
        formation_set_state(formations, formation, MUSTER_FORMATION_FORMING);
}
