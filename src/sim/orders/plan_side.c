// Finds the side from which a party comes, where its places depend on that. Of the ways to answer a click in
// a wall, or a range, it takes the one that is nearest on foot.
#include "sim/base/angle.h"
#include "sim/orders/plan.h"

#define MISS_PRICE 2.0f     // a way round is worth this many times the distance that it saves to the click
#define THICKEST_RADII 6.0f // no side of a wall is taken that is so much farther from the click than another

enum { BEARINGS = 16, LOOK_STEPS = 3 };

// It stands for the party: the member nearest to the middle.
static Vec scout_of(const Work *work, const Party *party) {
    const Member *members = &work->plan->members.at[party->first];
    Vec scout = members[0].leg.from;
    for (uint32_t i = 1; i < party->count; i++)
        if (distance_squared(members[i].leg.from, party->middle) < distance_squared(scout, party->middle))
            scout = members[i].leg.from;
    return scout;
}

// The first ground in a direction from a click in a wall.
static Spot way_out(Work *work, Vec bearing) {
    const Party *party = work_party(work);
    Vec click = work_order(work)->to;
    float radius = work_radius(work, party), nearest = distance(party->centre.at, click);
    for (int step = 0; step <= 2 * THICKEST_RADII; step++) {
        Vec at = add_scaled(click, bearing, nearest + (float)step * radius / 2);
        uint32_t polygon = plan_ground_at(work, at);
        if (polygon != NONE && walls_fit(work_walls(work), at, radius)) return (Spot){at, polygon};
    }
    return (Spot){click, NONE};
}

// The sides are numbered outward from the one that faces the party. The last is the ground nearest the click.
static Spot side_at(Work *work, uint32_t index) {
    const Order *order = work_order(work);
    const SideState *side = &work->plan->now.side;
    if (index == BEARINGS) return order->range > 0 ? (Spot){order->to, NONE} : work_party(work)->centre;
    uint32_t turns = (index + 1) / 2;
    Vec facing = direction(order->to, side->from);
    Vec bearing = rotated(is_zero(facing) ? vec(-1, 0) : facing,
                          angle_to_direction((index % 2 ? 360.0f : -360.0f) * (float)turns / BEARINGS));
    if (order->range == 0) return way_out(work, bearing);
    Vec at = add_scaled(order->to, bearing, order->range);
    return (Spot){at, plan_ground_at(work, at)};
}

static void finish(Work *work) {
    const SideState *side = &work->plan->now.side;
    Party *party = work_party(work);
    party->approach = side->approach;
    if (work_order(work)->range > 0) {
        ring_begin(work, side->best);
        return;
    }
    if (side->best.polygon != NONE) party->centre = side->best;
    plan_begin_places(work, SOURCE_FLOOD);
}

void plan_side(Work *work) {
    Plan *plan = work->plan;
    const Nav *nav = work->orders->nav;
    const Order *order = work_order(work);
    SideState *side = &plan->now.side;
    Seeker seeker = {&plan->search, nav, NULL, &work->budget, NULL};
    for (; side->next <= BEARINGS; side->next++) {
        if (work->budget <= 0) return;
        Spot spot = side_at(work, side->next);
        float walk = distance(side->from, spot.at),
              miss = order->range > 0 ? 0 : MISS_PRICE * distance(spot.at, order->to);
        if (spot.polygon == NONE || walk + miss >= side->cost) continue;
        uint32_t visit = NONE;
        work->budget -= LOOK_STEPS;
        if (!walls_passable(work_walls(work), side->from, spot.at, work_radius(work, work_party(work)) / 2)) {
            Reached reached = search_reach(&seeker, spot, &visit, &walk);
            if (reached == NOT_YET) return;
            if (reached == NEVER || walk + miss >= side->cost) continue;
        }
        Routes *routes = &work->orders->routes;
        uint32_t corner = visit == NONE ? NONE : routes_draw_inward(routes, &seeker, spot.at, visit);
        side->approach = corner == NONE ? side->from : routes->waypoints.at[corner].at;
        side->best = spot;
        side->cost = walk + miss;
        side->walk = walk;
    }
    finish(work);
}

void side_begin(Work *work) {
    Plan *plan = work->plan;
    const Nav *nav = work->orders->nav;
    const Order *order = work_order(work);
    const Party *party = work_party(work);
    Vec scout = scout_of(work, party),
        from = walls_passable(work_walls(work), scout, party->middle, 0) ? party->middle : scout;
    bool has_sides = order->range > 0 || (!party->is_short && walls_contain(work_walls(work), order->to));
    if (order->lead > 0) from = order->leader_at;
    if (2 * party->count > order->members) work->orders->list.at[work->order].middle = party->middle;
    plan->now.side = (SideState){from, from, {order->to, NONE}, FAR_AWAY, has_sides ? 0 : BEARINGS, 0};
    if (order->lead > 0 || !(has_sides || gathering_has_side(work))) {
        finish(work);
        return;
    }
    SearchAim aim = {party->size_class,
                     nav_snap(nav, party->size_class, scout, party->region),
                     box_around(order->to, order->range + distance(party->centre.at, order->to)),
                     true,
                     party->profile,
                     work_push(work)};
    if (search_start(&(Seeker){.search = &plan->search, .nav = nav}, aim)) plan->now.stage = STAGE_SIDE;
}
