// Corridor mode's part of a plan. Once the places are found, the members are sorted into clumps, which take
// the place of the parties: each gets one search, for its largest body, and a base route.
#include "sim/base/keys.h"
#include "sim/orders/path.h"
#include "sim/orders/plan.h"

#define CELL_RADII 8.0f // members in one cell of this size, or in two that touch, are near each other
#define SAME_CENTRE_RADII 2.0f

enum { LEAST_IN_RANKS = 8, MOST_OWN_SEARCHES = 16, MOST_CLUMPS = UINT16_MAX, LOOKS_PAST_A_MISS = 8 };
enum { COLUMN_BITS = 13, SWEEP_STEPS = 2, MEMBERS_PER_STEP = 4 };

// A smaller body goes along with the first party, which has the largest, if that ends at the same spot.
static uint32_t host_of(const Work *work, uint32_t party) {
    const Party *parties = work->plan->parties.at;
    bool goes_along = work->plan->now.need == NEED_PLACE && parties[0].placed &&
                      parties[0].size_class != parties[party].size_class &&
                      distance(parties[0].centre.at, parties[party].centre.at) <=
                          SAME_CENTRE_RADII * work_radius(work, parties);
    return goes_along ? 0 : party;
}

// Until they are regrouped, a member's `leg.clump` is another member of its clump, or itself.
static uint32_t root_of(Member *members, uint32_t member) {
    while (members[member].leg.clump != member)
        member = members[member].leg.clump = members[members[member].leg.clump].leg.clump;
    return member;
}

// The earlier member becomes the root, so that is one with the largest body.
static void join_if_open(Work *work, uint32_t a, uint32_t b, bool in_one_cell) {
    Member *members = work->plan->members.at;
    uint32_t first = root_of(members, a), second = root_of(members, b);
    if (first == second) return;
    work->budget -= in_one_cell ? 0 : SWEEP_STEPS;
    if (!in_one_cell &&
        !walls_passable(&work->orders->nav->walls, members[a].leg.from, members[b].leg.from, 0))
        return;
    members[first > second ? first : second].leg.clump = first > second ? second : first;
}

static bool sort_into_cells(Work *work, uint32_t host) {
    Plan *plan = work->plan;
    float cell = CELL_RADII * work_radius(work, &plan->parties.at[host]);
    plan->keys.count = 0;
    for (uint32_t party = host; party < (host ? host + 1 : plan->parties.count); party++) {
        const Party *guest = &plan->parties.at[party];
        for (uint32_t i = guest->first; host_of(work, party) == host && i < guest->first + guest->placed;
             i++) {
            Vec at = scale(plan->members.at[i].leg.from, 1 / cell);
            if (!array_push(work->orders->memory, &plan->keys,
                            key_of_whole(((uint32_t)at.y << COLUMN_BITS) + (uint32_t)at.x + 1, i)))
                return false;
        }
    }
    return keys_sort_all(work->orders->memory, &plan->keys);
}

// Each cell is compared with the one before it, and with the three in the row above.
static void join_cells(Work *work) {
    const Keys *keys = &work->plan->keys;
    const Walls *walls = &work->orders->nav->walls;
    for (uint32_t i = 0, before = 0, above = 0; i < keys->count; i++) {
        uint32_t cell = key_whole(keys->at[i]), member = key_index(keys->at[i]), row = 1u << COLUMN_BITS;
        uint32_t first = key_index(keys->at[before]);
        if (i && cell == key_whole(keys->at[before])) {
            join_if_open(work, first, member,
                         keys->count > MOST_OWN_SEARCHES * MOST_OWN_SEARCHES || !walls->list.count);
            continue;
        }
        if (cell == key_whole(keys->at[before]) + 1) join_if_open(work, first, member, false);
        while (key_whole(keys->at[above]) + row + 1 < cell) above++;
        for (uint32_t k = above; key_whole(keys->at[k]) + row <= cell + 1; k++)
            if (k == above || key_whole(keys->at[k]) != key_whole(keys->at[k - 1]))
                join_if_open(work, key_index(keys->at[k]), member, false);
        before = i;
    }
}

// Places are paired across the clumps first, party by party, unless there is only one of each.
static void label_clumps(Work *work) {
    Plan *plan = work->plan;
    Member *members = plan->members.at;
    for (uint32_t i = 0; i < plan->members.count; i++) members[i].leg.clump = i;
    for (uint32_t party = 0; party < plan->parties.count; party++) {
        if (host_of(work, party) != party) continue;
        if (!sort_into_cells(work, party)) return;
        join_cells(work);
    }
    uint32_t clumps = 0;
    for (uint32_t i = 0; i < plan->members.count; i++)
        clumps += (members[i].leg.clump = root_of(members, i)) == i;
    for (const Party *party = plan->parties.at; party < plan->parties.at + plan->parties.count; party++)
        if (party->place_count > 1 && (clumps > 1 || plan->parties.count > 1) &&
            !array_push(work->orders->memory, &plan->spans, (Span){party->first, party->placed}))
            return;
    work->budget -= plan->members.count / MEMBERS_PER_STEP;
    plan->now.clumping = CLUMPING_LABELLED;
    plan->now.stage = STAGE_PAIR;
}

// The member nearest the middle goes first: its route becomes the base route.
static void choose_scout(Member *members, uint32_t count) {
    double x = 0, y = 0;
    for (uint32_t i = 0; i < count; i++) {
        x += members[i].leg.from.x;
        y += members[i].leg.from.y;
    }
    Vec middle = vec((float)(x / count), (float)(y / count));
    uint32_t scout = 0;
    for (uint32_t i = 1; i < count; i++)
        if (distance_squared(members[i].leg.from, middle) < distance_squared(members[scout].leg.from, middle))
            scout = i;
    SWAP(Member, members[0], members[scout]);
}

static bool add_clump_party(Work *work, Party party, uint32_t first, uint32_t count) {
    Member *members = &work->plan->members.at[first];
    const Units *units = work->orders->units;
    party.first = first;
    party.count = party.placed = count;
    for (uint32_t i = 0; i < count; i++) {
        members[i].leg.clump = NO_CLUMP;
        if (units_type(units, members[i].unit)->size_class != party.size_class)
            party.place_count = 0; // no pairing across sizes
    }
    choose_scout(members, count);
    return array_push(work->orders->memory, &work->plan->parties, party);
}

static void regroup(Work *work) {
    Plan *plan = work->plan;
    Memory *memory = work->orders->memory;
    uint32_t former = plan->parties.count, is_short = false;
    if (!array_reset(memory, &plan->keys, plan->members.count, 0)) return;
    for (uint32_t i = 0; i < plan->members.count; i++)
        plan->keys.at[i] = key_of_whole(
            plan->members.at[i].verdict == VERDICT_PLACED ? plan->members.at[i].leg.clump : NONE, i);
    if (!plan_reorder(plan, memory, plan->members.at)) return;
    for (uint32_t party = 0; party < former; party++) is_short |= plan->parties.at[party].is_short;
    for (uint32_t first = 0, end, party = 0; first < plan->members.count; first = end) {
        uint32_t root = key_whole(plan->keys.at[first]);
        for (end = first + 1; end < plan->members.count && key_whole(plan->keys.at[end]) == root;) end++;
        while (root != NONE && root >= plan->parties.at[party].first + plan->parties.at[party].count) party++;
        if (!add_clump_party(work, plan->parties.at[party], first, end - first)) return;
        array_last(&plan->parties).is_short = is_short;
        if (root == NONE) array_last(&plan->parties).placed = 0;
    }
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
           is_zero(sub(party[-1].centre.at, party->centre.at));
}

static Stepper stepper_of(const Work *work) {
    float radius = work_radius(work, work_party(work));
    return (Stepper){radius + WALL_ALLOWANCE, path_largest_obstacle(work_order(work), radius), radius, true};
}

static bool flows_straight(Work *work, Vec from, Vec to) {
    const Nav *nav = work->orders->nav;
    Stepper stepper = stepper_of(work);
    work->budget -= SWEEP_STEPS;
    return small_obstacles_passable(&nav->small_obstacles, &nav->walls, stepper, from, to) &&
           standing_in_the_way(&nav->standing, work->plan->now.push, from, to, stepper.radius) == NONE &&
           areas_surcharge(&nav->areas, work_party(work)->profile, from, to) == 0;
}

// Lists the waypoints that are left once the rocks that the clump flows around are ignored.
static bool straighten(Work *work, const Leg *leg) {
    const Waypoint *waypoints = work->orders->routes.waypoints.at;
    Keys *kept = &work->plan->keys;
    kept->count = 0;
    Vec from = leg->from;
    for (uint32_t seen = leg->waypoint; seen != NONE; seen = waypoints[seen].next) {
        bool lands = kept->count && waypoints[array_last(kept)].jump != NONE;
        for (uint32_t look = seen, misses = 0; !lands && misses < LOOKS_PAST_A_MISS &&
                                               waypoints[look].jump == NONE &&
                                               waypoints[look].next != NONE;) {
            look = waypoints[look].next;
            misses = flows_straight(work, from, waypoints[look].at) ? 0 : misses + 1;
            if (!misses) seen = look;
        }
        if (!array_push(work->orders->memory, kept, seen)) return false;
        from = waypoints[seen].at;
    }
    return true;
}

// Its waypoints are made one after another, so that a leg's can be found by its number.
static uint32_t copy_base_route(Work *work) {
    Routes *routes = &work->orders->routes;
    uint32_t first = NONE;
    for (uint32_t i = work->plan->keys.count; i-- > 0;) {
        Waypoint original = routes->waypoints.at[work->plan->keys.at[i]];
        first = routes_add(routes, work->orders->memory, original.at, first);
        if (first == NONE) return NONE;
        routes->waypoints.at[first].jump = original.jump;
    }
    return first;
}

static uint32_t vacant_clump(Orders *orders) {
    for (uint32_t clump = 0; clump < orders->clumps.count; clump++)
        if (!orders->clumps.at[clump].serial) return clump;
    return orders->clumps.count < MOST_CLUMPS && array_push(orders->memory, &orders->clumps, (Clump){0})
               ? orders->clumps.count - 1
               : NONE;
}

void clump_lay_base(Work *work) {
    Orders *orders = work->orders;
    const Party *party = work_party(work);
    Member *members = &work->plan->members.at[party->first];
    if (party->count < LEAST_IN_RANKS || members->verdict != VERDICT_PLACED || members->path_blocked ||
        !straighten(work, &members->leg))
        return;
    uint32_t first = copy_base_route(work), row = first == NONE ? NONE : vacant_clump(orders);
    if (row == NONE) return;
    Vec start = members->leg.from, way = direction(start, orders->routes.waypoints.at[first].at);
    Clump clump = {.serial = ++orders->now.last_clump,
                   .order_serial = work_order(work)->serial,
                   .waypoint = first,
                   .members = party->count,
                   .size_class = party->size_class,
                   .profile = party->profile,
                   .start = start};
    for (uint32_t i = 0; i < party->count; i++) {
        Vec offset = sub(members[i].leg.from, start);
        clump.depth = greater(clump.depth, -dot(offset, way));
        clump.half_width = greater(clump.half_width, fabsf(cross(way, offset)));
        members[i].leg.clump = row + 1;
    }
    orders->clumps.at[row] = clump;
    work->budget -= party->count / MEMBERS_PER_STEP;
    members->leg.waypoint = first;
}

bool clump_takes_base(Work *work, Member *member) {
    if (member->leg.clump == NO_CLUMP) return false;
    uint32_t first = work->orders->clumps.at[member->leg.clump - 1].waypoint;
    if (!flows_straight(work, member->leg.from, work->orders->routes.waypoints.at[first].at)) return false;
    member->leg.waypoint = first;
    return true;
}

void clumps_forget_unused(Orders *orders) {
    for (uint32_t clump = 0; clump < orders->clumps.count; clump++) orders->clumps.at[clump].used = false;
    for (uint32_t unit = 0; orders->clumps.count && unit < orders->units->slots.counts.rows; unit++) {
        uint32_t clump = orders->units->path.at[unit].clump;
        if (clump != NO_CLUMP) orders->clumps.at[clump - 1].used = true;
    }
    for (uint32_t queued_order = 0; queued_order < orders->queued_orders.count; queued_order++) {
        const QueuedOrder *queued = &orders->queued_orders.at[queued_order];
        if (queued->planned && queued->leg.clump != NO_CLUMP)
            orders->clumps.at[queued->leg.clump - 1].used = true;
    }
    for (uint32_t clump = 0; clump < orders->clumps.count; clump++)
        if (!orders->clumps.at[clump].used) orders->clumps.at[clump] = (Clump){.waypoint = NONE};
}
