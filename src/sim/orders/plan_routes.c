// The route stages of a plan: one search for a party, outward from its destination, serves every member.
#include "sim/orders/plan.h"
#include "sim/orders/shift.h"

enum { LOOK_STEPS = 3 };

// A formation's anchor, and one that only mends its route, mind no queues.
static Seeker seeker_for(Work *work) {
    const Plan *plan = work->plan;
    const Party *party = work_party(work);
    const Member *member = &plan->members.at[party->first + party->placed / 2];
    bool is_anchor = work_order(work)->mode == MUSTER_MODE_FORMATION && plan->now.need != NEED_ROUTE;
    work->payer = orders_payer(work->orders, member->unit, plan->now.from, (float)party->placed,
                               work_radius(work, party));
    work->payer.most =
        LONGEST_DETOUR * distance(plan->now.from, party->centre.at) + LOOK_RADII * work->payer.stepper.body;
    work->toll = (Toll){payer_price, &work->payer};
    if (plan->now.need != NEED_PLACE) work->payer.field = NULL;
    bool pays = !is_anchor && !party->is_ghost && plan->now.stage != STAGE_TAIL &&
                (work->payer.field || party->placed >= LEAST_CROWD);
    return (Seeker){&work->plan->search, work->orders->nav, pays ? &work->toll : NULL, &work->budget,
                    plan->now.stage == STAGE_TAIL ? NULL : orders_parked_field(work->orders)};
}

static void begin_stage(Plan *plan, Stage stage) {
    plan->now.stage = stage;
    plan->now.cursor = 0;
    plan->now.polygon = NONE;
}

static void finish_party(Plan *plan) {
    begin_stage(plan, ++plan->now.party < plan->parties.count ? STAGE_SEARCH : STAGE_COMMIT);
}

void plan_search(Work *work) {
    if (plan_sorts_clumps(work)) return;
    Plan *plan = work->plan;
    const Party *party = work_party(work);
    if (!party->placed) {
        finish_party(plan);
        return;
    }
    if (clump_shares_search(work)) {
        begin_stage(plan, STAGE_ROUTE);
        return;
    }
    SearchAim aim = {party->size_class, party->centre, box_empty(), true, party->profile, work_push(work)};
    for (uint32_t i = 0; i < party->placed; i++)
        aim.toward = box_with(aim.toward, plan->members.at[party->first + i].leg.from);
    plan->now.from = box_clamp(aim.toward, party->centre.at);
    Seeker seeker = seeker_for(work);
    if (!search_start(&seeker, aim)) return;
    plan->now.searches++;
    begin_stage(plan, STAGE_ROUTE);
}

static bool sees_origin(const Seeker *seeker, Vec point) {
    const SearchAim *aim = &seeker->search->aim;
    *seeker->budget -= LOOK_STEPS;
    return nav_open(seeker->nav, seeker_walls(seeker), aim->push, point, aim->origin.at,
                    seeker->nav->state.radii[aim->size_class] + WALL_ALLOWANCE) &&
           gates_toll(&seeker->nav->gates, seeker_walls(seeker), seeker->toll, aim->origin.at, point) == 0 &&
           areas_surcharge(&seeker->nav->areas, aim->profile, point, aim->origin.at) == 0 &&
           (!seeker->field ||
            field_surcharge(seeker->field, seeker_layer(seeker), point, aim->origin.at) == 0);
}

static Reached reach(Work *work, const Seeker *seeker, Member *member, Vec point, uint32_t *visit) {
    const Nav *nav = seeker->nav;
    uint32_t *polygon = &work->plan->now.polygon;
    *polygon =
        mesh_locate(&nav->meshes[seeker->search->aim.size_class], seeker_walls(seeker), point, *polygon);
    float cost;
    Reached reached = search_reach(seeker, (Spot){point, *polygon}, visit, &cost);
    member->path_blocked |= reached == REACHED && cost >= PLUG_PRICE;
    return reached;
}

// A clump's search is for its largest body. A smaller one that it fails asks for a route of its own later.
static void forgive_small_body(const Work *work, Member *member) {
    if (units_type(work->orders->units, member->unit)->size_class != work_party(work)->size_class)
        member->verdict = VERDICT_PLACED;
}

// A route to the click would only lead it out of its group.
static bool shifts_straight(const Work *work, const Member *member) {
    const Orders *orders = work->orders;
    const Order *order = work_order(work);
    const Leg *leg = &member->leg;
    return work_party(work)->is_paired && distance(leg->from, leg->goal) < shift_reach(order) &&
           orders_open(orders, member->unit, leg->from, leg->goal) &&
           areas_surcharge(&orders->nav->areas, work_party(work)->profile, leg->from, leg->goal) == 0;
}

// Whoever has no route after all has been moved to other ground, and its plan is out of date.
static bool route_member(Work *work, const Seeker *seeker, Member *member) {
    work->budget -= work_party(work)->is_paired ? LOOK_STEPS : 0;
    if (shifts_straight(work, member)) return true;
    uint32_t visit = 0;
    Reached reached = sees_origin(seeker, member->leg.from)
                          ? REACHED
                          : reach(work, seeker, member, member->leg.from, &visit);
    if (reached == REACHED)
        member->leg.waypoint = routes_draw_inward(&work->orders->routes, seeker, member->leg.from, visit);
    if (reached == NEVER) member->verdict = VERDICT_WORLD_CHANGED;
    forgive_small_body(work, member);
    return reached != NOT_YET;
}

static bool tail_member(Work *work, const Seeker *seeker, Member *member) {
    if (member->verdict != VERDICT_PLACED || (member->leg.waypoint == NONE && work_party(work)->is_paired) ||
        sees_origin(seeker, member->leg.goal))
        return true;
    uint32_t visit;
    Reached reached = reach(work, seeker, member, member->leg.goal, &visit);
    const Mesh *mesh = &seeker->nav->meshes[seeker->search->aim.size_class];
    if (mesh_region(mesh, work->plan->now.polygon) != mesh_region(mesh, seeker->search->aim.origin.polygon))
        reached = NEVER;
    if (reached == REACHED)
        member->leg.tail = routes_draw_outward(&work->orders->routes, seeker, member->leg.goal, visit);
    if (reached == NEVER) member->verdict = VERDICT_WORLD_CHANGED;
    forgive_small_body(work, member);
    return reached != NOT_YET;
}

// True once every placed member of the party is done.
static bool serve_members(Work *work, bool (*serve)(Work *, const Seeker *, Member *)) {
    Plan *plan = work->plan;
    const Party *party = work_party(work);
    Seeker seeker = seeker_for(work);
    for (; plan->now.cursor < party->placed; plan->now.cursor++)
        if (work->budget <= 0 || !serve(work, &seeker, &plan->members.at[party->first + plan->now.cursor]))
            return false;
    return true;
}

void plan_route(Work *work) {
    if (!serve_members(work, route_member)) return;
    const Party *party = work_party(work);
    if (party->place_count > 1 && !party->is_paired)
        (void)array_push(work->orders->memory, &work->plan->spans, (Span){party->first, party->placed});
    begin_stage(work->plan, STAGE_PAIR);
}

void plan_tail(Work *work) {
    if (serve_members(work, tail_member)) finish_party(work->plan);
}
