// Corridor mode's part of a plan. Once the places are found, the members are sorted into clumps, which take
// the place of the parties: each gets one search, for its largest body, and later a ribbon.
#include "sim/base/clusters.h"
#include "sim/base/keys.h"
#include "sim/orders/path.h"
#include "sim/orders/plan.h"

#define CLUMP_RADII 8.0f // members in one cell of this size, or in two that touch, are near each other
#define SAME_CENTRE_RADII 2.0f

enum { MOST_OWN_SEARCHES = 16, SWEEP_STEPS = 2, MEMBERS_PER_STEP = 4 };

// A smaller body goes along with the first party, which has the largest, if that ends at the same spot.
static uint32_t host_of(const Work *work, uint32_t party) {
    const Nav *nav = work->orders->nav;
    const Party *parties = work->plan->parties.at;
    bool goes_along = work->plan->now.need == NEED_PLACE && parties[0].placed &&
                      parties[0].is_ghost == parties[party].is_ghost &&
                      parties[0].size_class != parties[party].size_class &&
                      nav_walls(nav, parties[0].size_class) == nav_walls(nav, parties[party].size_class) &&
                      distance(parties[0].centre.at, parties[party].centre.at) <=
                          SAME_CENTRE_RADII * work_radius(work, parties);
    return goes_along ? 0 : party;
}

static bool stand_together(void *context, uint32_t a, uint32_t b, bool in_one_cell) {
    Work *work = context;
    const Member *members = work->plan->members.at;
    if (in_one_cell && work->plan->keys.count > MOST_OWN_SEARCHES * MOST_OWN_SEARCHES) return true;
    work->budget -= SWEEP_STEPS;
    return walls_passable(orders_walls(work->orders, members[a].unit), members[a].leg.from,
                          members[b].leg.from, 0);
}

static bool sort_into_cells(Work *work, uint32_t host) {
    Plan *plan = work->plan;
    float cell = CLUMP_RADII * work_radius(work, &plan->parties.at[host]);
    plan->keys.count = 0;
    for (uint32_t party = host; party < (host ? host + 1 : plan->parties.count); party++) {
        const Party *guest = &plan->parties.at[party];
        for (uint32_t i = guest->first; host_of(work, party) == host && i < guest->first + guest->placed;
             i++) {

            if (!array_push(work->orders->memory, &plan->keys,
                            clusters_key(plan->members.at[i].leg.from, cell, i)))
                return false;
        }
    }
    return keys_sort_all(work->orders->memory, &plan->keys);
}

// Places are paired across the clumps first, party by party, unless there is only one of each.
static void label_clumps(Work *work) {
    Plan *plan = work->plan;
    Member *members = plan->members.at;
    if (!array_reserve(work->orders->memory, &plan->roots, plan->members.count)) return;
    for (uint32_t i = 0; i < plan->members.count; i++) plan->roots.at[i] = i;
    for (uint32_t party = 0; party < plan->parties.count; party++) {
        if (host_of(work, party) != party) continue;
        if (!sort_into_cells(work, party)) return;
        clusters_join(plan->keys.at, plan->keys.count, plan->roots.at, stand_together, work);
    }
    uint32_t clumps = 0;
    for (uint32_t i = 0; i < plan->members.count; i++)
        clumps += (members[i].clump = clusters_root(plan->roots.at, i)) == i;
    for (const Party *party = plan->parties.at; party < plan->parties.at + plan->parties.count; party++)
        if (party->place_count > 1 && !party->is_paired && (clumps > 1 || plan->parties.count > 1) &&
            !array_push(work->orders->memory, &plan->spans, (Span){party->first, party->placed}))
            return;
    work->budget -= plan->members.count / MEMBERS_PER_STEP;
    plan->now.clumping = CLUMPING_LABELLED;
    plan->now.stage = STAGE_PAIR;
}

static bool add_clump_party(Work *work, Party party, uint32_t first, uint32_t count) {
    Member *members = &work->plan->members.at[first];
    const Units *units = work->orders->units;
    party.first = first;
    party.count = party.placed = count;
    for (uint32_t i = 0; i < count; i++) {

        if (units_type(units, members[i].unit)->size_class != party.size_class)
            party.place_count = 0; // no pairing across sizes
    }

    return array_push(work->orders->memory, &work->plan->parties, party);
}

static void regroup(Work *work) {
    Plan *plan = work->plan;
    Memory *memory = work->orders->memory;
    uint32_t former = plan->parties.count, is_short = false, unranked = 0;
    if (!array_reset(memory, &plan->keys, plan->members.count, 0)) return;
    for (uint32_t i = 0; i < plan->members.count; i++)
        plan->keys.at[i] =
            key_of_whole(plan->members.at[i].verdict == VERDICT_PLACED ? plan->members.at[i].clump : NONE, i);
    if (!plan_reorder(plan, memory, plan->members.at)) return;
    for (uint32_t party = 0; party < former; party++) is_short |= plan->parties.at[party].is_short;
    for (uint32_t first = 0, end, party = 0; first < plan->members.count; first = end) {
        uint32_t root = key_whole(plan->keys.at[first]);
        for (end = first + 1; end < plan->members.count && key_whole(plan->keys.at[end]) == root;) end++;
        while (root != NONE && root >= plan->parties.at[party].first + plan->parties.at[party].count) party++;
        if (!add_clump_party(work, plan->parties.at[party], first, end - first)) return;
        array_last(&plan->parties).is_short = (uint16_t)is_short;
        if (root == NONE) array_last(&plan->parties).placed = 0;
        if (root != NONE && end - first < LEAST_CROWD) unranked += end - first;
    }
    Order *order = &work->orders->list.at[work->order];
    if (!order->planned) order->unranked = unranked + (order->assigned ? order->unranked : 0);
    plan->parties.count -= former;
    memmove(plan->parties.at, plan->parties.at + former, plan->parties.count * sizeof(Party));
    work->budget -= plan->members.count / MEMBERS_PER_STEP;
    plan->now.clumping = CLUMPING_DONE;
}

bool plan_sorts_clumps(Work *work) {
    if (work_order(work)->mode != MUSTER_MODE_CORRIDOR || work->plan->now.clumping == CLUMPING_DONE)
        return false;
    (work->plan->now.clumping == CLUMPING_NONE ? label_clumps : regroup)(work);
    return true;
}

// Scattered units, and those that only mend their routes, are not worth a search each.
bool clump_shares_search(const Work *work) {
    const Plan *plan = work->plan;
    const Party *party = work_party(work);
    return plan->now.clumping == CLUMPING_DONE && plan->now.party > 0 &&
           (plan->now.need != NEED_PLACE || plan->now.party >= MOST_OWN_SEARCHES) &&
           party[-1].size_class == party->size_class && party[-1].profile == party->profile &&
           party[-1].is_ghost == party->is_ghost && is_zero(sub(party[-1].centre.at, party->centre.at));
}
