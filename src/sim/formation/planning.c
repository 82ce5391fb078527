// A formation order's part in the planner: it takes in those who ask for a place, and gets the anchor's
// route.
#include "sim/formation/formations.h"

enum { ENLIST_STEPS = 1, SHAPE_STEPS = 2 }; // for each member
enum { COSTS_PER_STEP = 12 };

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
        x += units_footing(units, members->at[i]).x;
        y += units_footing(units, members->at[i]).y;
    }
    Vec middle = vec((float)(x / members->count), (float)(y / members->count)),
        nearest = units_footing(units, members->at[0]);
    for (uint32_t i = 1; i < members->count; i++)
        if (distance_squared(units_footing(units, members->at[i]), middle) <
            distance_squared(nearest, middle))
            nearest = units_footing(units, members->at[i]);
    bool in_sight = !walls_contain(nav_walls(orders->nav, party->size_class), middle) &&
                    walls_passable(nav_walls(orders->nav, party->size_class), nearest, middle, 0);
    return nav_snap(orders->nav, party->size_class, in_sight ? middle : nearest, party->region).at;
}

// A formation under way goes on from its anchor, unless that has gone ahead or a wall has come onto it.
static Vec restart_of(const Formations *formations, const Formation *formation, const Party *party) {
    Vec anchor = formation->pose.at,
        ground = nav_snap(formations->orders->nav, party->size_class, anchor, party->region).at;
    bool serves = !formation_is_narrowed(formation) && formation->state != MUSTER_FORMATION_RELEASED &&
                  distance(ground, anchor) <= formation->radius;
    return serves ? ground : start_of(formations, party);
}

static bool has_required_member(const Formations *formations, const Plan *plan, const Party *party) {
    for (uint32_t i = 0; i < party->count; i++)
        if (formation_requires(formations, plan->members.at[party->first + i].unit)) return true;
    return false;
}

// Of those that pass the fewest kinds of wall, the first: parties come largest body first.
static const Party *guiding_party(const Formations *formations, const Plan *plan) {
    const Nav *nav = formations->orders->nav;
    const Party *guide = NULL;
    for (const Party *party = plan->parties.at; party < plan->parties.at + plan->parties.count; party++)
        if ((!guide || nav_passes_less(nav, party->size_class, guide->size_class)) &&
            has_required_member(formations, plan, party))
            guide = party;
    return guide ? guide : plan->parties.at;
}

// Slow ground under any required member slows them all, so the route is for those that it hinders most.
static uint32_t dearest_profile(const Formations *formations, Work *work) {
    const Plan *plan = work->plan;
    const Areas *areas = &work->orders->nav->areas;
    uint32_t dearest = plan->parties.at[0].profile;
    float most = 0;
    for (const Party *party = plan->parties.at;
         plan->parties.count > 1 && party < plan->parties.at + plan->parties.count; party++) {
        if (!has_required_member(formations, plan, party)) continue;
        float sum = 0;
        for (uint32_t area = 0; area < areas->list.count; area++)
            sum += areas_cost(areas, party->profile, area);
        work->budget -= areas->list.count / COSTS_PER_STEP;
        if (sum > most) dearest = party->profile;
        most = greater(most, sum);
    }
    return dearest;
}

// The anchor's route is for the largest required body, and it borrows one member's place in the plan.
static void ask_for_route(Formations *formations, Formation *formation, Work *work) {
    Plan *plan = work->plan;
    Party *party = &plan->parties.at[0];
    formation->profile = dearest_profile(formations, work);
    *party = *guiding_party(formations, plan);
    party->profile = formation->profile;
    formation->size_class = party->size_class;
    plan->parties.count = 1;
    formation->map_revision = plan->now.map_revision;
    plan_aim_at_click(work, party);
    if (party->centre.polygon == NONE) {
        formation_refuse(formations, formation, MUSTER_REASON_UNREACHABLE);
        return;
    }
    party->placed = 1;
    if (!formation->rerouting) formation->start = start_of(formations, party);
    plan->members.at[party->first].leg.from =
        formation->rerouting ? restart_of(formations, formation, party) : formation->start;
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
    else if (formations->members.count && !formation_draft_track(formations, formation, &guide->leg))
        return;
    order->searches += plan->now.searches;
    order->is_short = (uint8_t)party->is_short || (order->is_short && plan->now.need != NEED_TRACK);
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
    else if (work->plan->now.need == NEED_TRACK && !(formation->rerouting && formations->members.count))
        work->plan->now.stage = STAGE_NONE;
    else if (work->plan->now.stage == STAGE_COMMIT)
        take_route(formations, formation, work);
    else
        (work->plan->now.need == NEED_TRACK ? ask_for_route : take_applications)(formations, formation, work);
}
