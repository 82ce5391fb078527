// The first stages of a plan: where each party goes, and its places there.
#include "sim/orders/plan.h"
#include "sim/orders/queued_orders.h"

#define SHORT_RADII 3.0f // ground this near a click that is not in a wall still answers it
#define SAME_GROUND_RADII 1.0f
#define TIGHT_GATE_RADII 6.0f // even one body on a place hinders a gate this narrow
#define BODY_MARGIN 1.0f

enum { AIM_STEPS = 20, CHECK_STEPS = 2, GROUND_STEPS = 6 };
enum { EVIDENCE_OF_A_PLAN = 1024, MOST_EVIDENCE = 4096 };

bool plan_is_outsider(const Work *work, uint32_t unit) {
    return !plan_is_wanted(work->orders, work->order, NEED_PLACE, unit,
                           work->orders->units->journey.at[unit].revision);
}

static bool is_outsider(void *context, uint32_t unit) {
    return plan_is_outsider(context, unit);
}

bool plan_has_later_place(const Work *work, uint32_t unit) {
    const Orders *orders = work->orders;
    return orders->units->journey.at[unit].order == work->order && queued_orders_last_planned(orders, unit);
}

static bool is_outside_claim(void *context, uint32_t unit) {
    return is_outsider(context, unit) || plan_has_later_place(context, unit);
}

// Spots that were chosen just the spacing apart are far enough, whatever the rounding.
static float room_for(float radius, float gap) {
    return radius + gap - PITCH_ROUNDING / 3;
}

bool plan_place_is_free(const Work *work, Vec place, float radius, bool check_claims) {
    const Orders *orders = work->orders;
    const PlanState *now = &work->plan->now;
    float body_room = radius + now->tolerance + BODY_MARGIN,
          claim_room = room_for(radius, settings_claim_gap(orders->settings, now->tolerance));
    Work context = *work;
    return disc_grid_find(&orders->units->sleepers, now->layer, place, body_room, is_outsider, &context) ==
               NONE &&
           (!check_claims || disc_grid_find(&orders->claims, now->layer, place, claim_room, is_outside_claim,
                                            &context) == NONE);
}

static bool clears_moving_bodies(Work *work, Vec place, float radius) {
    const Orders *orders = work->orders;
    if (orders->settings->places_avoid != AVOID_ALL || !bodies_refresh(work->awake, orders->units))
        return true;
    return disc_grid_find(&work->awake->grid, work->plan->now.layer, place,
                          radius + work->plan->now.tolerance, is_outsider, work) == NONE;
}

static void next_party(Plan *plan, Stage after_the_last) {
    bool more = ++plan->now.party < plan->parties.count;
    plan->now.stage = more ? STAGE_AIM : after_the_last;
    if (!more) plan->now.party = 0;
}

void plan_aim_at_click(const Work *work, Party *party) {
    const Nav *nav = work->orders->nav;
    Vec click = work_order(work)->to;
    party->centre = party->region == NONE ? (Spot){click, NONE}
                                          : nav_snap_in_reach(nav, party->size_class, click, party->region);
    if (party->centre.polygon == NONE) return;
    float radius = work_radius(work, party), missed = distance(party->centre.at, click);
    if (work_order(work)->quarry.kind == QUARRY_POINT) {
        // As near as it can get is not within.
        if (missed > work_order(work)->quarry.reach) party->centre.polygon = NONE;
        return;
    }
    if (missed > SAME_GROUND_RADII * radius && missed > work_order(work)->range) {
        float least = distance(nav_snap(nav, party->size_class, click, NONE).at, click);
        party->is_short =
            missed > least + SAME_GROUND_RADII * radius ||
            (missed > SHORT_RADII * radius && !walls_contain(nav_walls(nav, party->size_class), click));
    }
    if (!party->is_short || work->orders->settings->unreachable != UNREACHABLE_REFUSE) return;
    party->centre.polygon = NONE;
    party->is_short = false;
}

// The search starts from the destination nearest the middle of them all.
static void aim_at_goals(const Work *work, Party *party) {
    const Member *members = &work->plan->members.at[party->first];
    Box bounds = box_empty();
    for (uint32_t i = 0; i < party->count; i++) bounds = box_with(bounds, members[i].leg.goal);
    Vec middle = mix(bounds.low, bounds.high, 0.5f), best = members[0].leg.goal;
    for (uint32_t i = 1; i < party->count; i++)
        if (distance_squared(members[i].leg.goal, middle) < distance_squared(best, middle))
            best = members[i].leg.goal;
    const Nav *nav = work->orders->nav;
    party->centre = (Spot){
        best, mesh_locate(&nav->meshes[party->size_class], nav_walls(nav, party->size_class), best, NONE)};
}

// The farthest that the party can walk straight toward the click.
static Spot outside_of_strangers(const Work *work, const Party *party) {
    const Nav *nav = work->orders->nav;
    Vec from = work->plan->members.at[party->first].leg.from;
    float radius = work_radius(work, party), open = 0, shut = 1;
    while ((shut - open) * distance(from, party->centre.at) > radius) {
        float middle = (open + shut) / 2;
        Vec at = mix(from, party->centre.at, middle);
        *(standing_in_the_way(&nav->standing, work_push(work), from, at, radius) == NONE ? &open : &shut) =
            middle;
    }
    return nav_snap(nav, party->size_class, mix(from, party->centre.at, open),
                    mesh_region(&nav->meshes[party->size_class], party->centre.polygon));
}

static bool is_behind_strangers(const Work *work, Vec at, float radius) {
    return work_order(work)->walled_out &&
           standing_in_the_way(&work->orders->nav->standing, work_push(work), work->plan->flood.aim.origin.at,
                               at, radius / 2) != NONE;
}

static Spot flood_origin(const Work *work, const Party *party) {
    const Nav *nav = work->orders->nav;
    const Order *order = work_order(work);
    if (order->walled_out) return outside_of_strangers(work, party);
    if (order->range > 0 || order->line != NONE)
        return order->lead > 0 ? nav_snap(nav, party->size_class, order->leader_at,
                                          mesh_region(&nav->meshes[party->size_class], party->centre.polygon))
                               : party->centre;
    return gathering_origin(work);
}

// Orders that were given together to one spot each go on where the last left off, or the work would be
// quadratic.
static bool goes_on(const Flood *last, const FloodAim *aim) {
    return aim->tag && aim->tag == last->aim.tag && aim->map_revision == last->aim.map_revision &&
           aim->size_class == last->aim.size_class && aim->pitch == last->aim.pitch &&
           aim->gate_price == last->aim.gate_price && is_zero(sub(aim->origin.at, last->aim.origin.at)) &&
           last->order.count;
}

static bool start_flood(Work *work, const Party *party) {
    const Settings *settings = work->orders->settings;
    float radius = work_radius(work, party), spread = work_order(work)->spread;
    float pitch = work_pitch(work, party);
    FloodAim aim = {
        .size_class = party->size_class,
        .origin = flood_origin(work, party),
        .pitch = pitch,
        .rings = work_order(work)->range > 0 && settings->max_rings >= 0 ? 0 : (int32_t)settings->max_rings,
        .widest_gate = clamp(spread, TIGHT_GATE_RADII * radius, WIDEST_GATE_RADII * radius),
        .gate_price = 2 * (spread + pitch)};
    work->plan->now.source = SOURCE_FLOOD;
    const Order *order = work_order(work);
    if (!order->planned && !order->failures && !order->shifts && party->edge == 0 && is_zero(party->lane) &&
        aim.rings < 0 && order_is_plain_move(order))
        aim.tag = (order->tick + 1) * LAYERS + work->plan->now.layer;
    aim.map_revision = work->orders->nav->state.map_revision;
    // One of a pool goes through the others, so that the rest can go on from there.
    work->plan->now.may_skip = aim.rings < 0 && order->range == 0 && !order->walled_out &&
                               (!aim.tag || order->pooled == order->members);
    return goes_on(&work->plan->flood, &aim) || flood_start(&work->plan->flood, work->orders->nav, aim);
}

void plan_begin_places(Work *work, Source source) {
    Plan *plan = work->plan;
    Party *party = work_party(work);
    if (work_order(work)->mode == MUSTER_MODE_SHARED) {
        for (uint32_t i = 0; i < party->count; i++)
            plan->members.at[party->first + i].leg.goal = party->centre.at;
        next_party(plan, STAGE_SEARCH);
        return;
    }
    plan->now.misses = 0;
    plan->now.has_skipped = false;
    party->first_place = plan->places.count;
    if (source == SOURCE_FLOOD) gathering_find_edge(work);
    plan->now.source = source;
    if ((source != SOURCE_FLOOD || start_flood(work, party)) && (source != SOURCE_LINE || line_begin(work)) &&
        disc_grid_reserve(&plan->taken, work->orders->memory, plan->members.count))
        plan->now.stage = STAGE_PLACE;
    if (source != SOURCE_FLOOD) return;
    gathering_offer_own_spots(work);
    plan->now.cursor = 0;
    if (work_order(work)->shifts && !work_order(work)->planned) plan->now.source = SOURCE_SHIFT;
}

uint32_t plan_ground_at(Work *work, Vec at) {
    const Nav *nav = work->orders->nav;
    const Party *party = work_party(work);
    const Mesh *mesh = &nav->meshes[party->size_class];
    work->budget -= GROUND_STEPS;
    if (!walls_fit(nav_walls(nav, party->size_class), at, mesh->radius + WALL_ALLOWANCE)) return NONE;
    uint32_t polygon = mesh_locate(mesh, nav_walls(nav, party->size_class), at, NONE);
    return mesh_region(mesh, polygon) == mesh_region(mesh, party->centre.polygon) ? polygon : NONE;
}

void plan_aim(Work *work) {
    Plan *plan = work->plan;
    Party *party = work_party(work);
    bool needs_places = plan->now.need == NEED_PLACE,
         own_places = work_order(work)->mode != MUSTER_MODE_SHARED;
    work->budget -= AIM_STEPS;
    (needs_places ? plan_aim_at_click : aim_at_goals)(work, party);
    bool goes = party->centre.polygon != NONE;
    for (Member *member = &plan->members.at[party->first];
         member < &plan->members.at[party->first + party->count]; member++)
        member->verdict = goes ? VERDICT_PLACED : VERDICT_UNREACHABLE;
    party->placed = goes ? party->count : 0;
    if (goes && needs_places && (work_order(work)->range > 0 || work_order(work)->line == NONE))
        side_begin(work);
    else if (goes && needs_places)
        plan_begin_places(work, SOURCE_LINE);
    else
        next_party(plan, needs_places && own_places ? STAGE_MATCH : STAGE_SEARCH);
}

// The members' own spots, as far as they lie in the open round the click.
static FloodResult shift_next(Work *work, Vec *at) {
    Plan *plan = work->plan;
    const Party *party = work_party(work);
    while (plan->now.cursor < party->count) {
        if (work->budget <= 0) return FLOOD_OUT_OF_BUDGET;
        uint32_t unit = plan->members.at[party->first + plan->now.cursor++].unit;
        if (plan_is_outsider(work, unit)) continue;
        *at = work->orders->units->journey.at[unit].shifted;
        if (plan_ground_at(work, *at) != NONE &&
            (work_order(work)->repeats || flood_is_open_to(&plan->flood, work->orders->nav, *at)))
            return FLOOD_FOUND;
        plan_note(work, *at, MUSTER_FINDING_NO_GROUND);
    }
    return FLOOD_DRY;
}

static FloodResult next_candidate(Work *work, Vec *at) {
    Plan *plan = work->plan;
    if (plan->now.source == SOURCE_SHIFT) {
        FloodResult result = shift_next(work, at);
        if (result != FLOOD_DRY) return result;
        plan->now.source = SOURCE_FLOOD;
    }
    if (plan->now.source != SOURCE_FLOOD) {
        FloodResult result = (plan->now.source == SOURCE_RING ? ring_next : line_next)(work, at);
        if (result != FLOOD_DRY) return result;
        if (!start_flood(work, work_party(work))) return FLOOD_OUT_OF_BUDGET;
    }
    Spot spot = {0};
    FloodResult result = flood_next(&plan->flood, work->orders->nav, &work->budget, &spot);
    *at = spot.at;
    return result;
}

void plan_note(Work *work, Vec at, muster_finding finding) {
    Plan *plan = work->plan;
    if (plan->now.weighed++ >= EVIDENCE_OF_A_PLAN) return;
    muster_candidate candidate = {{plan->now.order_serial}, at, work_radius(work, work_party(work)), finding};
    if (plan->evidence.count < MOST_EVIDENCE) {
        (void)array_push(work->orders->memory, &plan->evidence, candidate);
        return;
    }
    plan->evidence.at[plan->oldest_evidence] = candidate;
    plan->oldest_evidence = (plan->oldest_evidence + 1) % MOST_EVIDENCE;
}

static muster_finding weigh_candidate(Work *work, Vec at, float radius) {
    if (ring_forbids(work, at)) return MUSTER_FINDING_OFF_THE_RING;
    if (disc_grid_find(&work->plan->taken, 0, at, room_for(radius, work_place_gap(work)), NULL, NULL) != NONE)
        return MUSTER_FINDING_TOO_NEAR;
    if (!plan_place_is_free(work, at, radius, true))
        return plan_place_is_free(work, at, radius, false) ? MUSTER_FINDING_CLAIMED : MUSTER_FINDING_OCCUPIED;
    if (!clears_moving_bodies(work, at, radius)) return MUSTER_FINDING_PASSER_BY;
    Flood *flood = &work->plan->flood;
    float price =
        work->plan->now.source == SOURCE_FLOOD && !work->plan->now.has_skipped && !flood_was_put_off(flood)
            ? gathering_price(work, at)
            : 0;
    if (price > 0) {
        flood_put_off(flood, work->orders->memory, price);
        return MUSTER_FINDING_WALLED_IN;
    }
    return is_behind_strangers(work, at, radius) ? MUSTER_FINDING_WALLED_IN : MUSTER_FINDING_KEPT;
}

static void skip_to_rim(Work *work, Vec missed) {
    Plan *plan = work->plan;
    FloodAim aim = plan->flood.aim;
    aim.origin = gathering_find_rim(
        work, lesser(distance(missed, work_party(work)->centre.at), distance(missed, aim.origin.at)) / 2);
    plan->now.may_skip = false;
    plan->now.has_skipped = aim.origin.polygon != NONE && flood_start(&plan->flood, work->orders->nav, aim);
}

void plan_place(Work *work) {
    Plan *plan = work->plan;
    Party *party = work_party(work);
    float radius = work_radius(work, party);
    while (party->place_count < party->count) {
        Vec at;
        FloodResult result = next_candidate(work, &at);
        if (result == FLOOD_OUT_OF_BUDGET) return;
        if (result == FLOOD_DRY) break;
        work->budget -= CHECK_STEPS;
        muster_finding finding = weigh_candidate(work, at, radius);
        plan_note(work, at, finding);
        bool taken = finding == MUSTER_FINDING_KEPT;
        plan->now.misses = taken ? 0 : plan->now.misses + 1;
        if (plan->now.source == SOURCE_FLOOD && plan->now.may_skip &&
            plan->now.misses >= work_most_misses(work))
            skip_to_rim(work, at);
        if (work->orders->memory->failed) return;
        if (plan->now.source == SOURCE_RING) ring_note(work, taken);
        if (plan->now.source == SOURCE_LINE) line_note(work, taken);
        if (!taken) continue;
        if (!array_push(work->orders->memory, &plan->places, at)) return;
        disc_grid_put(&plan->taken, plan->places.count - 1, at, radius, 0);
        party->place_count++;
    }
    party->is_paired = plan->now.source == SOURCE_SHIFT;
    gathering_end_routes(work);
    next_party(plan, STAGE_MATCH);
}
