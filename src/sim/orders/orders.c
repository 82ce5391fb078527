// The table of orders, and a member's way through one: waiting for its plan, its legs, and leaving.
#include "sim/orders/orders.h"

#include "sim/base/keys.h"
#include "sim/orders/path.h"
#include "sim/orders/queued_orders.h"

bool orders_reserve(Orders *orders, uint32_t more) {
    Units *units = orders->units;
    Memory *memory = orders->memory;
    uint32_t rows;
    return slots_reserve(&orders->slots, memory, more, &rows) &&
           slots_reserve_closing(&orders->slots, memory, rows - orders->slots.vacant.count) &&
           array_reserve(memory, &orders->list, rows) && array_reserve(memory, &units->tallies, rows) &&
           array_reserve(memory, &units->changed_orders, rows) &&
           array_reserve(memory, &orders->closing, rows) &&
           array_reserve(memory, &orders->line, (size_t)orders->line.count + rows);
}

// The row for units with no order takes the first serial, so the host's count is one less.
uint32_t orders_add(Orders *orders, Order order) {
    Units *units = orders->units;
    uint32_t row = slots_open(&orders->slots);
    orders->list.count = units->tallies.count = orders->slots.counts.rows;
    order.serial = orders->slots.counts.last_serial - 1;
    order.tick = units->now.tick;
    order.first_request = order.last_request = NONE;
    orders->list.at[row] = order;
    units->tallies.at[row] = (Tally){.tick = units->now.tick, .serial = order.serial};
    units_touch_order(units, row);
    return row;
}

bool orders_init(Orders *orders) {
    orders->now.vacant_queued_order = orders->now.vacant_request = NONE;
    orders->now.vacated = box_empty();
    return orders_reserve(orders, 1) &&
           orders_add(orders, (Order){.verb = MUSTER_DO_STOP, .line = NONE}) == NO_ORDER;
}

void orders_claim(Orders *orders, uint32_t unit, Vec place, float tolerance) {
    const Units *units = orders->units;
    disc_grid_put(&orders->claims, unit, place,
                  settings_claim_radius(orders->settings, units->radius.at[unit], tolerance),
                  units->layer.at[unit]);
    orders->now.claim_revision++;
}

void orders_unclaim(Orders *orders, uint32_t unit) {
    if (disc_grid_has(&orders->claims, unit))
        orders->now.vacated = box_with(orders->now.vacated, orders->claims.discs.at[unit].at);
    disc_grid_take(&orders->claims, unit);
}

void orders_leave(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    units_end_journey(units, unit, MUSTER_ENDING_CANCELLED, MUSTER_FAILURE_NONE);
    while (journey->queued_order != NONE) {
        uint32_t order = queued_orders_take(orders, unit).order;
        orders->list.at[order].dropped++;
        units_tell_ending(units, unit, order, MUSTER_ENDING_CANCELLED, MUSTER_FAILURE_NONE);
    }
    bool done = units->state.at[unit] == MUSTER_ARRIVED ||
                (units->state.at[unit] == MUSTER_YIELDING && journey->rest_state == MUSTER_ARRIVED);
    orders->list.at[journey->order].dropped += journey->order != NO_ORDER && !done;
    units_set_order(units, unit, NO_ORDER);
    orders->now.vacated = box_with(orders->now.vacated, units->position.at[unit]);
    orders_unclaim(orders, unit);
    journey->revision++;
    journey->awaits_route = journey->path_blocked = false;
    journey->shares_goal = false;
    journey->moves_on = false;

    journey->formation_status = FORMATION_NONE;
    units->has_goal.at[unit] = false;
    units_stay(units, unit);
}

// A chase that begins again in the same order keeps its stop and its contact.
static void begin_chase(Orders *orders, uint32_t unit, bool has_route) {
    Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    if (order->quarry.kind == QUARRY_NONE) return;
    Chase *chase = &units->chases.at[unit];
    if (!chase->listed) units->chasers.at[units->chasers.count++] = unit;
    if (!units->journey.at[unit].chase)
        *chase = (Chase){.mark = order->to, .target_row = NONE, .behind = NONE};
    if (order->quarry.kind == QUARRY_POINT)
        chase->place = SIGN_BIT | scramble(key_whole(key_of(order->to.x, 0)) ^
                                           scramble(key_whole(key_of(order->to.y, 0))));
    chase->listed = true;
    chase->is_new = quarry_has_shape(&order->quarry);
    chase->has_route = has_route;
    chase->due_tick = units->now.tick;
    chase->side = 0;
    units->journey.at[unit].chase = CHASE_ROUTED;
}

void orders_start_leg(Orders *orders, uint32_t unit, const Leg *leg) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    units->goal.at[unit] = leg->goal;
    units->has_goal.at[unit] = true;
    begin_chase(orders, unit, true);
    journey->shares_goal = orders_of(orders, unit)->mode == MUSTER_MODE_SHARED && !journey->chase;
    journey->awaits_route = false;
    path_begin(orders, unit, leg);
    units_reset_progress(units, unit);
    orders->list.at[journey->order].target_writes++;
    units_set_state(units, unit, MUSTER_MOVING, MUSTER_REASON_ROUTE_ACCEPTED);
}

void orders_await_plan(Orders *orders, uint32_t unit, bool in_reach) {
    Units *units = orders->units;
    Vec at = units->position.at[unit];
    begin_chase(orders, unit, false);
    in_reach &= orders_of(orders, unit)->mode != MUSTER_MODE_FORMATION &&
                !quarry_has_shape(&orders_of(orders, unit)->quarry);
    units->has_goal.at[unit] = units->journey.at[unit].moves_on = false;
    units->path.at[unit] = path_straight(at, in_reach ? orders_of(orders, unit)->to : at);
    units_reset_progress(units, unit);
    units_set_state(units, unit, MUSTER_PLANNING, MUSTER_REASON_ORDERED);
    orders_request(orders, unit, NEED_PLACE);
}

void orders_ask_again(Orders *orders, uint32_t unit) {
    orders->list.at[orders->units->journey.at[unit].order].unplaced--;
    orders_await_plan(orders, unit, false);
}

void orders_place_again(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    if (!units->has_goal.at[unit] && units->state.at[unit] != MUSTER_BLOCKED) {
        units_stay(units, unit);
        return;
    }
    if (orders_heads_home(orders, unit)) journey->other_end = units->goal.at[unit];
    if (journey->queued_order == NONE) orders_unclaim(orders, unit);
    Order *order = &orders->list.at[journey->order];
    --*(units->has_goal.at[unit] ? &order->assigned : &order->unplaced);
    orders_await_plan(orders, unit, false);
}

static void turn_patrol(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    Leg back = {journey->other_end, units->position.at[unit], NONE, NONE,
                orders->nav->state.standing_revision};
    // A wall may have come since, or the way here was a link that leads one way.
    const Nav *nav = orders->nav;
    if (nav->state.map_revision || nav->links.list.count)
        back.goal =
            nav_snap_in_reach(nav, units_type(units, unit)->size_class, back.goal, journey->region).at;
    journey->other_end = units->goal.at[unit];
    journey->revision++;
    orders_start_leg(orders, unit, &back);
    if (!orders_open(orders, unit, back.from, back.goal) ||
        areas_surcharge(&nav->areas, units_type(units, unit)->profile, back.from, back.goal) > 0)
        orders_request(orders, unit, NEED_ROUTE);
}

bool orders_has_passed(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Journey *journey = &units->journey.at[unit];
    if (!units->has_goal.at[unit] || journey->formation_status || journey->chase ||
        !orders_passing(orders, unit))
        return false;
    float near = (NEAR_RADII - 1) * units->radius.at[unit] + units_speed(units, unit) / BRAKING;
    if (journey->queued_order == NONE)
        near = lesser(near / 2, distance(units->goal.at[unit], journey->other_end) / 4);
    return units_route_left(units, unit) <
           near + (journey->shares_goal ? orders_of(orders, unit)->spread : 0);
}

bool orders_go_on(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    if (journey->queued_order == NONE) {
        if (!units->has_goal.at[unit] || journey->formation_status || !orders_passing(orders, unit))
            return false;
        turn_patrol(orders, unit);
        return true;
    }
    orders->list.at[journey->order].dropped += !units->has_goal.at[unit];
    bool passes = units->has_goal.at[unit];
    units_end_journey(units, unit, passes ? MUSTER_ENDING_ARRIVED : MUSTER_ENDING_FAILED,
                      passes ? MUSTER_FAILURE_NONE : MUSTER_FAILURE_NO_PLACE);
    journey->is_open = true;

    QueuedOrder queued_order = queued_orders_take(orders, unit);
    journey->formation_status = FORMATION_NONE;
    journey->moves_on = false;
    journey->path_blocked = false;
    units_set_order(units, unit, queued_order.order);
    journey->other_end = units->position.at[unit];
    if (queued_order.planned)
        orders_start_leg(orders, unit, &queued_order.leg);
    else
        orders_await_plan(orders, unit, false);
    return true;
}

uint32_t orders_region_of(const Orders *orders, Reach *reach, uint32_t unit) {
    uint32_t size = units_type(orders->units, unit)->size_class;
    if (!(reach->known >> size & 1)) reach->regions[size] = nav_region_near(orders->nav, size, reach->to);
    reach->known |= UINT64_C(1) << size;
    return reach->regions[size];
}

bool orders_in_reach(const Orders *orders, Reach *reach, uint32_t unit) {
    return nav_reaches(orders->nav, units_type(orders->units, unit)->size_class,
                       orders->units->journey.at[unit].region, orders_region_of(orders, reach, unit));
}
