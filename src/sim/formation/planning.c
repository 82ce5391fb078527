// A formation order's part in the planner: it takes in those who ask for a place, and gets the anchor's
// route.
#include "sim/formation/formations.h"

enum { ENLIST_STEPS = 1, SHAPE_STEPS = 2 }; // for each member

// Adds to Formations.members those of the plan that still want a place and are not listed yet.
static bool add_applicants(Formations *formations, const Work *work) {
    const Plan *plan = work->plan;
    Indices *members = &formations->members;
    Post *posts = formations->posts.at;
    if (!array_reserve(work->orders->memory, members, (size_t)members->count + plan->members.count))
        return false;
    for (uint32_t i = 0; i < plan->members.count; i++) posts[plan->members.at[i].unit].listed = false;
    for (uint32_t i = 0; i < members->count; i++) posts[members->at[i]].listed = true;
    for (const Member *member = plan->members.at; member < plan->members.at + plan->members.count; member++) {
        if (posts[member->unit].listed ||
            !plan_is_wanted(work->orders, work->order, NEED_PLACE, member->unit, member->revision))
            continue;
        posts[member->unit] = (Post){.slot = NONE, .reach = 1};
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

// Parties come largest body first.
static const Party *guiding_party(const Formations *formations, const Plan *plan) {
    for (const Party *party = plan->parties.at; party < plan->parties.at + plan->parties.count; party++)
        for (uint32_t i = 0; i < party->count; i++)
            if (formation_requires(formations, plan->members.at[party->first + i].unit)) return party;
    return plan->parties.at;
}

// The anchor's route is for the largest required body, and it borrows one member's place in the plan.
static void ask_for_route(Formations *formations, Formation *formation, Work *work) {
    Plan *plan = work->plan;
    Party *party = &plan->parties.at[0];
    *party = *guiding_party(formations, plan);
    plan->parties.count = 1;
    plan_aim_at_click(work, party);
    if (party->centre.polygon == NONE) {
        formation_refuse(formations, formation, MUSTER_REASON_UNREACHABLE);
        return;
    }
    party->placed = 1;
    plan->members.at[party->first].leg.from = formation->start = start_of(formations, party);
    plan->members.at[party->first].leg.goal = party->centre.at;
    plan->now.stage = STAGE_SEARCH;
}

// One member of a refused formation asks again, so the cause may be gone: all try again together.
static void start_over(Formations *formations, Formation *formation, Work *work) {
    formation_order(formations, formation)->verdict = MUSTER_RESULT_ACTIVE;
    formation_set_state(formations, formation, MUSTER_FORMATION_VALIDATING);
    planner_abandon(work);
    for (uint32_t i = 0; i < formations->members.count; i++)
        if (work->orders->units->state.at[formations->members.at[i]] != MUSTER_PLANNING)
            orders_await_plan(work->orders, formations->members.at[i], false);
}

static void take_applications(Formations *formations, Formation *formation, Work *work) {
    if (formation->state == MUSTER_FORMATION_FAILED) {
        start_over(formations, formation, work);
        return;
    }
    uint32_t known = formations->members.count;
    if (!add_applicants(formations, work) || !formation_enlist(formations, formation)) return;
    work->budget -= (int64_t)ENLIST_STEPS * formations->members.count;
    work->plan->now.stage = STAGE_NONE;
    if (!formations->members.count) return;
    if (formation_is_running(formation)) {
        formation_ask_revision(formations, formation,
                               formations->members.count > known ? MUSTER_CAUSE_MEMBER_JOINED
                                                                 : MUSTER_CAUSE_INVALID_SLOT);
        return;
    }
    for (uint32_t i = 0; i < formations->members.count; i++)
        formations->posts.at[formations->members.at[i]] = (Post){.slot = NONE, .reach = 1};
    ask_for_route(formations, formation, work);
}

static void take_route(Formations *formations, Formation *formation, Work *work) {
    Plan *plan = work->plan;
    const Party *party = &plan->parties.at[0];
    const Member *guide = &plan->members.at[party->first];
    Order *order = formation_order(formations, formation);
    work->budget -= (int64_t)SHAPE_STEPS * formations->members.count;
    if (formations->members.count && guide->verdict != VERDICT_PLACED)
        formation_refuse(formations, formation, MUSTER_REASON_UNREACHABLE);
    else if (formations->members.count && !formation_draft_first(formations, formation, guide->leg.waypoint))
        return;
    order->searches += plan->now.searches;
    order->is_short |= (uint8_t)party->is_short;
    plan->now.stage = STAGE_NONE;
}

// For want of memory the stage is left as it is, and the planner asks again for all that it was to deliver.
void formations_plan(void *context, Work *work) {
    Formations *formations = context;
    Formation *formation = formations_of_order(formations, work->order);
    uint32_t state = formation->state;
    formation_muster(formations, formation);
    if (work->orders->memory->failed) return;
    if (formation->state != state)
        planner_abandon(work); // its commander is lost
    else
        (work->plan->now.stage == STAGE_AIM ? take_applications : take_route)(formations, formation, work);
}
