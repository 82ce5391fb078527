// The first stages of a plan: where each party goes, its places there, and who gets one.
#include "sim/base/keys.h"
#include "sim/orders/matching.h"
#include "sim/orders/plan.h"

#define SHORT_RADII 3.0f // ground this near a click that is not in a wall still answers it
#define SAME_GROUND_RADII 1.0f
#define PITCH_ROUNDING 0.03f  // keeps lattice neighbours a whole pitch apart in floats
#define TIGHT_GATE_RADII 6.0f // even one body on a place hinders a gate this narrow
#define BODY_MARGIN 1.0f
#define LATE_SECONDS 1.0f

enum { AIM_STEPS = 20, CHECK_STEPS = 2 };

static const Order *order_of(const Work *work) {
    return &work->orders->list.at[work->order];
}
static float party_radius(const Work *work, const Party *party) {
    return work->orders->nav->state.radii[party->size_class];
}

// Those who are about to be given new places by this plan are in nobody's way.
static bool is_outsider(void *context, uint32_t unit) {
    const Work *work = context;
    return !plan_is_wanted(work->orders, work->order, NEED_PLACE, unit,
                           work->orders->units->journey.at[unit].revision);
}

bool plan_place_is_free(const Work *work, Vec place, float radius, bool check_claims) {
    const Orders *orders = work->orders;
    float body_room = radius + orders->settings->arrival_tolerance + BODY_MARGIN;
    Work context = *work;
    return disc_grid_find(&orders->units->sleepers, place, body_room, is_outsider, &context) == NONE &&
           (!check_claims ||
            disc_grid_find(&orders->claims, place, radius + settings_place_gap(orders->settings), is_outsider,
                           &context) == NONE);
}

static bool clears_moving_bodies(Work *work, Vec place, float radius) {
    const Orders *orders = work->orders;
    if (orders->settings->places_avoid != AVOID_ALL || !bodies_refresh(work->awake, orders->units))
        return true;
    return disc_grid_find(&work->awake->grid, place, radius + orders->settings->arrival_tolerance,
                          is_outsider, work) == NONE;
}

static void next_party(Plan *plan, Stage after_the_last) {
    bool more = ++plan->now.party < plan->parties.count;
    plan->now.stage = more ? STAGE_AIM : after_the_last;
    if (!more) plan->now.party = 0;
}

void plan_aim_at_click(const Work *work, Party *party) {
    const Nav *nav = work->orders->nav;
    Vec click = order_of(work)->to;
    party->centre = party->region == NONE ? (Spot){click, NONE}
                                          : nav_snap_in_reach(nav, party->size_class, click, party->region);
    if (party->centre.polygon == NONE) return;
    float radius = party_radius(work, party), missed = distance(party->centre.at, click);
    if (missed > SAME_GROUND_RADII * radius) {
        float least = distance(nav_snap(nav, party->size_class, click, NONE).at, click);
        party->is_short = missed > least + SAME_GROUND_RADII * radius ||
                          (missed > SHORT_RADII * radius && !walls_contain(&nav->walls, click));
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
    party->centre = (Spot){best, mesh_locate(&nav->meshes[party->size_class], &nav->walls, best, NONE)};
}

// Where a party stands, and about when it would get to the click.
static float arrival_of(const Work *work, const Party *party, Vec *from) {
    const Member *member = &work->plan->members.at[party->first + party->count / 2];
    *from = member->leg.from;
    return distance(*from, order_of(work)->to) / units_type(work->orders->units, member->unit)->def.speed;
}

// Large bodies choose first. If they also come last, the middle would be ringed by the time that they get
// there, so they take the side that they come from.
static Spot flood_origin(const Work *work, const Party *party, float pitch) {
    const Plan *plan = work->plan;
    const Nav *nav = work->orders->nav;
    if (party != plan->parties.at || plan->parties.count < 2 || work->orders->settings->max_rings >= 0)
        return party->centre;
    Vec from, others_from;
    bool comes_last = arrival_of(work, party, &from) >
                      arrival_of(work, &array_last(&plan->parties), &others_from) + LATE_SECONDS;
    float room = order_of(work)->spread - PACKED_RADIUS * pitch * sqrtf((float)party->count);
    Vec at = add(party->centre.at, at_most(sub(from, party->centre.at), room));
    float radius = party_radius(work, party);
    if (!comes_last || room < pitch / 2 || party_radius(work, &array_last(&plan->parties)) == radius ||
        !nav_open(nav, party->centre.at, from, 0) || !nav_open(nav, party->centre.at, at, radius) ||
        !walls_fit(&nav->walls, at, radius))
        return party->centre;
    return nav_snap(nav, party->size_class, at,
                    mesh_region(&nav->meshes[party->size_class], party->centre.polygon));
}

static void start_flood(Work *work, Party *party) {
    const Settings *settings = work->orders->settings;
    float radius = party_radius(work, party), spread = order_of(work)->spread;
    float pitch = 2 * radius + settings_place_gap(settings) + PITCH_ROUNDING;
    FloodAim aim = {.size_class = party->size_class,
                    .origin = flood_origin(work, party, pitch),
                    .pitch = pitch,
                    .rings = (int32_t)settings->max_rings,
                    .widest_gate = clamp(spread, TIGHT_GATE_RADII * radius, WIDEST_GATE_RADII * radius),
                    .gate_price = 2 * (spread + pitch)};
    party->first_place = work->plan->places.count;
    if (flood_start(&work->plan->flood, work->orders->nav, aim) &&
        disc_grid_reserve(&work->plan->taken, work->orders->memory, work->plan->members.count))
        work->plan->now.stage = STAGE_PLACE;
}

void plan_aim(Work *work) {
    Plan *plan = work->plan;
    Party *party = work_party(work);
    bool needs_places = plan->now.need == NEED_PLACE, own_places = order_of(work)->mode != MUSTER_MODE_SHARED;
    work->budget -= AIM_STEPS;
    (needs_places ? plan_aim_at_click : aim_at_goals)(work, party);
    bool goes = party->centre.polygon != NONE;
    for (Member *member = &plan->members.at[party->first];
         member < &plan->members.at[party->first + party->count]; member++) {
        member->verdict = goes ? VERDICT_PLACED : VERDICT_UNREACHABLE;
        if (needs_places) member->leg.goal = party->centre.at;
    }
    party->placed = goes ? party->count : 0;
    if (goes && needs_places && own_places)
        start_flood(work, party);
    else
        next_party(plan, needs_places && own_places ? STAGE_MATCH : STAGE_SEARCH);
}

void plan_place(Work *work) {
    Plan *plan = work->plan;
    Party *party = work_party(work);
    float radius = party_radius(work, party), room = radius + settings_place_gap(work->orders->settings);
    while (party->place_count < party->count) {
        Spot spot;
        FloodResult result = flood_next(&plan->flood, work->orders->nav, &work->budget, &spot);
        if (result == FLOOD_OUT_OF_BUDGET) return;
        if (result == FLOOD_DRY) break;
        work->budget -= CHECK_STEPS;
        if (disc_grid_find(&plan->taken, spot.at, room, NULL, NULL) != NONE ||
            !plan_place_is_free(work, spot.at, radius, true) || !clears_moving_bodies(work, spot.at, radius))
            continue;
        if (!array_push(work->orders->memory, &plan->places, spot.at)) return;
        disc_grid_put(&plan->taken, plan->places.count - 1, spot.at, radius);
        party->place_count++;
    }
    next_party(plan, STAGE_MATCH);
}

// Puts first the members that still want a place, and of those the nearest. Returns how many want one.
static uint32_t rank_members(Work *work, const Party *party) {
    Plan *plan = work->plan;
    Member *members = &plan->members.at[party->first];
    uint32_t wanting = 0;
    if (party->centre.polygon == NONE || !array_reset(work->orders->memory, &plan->keys, party->count, 0))
        return 0;
    for (uint32_t i = 0; i < party->count; i++) {
        bool wants =
            plan_is_wanted(work->orders, work->order, NEED_PLACE, members[i].unit, members[i].revision);
        plan->keys.at[i] = key_of(wants ? distance(members[i].leg.from, party->centre.at) : FAR_AWAY, i);
        members[i].verdict = VERDICT_NO_PLACE;
        wanting += wants;
    }
    if (wanting < party->count || party->place_count < wanting)
        plan_reorder(plan, work->orders->memory, members);
    return wanting;
}

// A place for a large body will do for a smaller one that can walk there.
static bool can_use(const Work *work, const Party *party, const Party *owner) {
    if (party == owner) return true;
    if (!owner->place_count || party_radius(work, owner) < party_radius(work, party)) return false;
    const Nav *nav = work->orders->nav;
    const Mesh *mesh = &nav->meshes[party->size_class];
    return mesh_region(mesh, mesh_locate(mesh, &nav->walls, owner->centre.at, NONE)) ==
           mesh_region(mesh, party->centre.polygon);
}

static void match_parties(Work *work, Party *parties, uint32_t count) {
    Matching matching = {.kinds = count};
    for (uint32_t kind = 0; kind < count; kind++) {
        matching.members[kind] = rank_members(work, &parties[kind]);
        matching.places[kind] = parties[kind].place_count;
        for (uint32_t other = 0; other < count; other++)
            matching.usable[kind] |= (uint32_t)can_use(work, &parties[kind], &parties[other]) << other;
    }
    matching_solve(&matching);
    for (uint32_t kind = 0; kind < count; kind++) {
        Party *party = &parties[kind];
        party->placed = 0;
        for (uint32_t other = 0; other < count; other++)
            for (uint32_t i = 0; i < matching.pairs[kind][other]; i++) {
                Member *member = &work->plan->members.at[party->first + party->placed++];
                member->leg.goal = work->plan->places.at[parties[other].first_place++];
                member->verdict = VERDICT_PLACED;
            }
    }
}

void plan_match(Work *work) {
    Plan *plan = work->plan;
    for (uint32_t first = 0; first < plan->parties.count; first += MOST_KINDS) {
        uint32_t rest = plan->parties.count - first;
        match_parties(work, &plan->parties.at[first], rest < MOST_KINDS ? rest : MOST_KINDS);
    }
    work->budget -= plan->members.count / 4;
    plan->now.stage = STAGE_SEARCH;
}
