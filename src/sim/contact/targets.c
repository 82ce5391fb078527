// Gathers targets, and measures the way to them.
#include "sim/contact/targets.h"

#include "sim/base/angle.h"
#include "sim/base/keys.h"
#include "sim/nav/rebuild.h"

#define LEAST_REACH (4 * SKIN) // bodies never quite touch
#define SURE_RADII 0.05f       // inside its reach

enum { FIRST_ORDER_KEY = MUSTER_MAX_TEAM + 1, FEW_CHASERS = 4, SIDES = 12, MOST_ON_AN_EDGE = 16 };
enum { FEW_TEAMS = 4, MANY_TARGETS = 128 };

static const Bearing NOTHING = {.row = NONE, .away = FAR_AWAY};

uint32_t targets_key(const Orders *orders, uint32_t unit) {
    const Quarry *quarry = &orders_of(orders, unit)->quarry;
    return quarry->kind == QUARRY_TEAM ? quarry->team
                                       : FIRST_ORDER_KEY + orders->units->journey.at[unit].order;
}

void targets_begin(Targets *targets, const Orders *orders) {
    targets->orders = orders;
    targets->gathered = NONE;
    targets->by_team.count = targets->teams_gathered = 0;
}

void targets_free(Targets *targets, Memory *memory) {
    disc_tree_free(&targets->tree, memory);
    array_free(memory, &targets->by_team);
    array_free(memory, &targets->other_order.keys);
    for (int i = 0; i < KEPT_ORDERS; i++) array_free(memory, &targets->orders_kept[i].keys);
}

static inline TreeDisc disc_of(const Units *units, uint32_t row) {
    return (TreeDisc){units->position.at[row], units->radius.at[row], row};
}

static bool sort_by_team(Targets *targets) {
    const Units *units = targets->orders->units;
    Keys *keys = &targets->by_team;
    if (keys->count) return true;
    if (!array_reserve(units->memory, keys, 2 * (size_t)units->slots.counts.rows)) return false;
    for (uint32_t row = 0; row < units->slots.counts.rows; row++)
        if (units->id.at[row].serial) keys->at[keys->count++] = key_of_whole(units->team.at[row], row);
    keys_sort(keys->at, keys->at + keys->count, keys->count);
    return true;
}

static bool scan_for_team(Targets *targets, uint32_t team) {
    const Units *units = targets->orders->units;
    for (uint32_t row = 0; row < units->slots.counts.rows; row++)
        if (units->team.at[row] == team && units->id.at[row].serial &&
            !array_push(units->memory, &targets->tree.discs, disc_of(units, row)))
            return false;
    return true;
}

// A look at every unit is cheaper than to sort them, but not once for each of many teams.
static bool gather_team(Targets *targets, uint32_t team) {
    if (targets->teams_gathered++ < FEW_TEAMS) return scan_for_team(targets, team);
    const Keys *keys = &targets->by_team;
    if (!sort_by_team(targets)) return false;
    uint32_t low = 0;
    for (uint32_t high = keys->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        *(key_whole(keys->at[middle]) < team ? &low : &high) = middle + (key_whole(keys->at[middle]) < team);
    }
    const Units *units = targets->orders->units;
    for (; low < keys->count && key_whole(keys->at[low]) == team; low++)
        if (!array_push(units->memory, &targets->tree.discs, disc_of(units, key_index(keys->at[low]))))
            return false;
    return true;
}

static bool gather_listed(Targets *targets, Span listed) {
    const Units *units = targets->orders->units;
    if (!array_reserve(units->memory, &targets->tree.discs, listed.count)) return false;
    const uint64_t *keys = targets->orders->quarries.at;
    TreeDisc *discs = targets->tree.discs.at;
    uint32_t count = 0;
    for (uint32_t i = listed.first; i < listed.first + listed.count; i++)
        if (units->id.at[key_index(keys[i])].serial == key_whole(keys[i]))
            discs[count++] = disc_of(units, key_index(keys[i]));
    targets->tree.discs.count = count;
    return true;
}

// Another key's order would be no help.
static DiscOrder *order_for(Targets *targets) {
    uint32_t slot = targets->gathered % KEPT_ORDERS;
    bool is_kept = targets->tree.discs.count >= MANY_TARGETS;
    DiscOrder *order = is_kept ? &targets->orders_kept[slot] : &targets->other_order;
    if (!is_kept || targets->kept_for[slot] != targets->gathered) order->keys.count = 0;
    if (is_kept) targets->kept_for[slot] = targets->gathered;
    return order;
}

bool targets_gather(Targets *targets, uint32_t unit, uint32_t chasers) {
    const Orders *orders = targets->orders;
    const Quarry *quarry = &orders_of(orders, unit)->quarry;
    if (targets->gathered == targets_key(orders, unit)) return true;
    targets->gathered = NONE;
    targets->last_found.range = 0;
    disc_tree_clear(&targets->tree);
    if ((quarry->kind == QUARRY_TEAM && !gather_team(targets, quarry->team)) ||
        (quarry->kind == QUARRY_UNITS && !gather_listed(targets, quarry->listed)))
        return false;
    targets->gathered = targets_key(orders, unit);
    if (chasers > FEW_CHASERS) disc_tree_index(&targets->tree, order_for(targets), orders->memory);
    return true;
}

typedef struct Outline {
    const Edge *edges;
    uint32_t count;
} Outline;

static Outline outline_of(const Nav *nav, uint32_t serial) {
    uint32_t index = nav_find_wall(nav, serial);
    if (index == NONE) return (Outline){NULL, 0};
    const Wall *wall = &nav->walls.list.at[index];
    return (Outline){nav->walls.edges.at + wall->first_edge, wall->edge_count};
}

// One that passes walls may be inside it.
static Bearing bearing_of_wall(const Nav *nav, uint32_t serial, Vec from) {
    Outline outline = outline_of(nav, serial);
    Bearing best = NOTHING;
    bool inside = false;
    for (uint32_t i = 0; i < outline.count; i++) {
        const Edge *edge = &outline.edges[i];
        Bearing bearing = bearing_of_disc(nearest_on_segment(from, edge->a, edge->b), edge->radius, from);
        if (bearing.away < best.away) best = bearing;
        inside ^= (edge->a.y > from.y) != (edge->b.y > from.y) &&
                  (cross(sub(edge->b, edge->a), sub(from, edge->a)) > 0) == (edge->b.y > edge->a.y);
    }
    if (inside) best.away = -best.away;
    best.serial = outline.count ? serial : 0;
    return best;
}

// A wall or a point is the only target that there is.
static Bearing bearing_of_place(const Orders *orders, uint32_t unit, Vec from) {
    const Order *order = orders_of(orders, unit);
    if (order->quarry.kind == QUARRY_POINT) return bearing_of_disc(order->to, 0, from);
    uint64_t stop = orders->quarries.at[order->quarry.listed.first + orders->units->chases.at[unit].stop];
    return bearing_of_wall(orders->nav, key_whole(stop), from);
}

Bearing targets_again(const Orders *orders, uint32_t unit, const Bearing *earlier, Vec from) {
    if (!quarry_is_units(&orders_of(orders, unit)->quarry)) return bearing_of_place(orders, unit, from);
    return earlier->serial && orders->units->id.at[earlier->row].serial == earlier->serial
               ? bearing_of_unit(orders->units, earlier->row, from)
               : NOTHING;
}

Bearing targets_own(const Orders *orders, uint32_t unit, Vec from) {
    const Chase *chase = &orders->units->chases.at[unit];
    return targets_again(orders, unit, &(Bearing){.serial = chase->target, .row = chase->target_row}, from);
}

typedef struct Stranger {
    const Units *units;
    uint32_t order;
    DiscFilter filter;
    void *context;
} Stranger;

static bool is_stranger(void *context, uint32_t row) {
    const Stranger *stranger = context;
    return stranger->units->journey.at[row].order != stranger->order &&
           (!stranger->filter || stranger->filter(stranger->context, row));
}

Bearing targets_nearest(const Targets *targets, uint32_t unit, Vec from, float most, DiscFilter filter,
                        void *context) {
    const Orders *orders = targets->orders;
    const Units *units = orders->units;
    if (!quarry_is_units(&orders_of(orders, unit)->quarry)) {
        Bearing place = bearing_of_place(orders, unit, from);
        return place.away < most ? place : NOTHING;
    }
    uint32_t row = disc_tree_nearest(&targets->tree, from, most, is_stranger,
                                     &(Stranger){units, units->journey.at[unit].order, filter, context});
    return row == NONE ? NOTHING : bearing_of_unit(units, row, from);
}

float targets_range(const Orders *orders, uint32_t unit) {
    const Quarry *quarry = &orders_of(orders, unit)->quarry;
    return quarry->kind == QUARRY_POINT
               ? quarry->reach
               : orders->units->radius.at[unit] + greater(quarry->reach, LEAST_REACH);
}

float targets_stand_off(const Orders *orders, uint32_t unit) {
    const Quarry *quarry = &orders_of(orders, unit)->quarry;
    return targets_range(orders, unit) -
           lesser(greater(quarry->reach, LEAST_REACH) / 2, SURE_RADII * orders->units->radius.at[unit]);
}

bool targets_in_sight(const Orders *orders, uint32_t unit, const Bearing *bearing) {
    const Units *units = orders->units;
    const Walls *walls = orders_walls(orders, unit);
    float radius = units->radius.at[unit];
    Vec at = units->position.at[unit],
        spot = add_scaled(bearing->mark, bearing->out, targets_stand_off(orders, unit));
    return walls_passable(walls, at, spot, radius) && walls_fit(walls, spot, radius) &&
           areas_surcharge(&orders->nav->areas, units_type(units, unit)->profile, at, spot) <=
               NEAR_RADII * radius;
}

typedef struct GroundSearch {
    const Orders *orders;
    uint32_t unit;
    float least;
    Vec best;
} GroundSearch;

// Ground that a body stands on is the last resort, since the route to it would count as plugged.
static void weigh_ground(GroundSearch *search, Vec at) {
    const Orders *orders = search->orders;
    const Units *units = orders->units;
    uint32_t unit = search->unit, size_class = units_type(units, unit)->size_class;
    float radius = units->radius.at[unit], cost = distance(at, units->position.at[unit]);
    if (cost >= search->least || !walls_fit(orders_walls(orders, unit), at, radius)) return;
    if (standing_covers(&orders->nav->standing, units_push_priority(units, unit), at, radius))
        cost += MUSTER_MAX_MAP_SIDE;
    if (cost >= search->least || !nav_reaches(orders->nav, size_class, units->journey.at[unit].region,
                                              nav_region_at(orders->nav, size_class, at)))
        return;
    search->least = cost;
    search->best = at;
}

static void weigh_ring(GroundSearch *search, Vec centre, float radius) {
    Vec step = vec(radius, 0), turn = angle_to_direction(360.0f / SIDES);
    for (int i = 0; i < SIDES; i++, step = rotated(step, turn)) weigh_ground(search, add(centre, step));
}

static void weigh_outline(GroundSearch *search, Outline outline, float off) {
    const Units *units = search->orders->units;
    for (uint32_t i = 0; i < outline.count; i++) {
        const Edge *edge = &outline.edges[i];
        if (edge->radius > 0) {
            weigh_ring(search, edge->a, edge->radius + off);
            continue;
        }
        Vec out = scale(right_of(direction(edge->a, edge->b)), -off);
        int parts =
            1 + (int)lesser(distance(edge->a, edge->b) / units->radius.at[search->unit], MOST_ON_AN_EDGE);
        weigh_ground(search,
                     add(nearest_on_segment(units->position.at[search->unit], edge->a, edge->b), out));
        for (int part = 0; part <= parts; part++)
            weigh_ground(search, add(mix(edge->a, edge->b, (float)part / (float)parts), out));
    }
}

bool targets_find_ground(const Orders *orders, uint32_t unit, const Bearing *bearing, Vec *ground) {
    const Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    GroundSearch search = {orders, unit, FAR_AWAY, vec(0, 0)};
    float far = targets_stand_off(orders, unit),
          near = lesser(far, (1 + SLACK_RADII) * units->radius.at[unit]);
    Vec centre = bearing->row == NONE ? bearing->mark : units->position.at[bearing->row];
    for (int lap = 0; lap < 1 + (near < far) && search.least == FAR_AWAY; lap++) {
        float off = lap ? far : near;
        if (order->quarry.kind == QUARRY_POINT)
            weigh_ground(&search, centre);
        else if (bearing->row == NONE)
            weigh_outline(&search, outline_of(orders->nav, bearing->serial), off);
        else
            weigh_ring(&search, centre, units->radius.at[bearing->row] + off);
    }
    *ground = search.best;
    if (search.least < FAR_AWAY) return true;
    Spot spot = nav_snap_in_reach(orders->nav, units_type(units, unit)->size_class, centre,
                                  units->journey.at[unit].region);
    *ground = spot.at;
    return spot.polygon != NONE && targets_again(orders, unit, bearing, spot.at).away <= far;
}
