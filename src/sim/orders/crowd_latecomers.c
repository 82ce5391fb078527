// Crowds that set off a few at a time: past a waypoint, at the end of a patrol's beat, or with an order each.
// The first lay a ribbon, the others take lanes on it, and it is planned again whenever they have outgrown
// it.
#include "sim/orders/crowds.h"

// One that has only lost its way would lose it on the same ribbon again.
static bool sets_off(const Units *units, uint32_t unit) {
    return units->now.tick - units->progress.at[unit].started_tick < 2 * MUSTER_TICKS_PER_SECOND;
}

uint32_t crowds_kind(const Orders *orders, uint32_t unit) {
    const UnitType *type = units_type(orders->units, unit);
    const Order *order = orders_of(orders, unit);
    return order->mode == MUSTER_MODE_CORRIDOR ? order->serial | 1u << 31
                                               : (uint32_t)(orders->units->team.at[unit] & 0x7fff) << 16 |
                                                     type->profile << 8 | type->size_class;
}

// How far the unit is from those who walk the ribbon; FAR_AWAY if that is not its way.
static float distance_to_join(const Orders *orders, const Ribbon *ribbon, uint32_t unit, float reach) {
    const Units *units = orders->units;
    const Waypoint *waypoints = orders->routes.waypoints.at, *end = &waypoints[ribbon->end];
    const Section *sections = ribbon_sections(&orders->ribbons, ribbon);
    Vec at = units->position.at[unit];
    float left = units_route_left(units, unit), spread = orders_of(orders, unit)->spread;
    if (nav_walls(orders->nav, ribbon->size_class) != orders_walls(orders, unit)) return FAR_AWAY;
    if (distance(routes_end(&orders->routes, ribbon->end), units->goal.at[unit]) > left / 3 + spread)
        return FAR_AWAY;
    float width =
        crowd_width((float)ribbon->members, ribbon->radius); // its walls are known that much farther
    Stepper point = {0, ribbon->largest_obstacle, ribbon->radius, false};
    float least = FAR_AWAY;
    for (const Section *section = sections; section <= sections + ribbon->front; section++) {
        float apart = distance(at, section->at);
        if (apart < lesser(least, reach + width) && fabsf(section_past(section, at)) < reach &&
            section->left < sections[ribbon->rear].left + reach &&
            section->left + end->left < (1 + LONGEST_DETOUR / 3) * left + reach &&
            small_obstacles_passable(orders_walls(orders, unit), point, at, section->at))
            least = apart;
    }
    return least;
}

static uint32_t nearest_ribbon(const Crowds *crowds, Work *work, float reach) {
    const Orders *orders = work->orders;
    const CrowdState *now = &crowds->now;
    if (now->weighs || !sets_off(orders->units, now->scout)) return NO_RIBBON;
    uint32_t found = NO_RIBBON, kind = crowds_kind(orders, now->scout);
    float least = FAR_AWAY;
    work->budget -= orders->ribbons.list.count / SLOW_TICKS;
    for (uint32_t row = 0; row < orders->ribbons.list.count; row++) {
        const Ribbon *ribbon = &orders->ribbons.list.at[row];
        if (ribbon->kind != kind || ribbon->layer != orders->units->layer.at[now->scout] ||
            !ribbon->walkers || now->crowd.count > ribbon->walkers + LEAST_CROWD)
            continue;
        float apart = distance_to_join(orders, ribbon, now->scout, reach);
        if (apart < least) found = row + 1;
        least = lesser(least, apart);
    }
    return found;
}

uint32_t crowds_find_ribbon(const Crowds *crowds, Work *work) {
    return nearest_ribbon(crowds, work, crowds_joining_reach(work->orders, crowds->now.scout));
}

bool crowds_trail_a_ribbon(const Crowds *crowds, Work *work) {
    const Orders *orders = work->orders;
    uint32_t scout = crowds->now.scout,
             row = nearest_ribbon(crowds, work, 2 * crowds_joining_reach(orders, scout));
    if (row == NO_RIBBON) return false;
    const Ribbon *ribbon = &orders->ribbons.list.at[row - 1];
    return section_past(ribbon_sections(&orders->ribbons, ribbon) + ribbon->rear,
                        orders->units->position.at[scout]) < 0;
}

bool crowds_more_will_come(const Orders *orders, uint32_t unit) {
    const Field *field = orders->field;
    if (!sets_off(orders->units, unit)) return false;
    for (uint32_t flow =
             field_flows_at(field, orders->units->layer.at[unit], orders->units->position.at[unit]);
         flow != NONE; flow = field_next_flow(field, flow))
        if (field_company(field, &field->flows.at[flow]) >= 2 * LEAST_CROWD) return true;
    return false;
}

float crowds_lane_beside(const Orders *orders, const Ribbon *ribbon, uint32_t unit) {
    Vec at = orders->units->position.at[unit];
    const Section *section =
        ribbon_sections(&orders->ribbons, ribbon) + ribbon_nearest_section(&orders->ribbons, ribbon, at);
    float width = crowd_width((float)(ribbon->walkers + LEAST_CROWD), ribbon->radius);
    return clamp(0.5f + section_aside(section, at) / (2 * width), 0, 1);
}
