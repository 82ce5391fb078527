// Finds the crowds among the units that have new routes.
#include "sim/base/clusters.h"
#include "sim/orders/crowds.h"

enum { LARGE_ORDER = 64, MEMBERS_PER_STEP = 4, SIZE_BITS = 6 };

// A large order is a crowd of its own, and so is a corridor, whatever the sizes that see one set of walls.
// The rest mix by size.
static uint32_t kind_of(const Orders *orders, uint32_t unit) {
    const Order *order = orders_of(orders, unit);
    uint32_t row = orders->units->journey.at[unit].order << SIZE_BITS,
             size = units_type(orders->units, unit)->size_class;
    if (order->mode == MUSTER_MODE_CORRIDOR)
        return row + (uint32_t)__builtin_ctzll(orders_walls(orders, unit)->view);
    return order->members >= LARGE_ORDER ? row + size : size;
}

// Ghosts need no width.
static bool asks(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    return units->has_goal.at[unit] && units->state.at[unit] != MUSTER_YIELDING &&
           !units_is_ghostly(units, unit) && !units->journey.at[unit].path_blocked &&
           units->journey.at[unit].chase <= CHASE_ROUTED &&
           orders_of(orders, unit)->verb != MUSTER_DO_FOLLOW &&
           units_route_left(units, unit) > LOOK_RADII * units->radius.at[unit];
}

static bool go_together(void *context, uint32_t a, uint32_t b, bool in_one_cell) {
    const Work *work = context;
    const Units *units = work->orders->units;
    bool one_order = units->journey.at[a].order == units->journey.at[b].order;
    float apart = distance(units->goal.at[a], units->goal.at[b]), left = units_route_left(units, a);
    if (units_type(units, a)->profile != units_type(units, b)->profile || (apart > left / 3 && !one_order) ||
        dot(units->preferred.at[a], units->preferred.at[b]) <
            ONCOMING * length(units->preferred.at[a]) * length(units->preferred.at[b]))
        return false;
    return (in_one_cell && one_order) ||
           walls_passable(orders_walls(work->orders, a), units->position.at[a], units->position.at[b], 0);
}

void crowds_gather(Crowds *crowds, Work *work) {
    const Orders *orders = work->orders;
    Units *units = orders->units;
    Keys *members = &crowds->members;
    members->count = 0;
    if (!array_reserve(orders->memory, members, 2 * (size_t)units->awake.count) ||
        !array_reserve(orders->memory, &crowds->roots, units->slots.counts.rows))
        return;
    units->now.wants_crowding = false;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        PathCursor *path = &units->path.at[unit];
        if (path->crowding == CROWDING_DONE) continue;
        if (!asks(orders, unit)) {
            path->crowding = CROWDING_DONE;
            continue;
        }
        path->crowding = path->crowding == CROWDING_NEW_WAIT ? CROWDING_WEIGHING : CROWDING_UNDER_WAY;
        float radius = orders_of(orders, unit)->mode == MUSTER_MODE_CORRIDOR
                           ? orders_of(orders, unit)->largest
                           : units->radius.at[unit];
        members->at[members->count++] =
            clusters_key(units->position.at[unit], 2 * NEAR_RADII * radius, crowds->roots.at[unit] = unit);
    }
    uint64_t *keys = members->at, *spare = keys + members->count;
    keys_sort(keys, spare, members->count);
    // Further sorts group them by layer and kind, and each group stays in the order of its cells.
    for (uint32_t i = 0; i < members->count; i++) {
        crowds->roots.at[key_index(keys[i])] = key_whole(keys[i]);
        keys[i] = key_of_whole(units->layer.at[key_index(keys[i])], key_index(keys[i]));
    }
    if (units->now.last_slot) keys_sort(keys, spare, members->count);
    for (uint32_t i = 0; i < members->count; i++)
        keys[i] = key_of_whole(kind_of(orders, key_index(keys[i])), key_index(keys[i]));
    keys_sort(keys, spare, members->count);
    for (uint32_t first = 0, end = 0; first < members->count; first = end) {
        uint32_t kind = key_whole(keys[first]), layer = units->layer.at[key_index(keys[first])];
        for (; end < members->count && key_whole(keys[end]) == kind &&
               units->layer.at[key_index(keys[end])] == layer;
             end++) {
            uint32_t unit = key_index(keys[end]);
            keys[end] = key_of_whole(crowds->roots.at[unit], unit);
            crowds->roots.at[unit] = unit;
        }
        clusters_join(keys + first, end - first, crowds->roots.at, go_together, work);
    }
    for (uint32_t i = 0; i < members->count; i++)
        keys[i] = key_of_whole(clusters_root(crowds->roots.at, key_index(keys[i])), key_index(keys[i]));
    keys_sort(keys, spare, members->count);
    work->budget -= 1 + members->count / 2;
    crowds->now = (CrowdState){.stage = CROWD_NEXT,
                               .serial = crowds->now.serial,
                               .searches = crowds->now.searches,
                               .joined = crowds->now.joined,
                               .map_revision = orders->nav->state.map_revision};
}

static bool is_taken(const Units *units, uint32_t unit) {
    return units->path.at[unit].crowding >= CROWDING_UNDER_WAY && state_is_awake(units->state.at[unit]) &&
           units->has_goal.at[unit];
}

// About how far a member has to walk to the middle of the crowd's places.
static float way_to(const Units *units, uint32_t unit, Vec end) {
    const PathCursor *path = &units->path.at[unit];
    return path->beyond == 0 ? distance(units->position.at[unit], end)
                             : units_route_left(units, unit) - distance(units->goal.at[unit], end);
}

// The routes lead from the middle of the rear, so that they pass through the whole crowd.
static uint32_t choose_scout(const Units *units, const uint64_t *keys, uint32_t count) {
    float most = 0, least = FAR_AWAY, nearest = FAR_AWAY;
    Vec end = {0, 0}, rear = {0, 0};
    for (uint32_t i = 0; i < count; i++)
        end = mix(end, units->goal.at[key_index(keys[i])], 1 / (float)(i + 1));
    for (uint32_t i = 0; i < count; i++) {
        float left = way_to(units, key_index(keys[i]), end);
        most = greater(most, left);
        least = lesser(least, left);
    }
    float in_rear = 0, rear_from = most - (most - least) / 4;
    for (uint32_t i = 0; i < count; i++)
        if (way_to(units, key_index(keys[i]), end) >= rear_from)
            rear = mix(rear, units->position.at[key_index(keys[i])], 1 / ++in_rear);
    uint32_t scout = key_index(keys[0]);
    for (uint32_t i = 0; i < count; i++) {
        float apart = distance_squared(units->position.at[key_index(keys[i])], rear);
        if (apart < nearest) scout = key_index(keys[i]);
        nearest = lesser(nearest, apart);
    }
    return scout;
}

// Those of other orders whose goals lie far from the scout's are left for a crowd of their own.
static uint32_t keep_near_goals(Units *units, uint64_t *keys, uint32_t count, uint32_t scout) {
    for (uint32_t kept = 0;; count = kept, kept = 0) {
        float near = greater(SPREADING * crowd_width((float)count, units->radius.at[scout]) * 2,
                             units_route_left(units, scout) / 2);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t unit = key_index(keys[i]);
            if (units->journey.at[unit].order == units->journey.at[scout].order ||
                distance(units->goal.at[unit], units->goal.at[scout]) < near)
                keys[kept++] = keys[i];
            else
                units_ask_crowding(units, unit, CROWDING_NEW_ROUTE);
        }
        for (uint32_t i = kept; i < count; i++) keys[i] = key_of_whole(NONE, scout);
        if (kept >= count - count / 8) return kept;
    }
}

bool crowds_take_next(Crowds *crowds, Work *work) {
    Units *units = work->orders->units;
    CrowdState *now = &crowds->now;
    uint64_t *keys = crowds->members.at + now->next;
    uint32_t listed = 0, count = 0, root = key_whole(keys[0]);
    now->weighs = false;
    for (; now->next + listed < crowds->members.count && key_whole(keys[listed]) == root; listed++) {
        if (!is_taken(units, key_index(keys[listed]))) continue;
        now->weighs |= units->path.at[key_index(keys[listed])].crowding == CROWDING_WEIGHING;
        units->path.at[key_index(keys[listed])].crowding = CROWDING_UNDER_WAY;
        keys[count++] = keys[listed];
    }
    now->crowd = (Span){now->next, count};
    now->next += listed;
    work->budget -= 1 + listed / MEMBERS_PER_STEP;
    if (count) now->scout = choose_scout(units, keys, count);
    if (count >= LEAST_CROWD) now->crowd.count = keep_near_goals(units, keys, count, now->scout);
    now->ribbon = count ? crowds_find_ribbon(crowds, work) : NO_RIBBON;
    now->is_late = now->ribbon != NO_RIBBON;
    bool leads = count && crowds_more_will_come(work->orders, now->scout);
    if (now->crowd.count >= LEAST_CROWD || now->weighs || now->is_late ||
        (leads && crowds->members.count < LARGE_ORDER))
        return true;
    // Among many who ask together, a few wait to see what ribbons the others get. One that starts behind a
    // ribbon looks again as it comes up: on a thin route it would cut every corner across the lanes.
    leads |= count && crowds->members.count < LARGE_ORDER && crowds_trail_a_ribbon(crowds, work);
    for (uint32_t i = 0; i < now->crowd.count; i++)
        if (leads)
            units_ask_crowding(units, key_index(keys[i]), CROWDING_NEW_ROUTE);
        else
            units->path.at[key_index(keys[i])].crowding = CROWDING_DONE;
    return false;
}
