// Makes a formation's revisions: the first from its order's plan, and the later ones from declared events.
// Each is one transaction. Slots are assigned and validated in one go, and only then does any member move.
#include "sim/base/angle.h"
#include "sim/formation/track.h"
#include "sim/orders/course.h"

#define ON_THE_ROUTE 0.5f // a member this near the track, for how far ahead it is, waits there

enum { STEPS_PER_MEMBER = 30 };

void formation_fit(Formations *formations, Formation *formation, bool afresh) {
    const Units *units = formations->orders->units;
    const Indices *members = &formations->members;
    muster_stance stance = {
        .layout = {formation->layout}, .spacing = formation->spacing, .width = formation->width};
    formation->pattern = pattern_fit(&formations->layouts, &stance, members->count,
                                     layouts_pitch(units, members), afresh ? 0 : formation->pattern.files);
    formation->footprint = box_around(vec(0, 0), 0);
    Vec ways[OUTLINE_POINTS];
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        ways[i] = angle_to_direction(360.0f * ((float)i + 0.1f) / OUTLINE_POINTS);
        formation->outline[i] = vec(0, 0);
    }
    for (uint32_t slot = 0; slot < formation->pattern.count; slot++) {
        Vec offset = pattern_offset(&formations->layouts, &formation->pattern, slot);
        formation->footprint = box_with(formation->footprint, offset);
        for (int i = 0; i < OUTLINE_POINTS; i++)
            if (dot(offset, ways[i]) > dot(formation->outline[i], ways[i])) formation->outline[i] = offset;
    }
    formation->radius = 0;
    for (uint32_t i = 0; i < members->count; i++)
        formation->radius = greater(formation->radius, units->radius.at[members->at[i]]);
}

static void leave_without_slot(Orders *orders, uint32_t unit, muster_state state, muster_reason reason) {
    Units *units = orders->units;
    orders_unclaim(orders, unit);
    units->has_goal.at[unit] = false;
    units->journey.at[unit].awaits_route = false;
    units->journey.at[unit].drill = DRILL_NONE;
    units->goal.at[unit] = units->position.at[unit];
    units->course.at[unit] = course_straight(units->position.at[unit], units->position.at[unit]);
    units_set_state(units, unit, state, reason);
}

static void refuse_whole(Formations *formations, Formation *formation, muster_reason reason) {
    Order *order = formation_order(formations, formation);
    for (uint32_t i = 0; i < formations->members.count; i++)
        leave_without_slot(formations->orders, formations->members.at[i], MUSTER_BLOCKED, reason);
    order->planned = true;
    order->assigned = 0;
    order->unplaced = formations->members.count;
    order->verdict = MUSTER_RESULT_ACTIVE;
    formation->roster.count = 0;
    formation_set_state(formations, formation, MUSTER_FORMATION_FAILED);
}

void formation_retarget(Formations *formations, const Formation *formation, uint32_t unit) {
    Orders *orders = formations->orders;
    Units *units = orders->units;
    Post *post = &formations->posts.at[unit];
    post->at = formation_slot_now(formations, formation, &(Obstacles){0}, unit, true);
    units->journey.at[unit].drill = formation->finished ? DRILL_NONE : DRILL_MARCHING;
    units->course.at[unit].shunned_gate = NONE;
    orders_start_leg(
        orders, unit,
        &(Leg){post->at, units->position.at[unit], NONE, NONE, orders->nav->state.standing_revision});
    if (post->joins_at <= formation->travelled && !course_may_cut(orders, unit, post->at))
        orders_request(orders, unit, NEED_ROUTE);
}

static float joins_at(const Formations *formations, const Formation *formation, uint32_t unit) {
    Vec at = formations->orders->units->position.at[unit];
    float along = track_nearest(formations, formation, at),
          ahead = along - formation->travelled - formation->footprint.high.y;
    Vec nearest = track_point(formations, formation, along);
    bool waits = distance(at, nearest) < ON_THE_ROUTE * ahead &&
                 walls_passable(&formations->orders->nav->walls, at, nearest, 0);
    return waits ? lesser(along, track_length(formation)) - ahead / 2 : 0;
}

static void announce(Formations *formations, const Formation *formation, uint32_t unit) {
    Units *units = formations->orders->units;
    muster_event event = {.kind = MUSTER_EVENT_SLOT,
                          .unit = units->id.at[unit],
                          .order = {formation->order_serial},
                          .cause = formation->cause,
                          .revision = formation->revision};
    (void)array_push(units->memory, &units->events, event);
}

// A member whose slot has only shifted keeps walking: a moving slot is steering, not a new target.
static void post_member(Formations *formations, const Formation *formation, uint32_t unit, bool reassigned) {
    Orders *orders = formations->orders;
    Units *units = orders->units;
    Post *post = &formations->posts.at[unit];
    if (reassigned && (post->slot != NONE || units->has_goal.at[unit])) announce(formations, formation, unit);
    if (post->slot == NONE) {
        leave_without_slot(orders, unit, MUSTER_WAITING, MUSTER_REASON_NO_SLOT);
        return;
    }
    orders_claim(orders, unit, post->place);
    if (reassigned) post->joins_at = joins_at(formations, formation, unit);
    Vec now = formation_slot_now(formations, formation, &(Obstacles){0}, unit, true);
    bool standing = formation->finished || formation->state == MUSTER_FORMATION_RELEASED;
    if (reassigned || !units->has_goal.at[unit] || (standing && !is_zero(sub(now, units->goal.at[unit]))))
        formation_retarget(formations, formation, unit);
    post->at = now;
}

static void measure_members(Formations *formations, Formation *formation) {
    const Units *units = formations->orders->units;
    float slowest[2] = {FAR_AWAY, FAR_AWAY}; // of all, and of the required
    formation->gentlest = FAR_AWAY;
    formation->placed = 0;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        if (formations->posts.at[unit].slot == NONE) continue;
        const muster_type_def *type = &units_type(units, unit)->def;
        for (int kind = 0; kind <= formation_requires(formations, unit); kind++)
            slowest[kind] = lesser(slowest[kind], type->speed);
        formation->gentlest = lesser(formation->gentlest, type->acceleration);
        formation->placed++;
    }
    formation->slowest = slowest[slowest[1] < FAR_AWAY];
}

void formation_revise(Formations *formations, Formation *formation, muster_cause cause) {
    const Indices *members = &formations->members;
    bool afresh = cause == MUSTER_CAUSE_ORDER || cause == MUSTER_CAUSE_LAYOUT;
    Post *posts = formations->posts.at;
    if (!formation_enlist(formations, formation)) return;
    formation->revision++;
    formation->cause = cause;
    formation->checked = formation->travelled;
    formation_fit(formations, formation, afresh);
    for (uint32_t i = 0; i < members->count; i++) {
        Post *post = &posts[members->at[i]];
        if (afresh) post->slot = NONE;
        post->slot_before = post->slot;
    }
    if (!formation_assign(formations, formation)) return;
    for (uint32_t i = 0; i < members->count; i++)
        if (posts[members->at[i]].slot != NONE)
            posts[members->at[i]].offset =
                pattern_offset(&formations->layouts, &formation->pattern, posts[members->at[i]].slot);
    bool valid = formation_validate(formations, formation) == NONE;
    measure_members(formations, formation);
    if (!valid || !formation->placed) {
        refuse_whole(formations, formation, valid ? MUSTER_REASON_NO_SLOT : MUSTER_REASON_SLOT_UNREACHABLE);
        return;
    }
    Order *order = formation_order(formations, formation);
    order->planned = true;
    order->assigned = formation->placed;
    order->unplaced = members->count - formation->placed;
    for (uint32_t i = 0; i < members->count; i++)
        post_member(formations, formation, members->at[i],
                    afresh || posts[members->at[i]].slot != posts[members->at[i]].slot_before);
}

// Adds to Formations.members those of the plan that still want a place and are not listed yet.
static bool add_applicants(Formations *formations, const Work *work) {
    const Plan *plan = work->plan;
    Indices *members = &formations->members;
    if (!array_reserve(work->orders->memory, members, (size_t)members->count + plan->members.count))
        return false;
    for (uint32_t i = 0; i < plan->members.count; i++)
        formations->posts.at[plan->members.at[i].unit].slot_before = 0;
    for (uint32_t i = 0; i < members->count; i++) formations->posts.at[members->at[i]].slot_before = 1;
    for (const Member *member = plan->members.at; member < plan->members.at + plan->members.count; member++) {
        if (formations->posts.at[member->unit].slot_before ||
            !plan_is_wanted(work->orders, work->order, NEED_PLACE, member->unit, member->revision))
            continue;
        formations->posts.at[member->unit] = (Post){.slot = NONE, .reach = 1};
        members->at[members->count++] = member->unit;
    }
    return true;
}

// The middle of the members, or the member nearest to it if a wall lies between.
static Vec start_of(const Formations *formations, const Party *party) {
    const Orders *orders = formations->orders;
    const Units *units = orders->units;
    const Indices *members = &formations->members;
    double x = 0, y = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        x += units->position.at[members->at[i]].x;
        y += units->position.at[members->at[i]].y;
    }
    Vec middle = vec((float)(x / members->count), (float)(y / members->count)),
        nearest = units->position.at[members->at[0]];
    for (uint32_t i = 1; i < members->count; i++)
        if (distance_squared(units->position.at[members->at[i]], middle) < distance_squared(nearest, middle))
            nearest = units->position.at[members->at[i]];
    bool in_sight = !walls_contain(&orders->nav->walls, middle) &&
                    walls_passable(&orders->nav->walls, nearest, middle, 0);
    return nav_snap(orders->nav, party->size_class, in_sight ? middle : nearest, party->region).at;
}

// The anchor's route is for the largest required body, and it borrows one member's place in the plan.
static void ask_for_route(Formations *formations, Formation *formation, Work *work) {
    Plan *plan = work->plan;
    uint32_t chosen = 0;
    while (chosen + 1 < plan->parties.count &&
           !formation_requires(formations, plan->members.at[plan->parties.at[chosen].first].unit))
        chosen++;
    Party *party = &plan->parties.at[0];
    *party = plan->parties.at[chosen];
    plan->parties.count = 1;
    plan_aim_at_click(work, party);
    if (party->centre.polygon == NONE) {
        refuse_whole(formations, formation, MUSTER_REASON_UNREACHABLE);
        return;
    }
    party->placed = 1;
    plan->members.at[party->first].leg.from = formation->start = start_of(formations, party);
    plan->members.at[party->first].leg.goal = party->centre.at;
    plan->now.stage = STAGE_SEARCH;
    formation_enlist(formations, formation);
}

// A track too short to turn along is walked as the formation will stand.
static void set_poses(Formations *formations, Formation *formation) {
    float length = track_length(formation);
    formation->pose = track_pose(formations, formation, 0);
    formation->end = track_pose(formations, formation, length);
    if (length < formation->radius)
        formation->end.heading = formations->orders->units->heading.at[formations->members.at[0]];
    if (formation->has_facing) formation->end.heading = angle_to_direction(formation->facing);
    formation->sidles =
        length < formation->radius || (formation->has_facing && length < 2 * footprint_half_width(formation));
    if (formation->sidles) formation->pose.heading = formation->end.heading;
    formation->travelled = formation->sidestep = 0;
    formation->finished = false;
    formation->track_laid = true;
}

// Laying the track and the revision are a step each, so that a large order spreads over two ticks.
static void commit(Formations *formations, Formation *formation, Work *work) {
    Plan *plan = work->plan;
    const Party *party = &plan->parties.at[0];
    const Member *guide = &plan->members.at[party->first];
    Order *order = formation_order(formations, formation);
    if (guide->verdict != VERDICT_PLACED) {
        refuse_whole(formations, formation, MUSTER_REASON_UNREACHABLE);
    } else if (!formation->track_laid) {
        formation_fit(formations, formation, true);
        uint32_t steps = track_lay(formations, formation, guide->leg.waypoint);
        if (!steps) return;
        set_poses(formations, formation);
        work->budget -= steps;
        if (work->budget < (int64_t)STEPS_PER_MEMBER * formations->members.count) work->budget = 0;
        plan->now.stage = STAGE_COMMIT;
    } else {
        // One that left while the route was sought is no fault of its slot: the rest make a new revision.
        formation->revision += formations->members.count < plan->members.count;
        order->searches += plan->now.searches;
        order->is_short |= (uint8_t)party->is_short;
        work->budget -= (int64_t)STEPS_PER_MEMBER * formations->members.count;
        formation_revise(formations, formation, MUSTER_CAUSE_ORDER);

        if (formation->state == MUSTER_FORMATION_VALIDATING)
            formation_set_state(formations, formation, MUSTER_FORMATION_FORMING);
    }
}

void formations_plan(void *context, Work *work) {
    Formations *formations = context;
    Formation *formation = formations_of_order(formations, work->order);
    Plan *plan = work->plan;
    bool begins = plan->now.stage == STAGE_AIM, running = formation_is_running(formation);
    if (begins && formation->state == MUSTER_FORMATION_FAILED)
        formation_set_state(formations, formation, MUSTER_FORMATION_VALIDATING);
    if (begins && !running) formation->roster.count = formation->track_laid = 0;
    formation_muster(formations, formation);
    uint32_t known = formations->members.count;
    if (begins && !add_applicants(formations, work)) return;
    plan->now.stage = STAGE_NONE;
    if (!formations->members.count || formation->state == MUSTER_FORMATION_FAILED) return;
    if (running) {
        work->budget -= (int64_t)STEPS_PER_MEMBER * formations->members.count;
        formation_revise(formations, formation,
                         formations->members.count > known ? MUSTER_CAUSE_MEMBER_JOINED
                                                           : MUSTER_CAUSE_INVALID_SLOT);
    } else {
        (begins ? ask_for_route : commit)(formations, formation, work);
    }
    // For want of memory the planner asks again for all that an unfinished plan was to deliver.
    if (work->orders->memory->failed) plan->now.stage = STAGE_COMMIT;
}
