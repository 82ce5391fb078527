// Starts a plan: takes a snapshot of the members that asked, and sorts them into parties.
#include "sim/base/keys.h"
#include "sim/orders/plan.h"
#include "sim/orders/queued_orders.h"

#define FAR_GOAL_SHARE 0.25f // of the way: from afar, chasers of one army go together
#define NEAR_GOAL_RADII 20.0f

enum { MEMBERS_PER_STEP = 4, REGION_BITS = 26 };

bool plan_is_wanted(const Orders *orders, uint32_t order, Need need, uint32_t unit, uint32_t revision) {
    const Units *units = orders->units;
    const Journey *journey = &units->journey.at[unit];
    if (journey->revision != revision || !units->id.at[unit].serial) return false;
    if (need == NEED_TRACK) return journey->order == order;
    if (journey->order == order || (order == NO_ORDER && journey->chase))
        return journey->awaits_route &&
               (need == NEED_PLACE) ==
                   (journey->moves_on || units_ground_state(units, unit) == MUSTER_PLANNING);
    return need == NEED_PLACE && queued_orders_awaiting(orders, unit, order);
}

// A queued order starts from the place of the one before it.
static Vec start_of(const Orders *orders, uint32_t order, uint32_t unit) {
    const Units *units = orders->units;
    if (units->journey.at[unit].order == order || order == NO_ORDER) return units_footing(units, unit);
    const QueuedOrder *before = queued_orders_last_planned(orders, unit);
    return before                     ? before->leg.goal
           : units->has_goal.at[unit] ? units->goal.at[unit]
                                      : units_footing(units, unit);
}

// One search serves members that have destinations already only if those lie together.
static bool goes_along(const Work *work, uint32_t unit) {
    const Plan *plan = work->plan;
    const Units *units = work->orders->units;
    if (plan->now.need == NEED_PLACE || plan->now.need == NEED_TRACK || !plan->members.count) return true;
    uint32_t first = plan->members.at[0].unit;
    float near = 2 * work->orders->list.at[work->order].spread + NEAR_GOAL_RADII * units->radius.at[unit];
    if (units->journey.at[unit].chase || units->journey.at[first].chase) {
        if (units->team.at[unit] != units->team.at[first]) return false;
        near = greater(near, FAR_GOAL_SHARE * distance(units->position.at[unit], units->goal.at[unit]));
    }
    return distance(units->goal.at[unit], units->goal.at[first]) < near;
}

static bool is_for_anchor(const Work *work) {
    return work_order(work)->mode == MUSTER_MODE_FORMATION && work->plan->now.need != NEED_ROUTE;
}

// Layers have nothing to do with each other, so each gets a plan of its own.
static bool is_in_layer(const Work *work, uint32_t unit) {
    PlanState *now = &work->plan->now;
    uint32_t layer = work->orders->units->layer.at[unit];
    if (!work->plan->members.count) now->layer = layer;
    bool is_in = layer == now->layer || is_for_anchor(work);
    now->leaves_layers |= !is_in;
    return is_in;
}

static bool add_member(Work *work, const Request *request) {
    const Units *units = work->orders->units;
    Member member = {request->unit,
                     request->revision,
                     units->journey.at[request->unit].displacements,
                     VERDICT_PLACED,
                     false,
                     0,
                     {units->goal.at[request->unit], start_of(work->orders, work->order, request->unit), NONE,
                      NONE, work->orders->nav->state.standing_revision}};
    // A moving slot may lie in a rock or off the map for a moment.
    if (units->journey.at[request->unit].formation_status)
        member.leg.goal = nav_snap_in_reach(work->orders->nav, units_type(units, request->unit)->size_class,
                                            member.leg.goal, units->journey.at[request->unit].region)
                              .at;
    work->plan->now.tolerance = greater(work->plan->now.tolerance, units_tolerance(units, request->unit));
    return array_push(work->orders->memory, &work->plan->members, member);
}

static void take_requests(Work *work) {
    Orders *orders = work->orders;
    Order *order = &orders->list.at[work->order];
    Plan *plan = work->plan;
    for (uint32_t *link = &order->first_request; *link != NONE;) {
        uint32_t index = *link;
        Request *request = &orders->requests.at[index];
        bool wanted = plan_is_wanted(orders, work->order, request->need, request->unit, request->revision);
        if (wanted && !plan->members.count) plan->now.need = request->need;
        if (wanted && !(request->need == plan->now.need && is_in_layer(work, request->unit) &&
                        goes_along(work, request->unit) && add_member(work, request))) {
            order->last_request = index;
            link = &request->next;
            continue;
        }
        *link = request->next;
        *request = (Request){.next = orders->now.vacant_request};
        orders->now.vacant_request = index;
    }
}

// In place, one cycle at a time. A key that names its own position is done.
void plan_permute(Plan *plan, Member *members) {
    uint64_t *keys = plan->keys.at;
    for (uint32_t first = 0; first < plan->keys.count; first++) {
        Member held = members[first];
        for (uint32_t hole = first, from; (from = key_index(keys[hole])) != hole; hole = from) {
            members[hole] = from == first ? held : members[from];
            keys[hole] = key_of_whole(key_whole(keys[hole]), hole);
        }
    }
}

bool plan_reorder(Plan *plan, Memory *memory, Member *members) {
    if (!keys_sort_all(memory, &plan->keys)) return false;
    plan_permute(plan, members);
    return true;
}

// The order before may take a member over a link.
static uint32_t region_of(const Work *work, const Member *member) {
    const Orders *orders = work->orders;
    const Journey *journey = &orders->units->journey.at[member->unit];
    return journey->order == work->order || work->order == NO_ORDER || !orders->nav->links.list.count
               ? journey->region
               : nav_region_at(orders->nav, units_type(orders->units, member->unit)->size_class,
                               member->leg.from);
}

// Large bodies first, since they have the fewest places to choose from; then by class and region.
static uint32_t party_key(const Work *work, const Member *member) {
    const Units *units = work->orders->units;
    const NavState *nav = &work->orders->nav->state;
    uint32_t own = units_type(units, member->unit)->size_class, earlier = 0;
    for (uint32_t size = 0; size < nav->size_count; size++)
        earlier += nav->radii[size] > nav->radii[own] || (nav->radii[size] == nav->radii[own] && size < own);
    return earlier << REGION_BITS | (region_of(work, member) & ((1u << REGION_BITS) - 1));
}

// A unit that asked twice counts once.
static bool drop_repeats(Work *work) {
    Plan *plan = work->plan;
    for (uint32_t i = 0; i < plan->members.count; i++)
        plan->keys.at[i] = key_of_whole(plan->members.at[i].unit, i);
    if (!plan_reorder(plan, work->orders->memory, plan->members.at)) return false;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < plan->members.count; i++)
        if (plan->members.at[i].unit != plan->members.at[kept - 1].unit)
            plan->members.at[kept++] = plan->members.at[i];
    plan->keys.count = plan->members.count = kept;
    return true;
}

static uint32_t profile_of(const Work *work, uint32_t unit) {
    return work->orders->nav->areas.list.count ? units_type(work->orders->units, unit)->profile
                                               : PLAIN_PROFILE;
}

// One that is `waiting` asks for a place while it is still solid.
static bool walks_as_ghost(const Work *work, uint32_t unit) {
    const Units *units = work->orders->units;
    return (units_is_ghostly(units, unit) ||
            (work->plan->now.need == NEED_PLACE && units_type(units, unit)->def.ghost)) &&
           !is_for_anchor(work);
}

static void measure_party(const Work *work, Party *party) {
    const Member *members = &work->plan->members.at[party->first];
    for (uint32_t i = 0; i < party->count; i++) {
        float share = 1 / (float)(i + 1);
        party->middle = mix(party->middle, members[i].leg.from, share);
        party->speed +=
            share * (order_speed_of(work_order(work), work->orders->units, members[i].unit) - party->speed);
    }
    for (uint32_t i = 0; i < party->count; i++)
        party->scatter += distance(members[i].leg.from, party->middle) / (float)party->count;
}

static void form_parties(Work *work) {
    Plan *plan = work->plan;
    const Units *units = work->orders->units;
    Memory *memory = work->orders->memory;
    if (!array_reset(memory, &plan->keys, plan->members.count, 0) || !drop_repeats(work)) return;
    for (uint32_t i = 0; i < plan->members.count; i++)
        plan->keys.at[i] = key_of_whole(2 * profile_of(work, plan->members.at[i].unit) +
                                            walks_as_ghost(work, plan->members.at[i].unit),
                                        i);
    if ((work->orders->nav->areas.list.count || units->now.has_ghosts) &&
        !plan_reorder(plan, memory, plan->members.at))
        return;
    for (uint32_t i = 0; i < plan->members.count; i++)
        plan->keys.at[i] = key_of_whole(party_key(work, &plan->members.at[i]), i);
    if (!plan_reorder(plan, memory, plan->members.at)) return;
    for (uint32_t i = 0; i < plan->members.count; i++) {
        uint32_t unit = plan->members.at[i].unit;
        bool begins = !i || key_whole(plan->keys.at[i]) != key_whole(plan->keys.at[i - 1]) ||
                      profile_of(work, unit) != array_last(&plan->parties).profile ||
                      walks_as_ghost(work, unit) != array_last(&plan->parties).is_ghost;
        if (begins && !array_push(memory, &plan->parties,
                                  (Party){.first = i,
                                          .size_class = units_type(units, unit)->size_class,
                                          .profile = profile_of(work, unit),
                                          .is_ghost = walks_as_ghost(work, unit),
                                          .region = region_of(work, &plan->members.at[i])}))
            return;
        array_last(&plan->parties).count++;
    }
    for (uint32_t i = 0; i < plan->parties.count; i++) measure_party(work, &plan->parties.at[i]);
}

void plan_gather(Work *work) {
    Plan *plan = work->plan;
    Orders *orders = work->orders;
    plan->members.count = plan->parties.count = plan->places.count = plan->spans.count = 0;
    disc_grid_clear(&plan->taken);
    plan->now = (PlanState){.order_serial = orders->list.at[work->order].serial,
                            .polygon = NONE,
                            .map_revision = orders->nav->state.map_revision,
                            .claim_revision = orders->now.claim_revision};
    take_requests(work);
    work->budget -= 1 + plan->members.count / MEMBERS_PER_STEP;
    Order *order = &orders->list.at[work->order];
    // The layers that an earlier plan left may have gone since.
    if (!plan->members.count) order->planned |= order->assigned || order->unplaced;
    if (!plan->members.count) return;
    plan->now.stage = STAGE_AIM;
    plan->now.push =
        work->order == NO_ORDER ? units_push_priority(orders->units, plan->members.at[0].unit) : order->push;
    if (!is_for_anchor(work)) plan->now.push.layers = layer_range(plan->now.layer);
    form_parties(work);
}
