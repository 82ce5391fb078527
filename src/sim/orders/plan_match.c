// Says which members get one of the places that were found.
#include "sim/base/keys.h"
#include "sim/orders/matching.h"
#include "sim/orders/plan.h"

enum { MATCHES_A_STEP = 4 };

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
    if (!owner->place_count || work_radius(work, owner) < work_radius(work, party)) return false;
    const Nav *nav = work->orders->nav;
    if (nav_walls(nav, owner->size_class) != nav_walls(nav, party->size_class)) return false;
    const Mesh *mesh = &nav->meshes[party->size_class];
    return mesh_region(mesh, mesh_locate(mesh, nav_walls(nav, party->size_class), owner->centre.at, NONE)) ==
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
    work->budget -= plan->members.count / MATCHES_A_STEP;
    plan->now.stage = STAGE_SEARCH;
}
