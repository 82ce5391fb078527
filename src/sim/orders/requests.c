// Lines up what members ask of the planner: each order once, with a list of its requests.
#include "sim/orders/orders.h"

void orders_request_for(Orders *orders, uint32_t row, uint32_t unit, Need need) {
    Order *order = &orders->list.at[row];
    // A formation, a follow, a chase and whatever comes after a chase are planned when their turn comes, from
    // how things then stand.
    if ((order->mode == MUSTER_MODE_FORMATION || order->verb == MUSTER_DO_FOLLOW || order->quarry.kind ||
         orders->units->journey.at[unit].chase) &&
        orders->units->journey.at[unit].order != row)
        return;
    if (quarry_has_shape(&order->quarry) ? need == NEED_PLACE : order->verdict == MUSTER_RESULT_TARGET_LOST)
        return;
    // Chases ask together, whatever their orders, so that those who go for one target share a search.
    bool is_present = orders->units->journey.at[unit].order == row;
    if (need == NEED_ROUTE && orders->units->journey.at[unit].chase) order = &orders->list.at[NO_ORDER];
    bool has_room =
        (order->in_line || array_reserve(orders->memory, &orders->line, (size_t)orders->line.count + 1)) &&
        (orders->now.vacant_request != NONE ||
         array_reserve(orders->memory, &orders->requests, (size_t)orders->requests.count + 1));
    orders->now.lost_requests |= !has_room;
    if (!has_room) return;
    if (!order->in_line) orders->line.at[orders->line.count++] = order->serial;
    order->in_line = true;
    uint32_t index = orders->now.vacant_request;
    if (index != NONE)
        orders->now.vacant_request = orders->requests.at[index].next;
    else
        index = orders->requests.count++;
    Journey *journey = &orders->units->journey.at[unit];
    orders->requests.at[index] = (Request){unit, journey->revision, need, NONE};
    *(order->first_request == NONE ? &order->first_request : &orders->requests.at[order->last_request].next) =
        index;
    order->last_request = index;
    if (!is_present || need == NEED_TRACK) return;
    journey->awaits_route = true;
    if (need != NEED_PLACE) journey->routed_tick = orders->units->now.tick;
}

void orders_request(Orders *orders, uint32_t unit, Need need) {
    const Journey *journey = &orders->units->journey.at[unit];
    if (!journey->awaits_route || need == NEED_PLACE) orders_request_for(orders, journey->order, unit, need);
}

static bool may_reach(const Orders *orders, uint32_t unit, Box vacated) {
    const Order *order = orders_of(orders, unit);
    const Mesh *mesh = &orders->nav->meshes[units_type(orders->units, unit)->size_class];
    uint32_t region = orders->units->journey.at[unit].region;
    float pitch = 2 * order->largest + orders_place_gap(orders, order), rings = orders->settings->max_rings;
    if (region == NONE) return false;
    // With no bound on the rings, all of its ground was full.
    Box ground = rings < 0 || order->line != NONE ? mesh->region_bounds.at[region]
                                                  : box_around(order->to, order->range + rings * pitch);
    return order->is_short || boxes_touch(box_grown(ground, 2 * MUSTER_MAX_RADIUS + pitch), vacated);
}

void orders_offer_vacancies(Orders *orders) {
    const Units *units = orders->units;
    Box vacated = orders->now.vacated;
    if (vacated.low.x > vacated.high.x ||
        (units->now.in_state[MUSTER_WAITING] && units->now.tick % (1 + ticks_of(units->now.least_cooldown))))
        return;
    orders->now.vacated = box_empty();
    for (uint32_t unit = 0; units->now.in_state[MUSTER_WAITING] && unit < units->slots.counts.rows; unit++) {
        Journey *journey = &units->journey.at[unit];
        if (!units->id.at[unit].serial || units->state.at[unit] != MUSTER_WAITING || journey->moves_on ||
            journey->chase || orders_of(orders, unit)->mode == MUSTER_MODE_FORMATION ||
            !may_reach(orders, unit, vacated))
            continue;
        journey->moves_on = true;
        orders_request(orders, unit, NEED_PLACE);
    }
}
