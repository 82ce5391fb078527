// Gives orders to units, and takes them off again.
#include "sim/orders/orders.h"

#include "sim/base/angle.h"
#include "sim/base/error.h"
#include "sim/orders/course.h"
#include "sim/orders/follow.h"

#define SHORTEST_LINE_LEG 0.5f
#define SAME_CLICK_SHARE 0.2f // of the route left: a click this near the last one keeps the route for now

bool orders_reserve(Orders *orders, uint32_t more) {
    Units *units = orders->units;
    Memory *memory = orders->memory;
    uint32_t rows;
    return slots_reserve(&orders->slots, memory, more, &rows) && array_reserve(memory, &orders->list, rows) &&
           array_reserve(memory, &units->tallies, rows) &&
           array_reserve(memory, &units->changed_orders, rows) &&
           array_reserve(memory, &orders->closing, rows) &&
           array_reserve(memory, &orders->line, (size_t)orders->line.count + rows);
}

// The row for units with no order takes the first serial, so the host's count is one less.
static uint32_t open_order(Orders *orders, Order order) {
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
    orders->now.vacant_booking = orders->now.vacant_request = NONE;
    return orders_reserve(orders, 1) &&
           open_order(orders, (Order){.verb = MUSTER_DO_STOP, .line = NONE}) == NO_ORDER;
}

void orders_claim(Orders *orders, uint32_t unit, Vec place) {
    disc_grid_put(&orders->claims, unit, place, orders->units->radius.at[unit]);
    orders->now.claim_revision++;
}

void orders_unclaim(Orders *orders, uint32_t unit) {
    disc_grid_take(&orders->claims, unit);
}

void orders_request_for(Orders *orders, uint32_t row, uint32_t unit, Need need) {
    Order *order = &orders->list.at[row];
    // A formation or a follow is planned when its turn comes, from how things then stand.
    if ((order->mode == MUSTER_MODE_FORMATION || order->verb == MUSTER_DO_FOLLOW) &&
        orders->units->journey.at[unit].order != row)
        return;
    if (order->verdict == MUSTER_RESULT_TARGET_LOST) return;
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
    if (journey->order != row || need == NEED_TRACK) return;
    journey->awaits_route = true;
    if (need != NEED_PLACE) journey->routed_tick = orders->units->now.tick;
}

void orders_request(Orders *orders, uint32_t unit, Need need) {
    const Journey *journey = &orders->units->journey.at[unit];
    if (!journey->awaits_route || need == NEED_PLACE) orders_request_for(orders, journey->order, unit, need);
}

Booking *orders_booking(const Orders *orders, uint32_t unit, uint32_t order) {
    for (uint32_t at = orders->units->journey.at[unit].booking; at != NONE; at = orders->bookings.at[at].next)
        if (orders->bookings.at[at].order == order) return &orders->bookings.at[at];
    return NULL;
}

void orders_unplan_bookings(Orders *orders, uint32_t first) {
    for (uint32_t at = first; at != NONE; at = orders->bookings.at[at].next) {
        Booking *booking = &orders->bookings.at[at];
        orders->list.at[booking->order].assigned -= booking->planned;
        booking->planned = false;
    }
}

static Booking take_booking(Orders *orders, uint32_t unit) {
    uint32_t *first = &orders->units->journey.at[unit].booking, index = *first;
    Booking booking = orders->bookings.at[index];
    *first = booking.next;
    orders->bookings.at[index] = (Booking){.next = orders->now.vacant_booking};
    orders->now.vacant_booking = index;
    orders->list.at[booking.order].booked--;
    units_touch_order(orders->units, booking.order);
    return booking;
}

// A queued order is planned as soon as the one before it is, since it starts from that one's place.
static void book(Orders *orders, uint32_t unit, uint32_t order) {
    uint32_t index = orders->now.vacant_booking;
    if (index == NONE)
        index = orders->bookings.count++;
    else
        orders->now.vacant_booking = orders->bookings.at[index].next;
    orders->bookings.at[index] =
        (Booking){.order = order, .next = NONE, .leg = {.waypoint = NONE, .tail = NONE}};
    orders->list.at[order].booked++;
    bool follows_a_plan = orders->units->has_goal.at[unit];
    uint32_t *link = &orders->units->journey.at[unit].booking;
    for (; *link != NONE; link = &orders->bookings.at[*link].next)
        follows_a_plan = orders->bookings.at[*link].planned;
    *link = index;
    if (follows_a_plan) orders_request_for(orders, order, unit, NEED_PLACE);
}

void orders_leave(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    units_end_journey(units, unit, MUSTER_ENDING_CANCELLED, MUSTER_FAILURE_NONE);
    while (journey->booking != NONE) {
        uint32_t order = take_booking(orders, unit).order;
        orders->list.at[order].dropped++;
        units_tell_ending(units, unit, order, MUSTER_ENDING_CANCELLED, MUSTER_FAILURE_NONE);
    }
    bool done = units->state.at[unit] == MUSTER_ARRIVED ||
                (units->state.at[unit] == MUSTER_YIELDING && journey->rest_state == MUSTER_ARRIVED);
    orders->list.at[journey->order].dropped += journey->order != NO_ORDER && !done;
    units_set_order(units, unit, NO_ORDER);
    orders_unclaim(orders, unit);
    journey->revision++;
    journey->awaits_route = journey->shares_goal = journey->moves_on = journey->plugged = false;
    journey->bounces = 0;
    journey->drill = DRILL_NONE;
    units->has_goal.at[unit] = false;
    units->goal.at[unit] = units->position.at[unit];
    units->course.at[unit] = course_straight(units->position.at[unit], units->position.at[unit]);
}

// Keeps only the part of a unit's velocity that serves its new course, so no step goes toward the old goal.
static void turn_at_once(Units *units, uint32_t unit) {
    Vec ahead = direction(units->position.at[unit], units->course.at[unit].aim);
    units->velocity.at[unit] = units->intent.at[unit] =
        scale(ahead, greater(0, dot(units->velocity.at[unit], ahead)));
}

void orders_start_leg(Orders *orders, uint32_t unit, const Leg *leg) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    units->goal.at[unit] = leg->goal;
    units->has_goal.at[unit] = true;
    journey->shares_goal = orders_of(orders, unit)->mode == MUSTER_MODE_SHARED;
    journey->awaits_route = false;
    course_begin(orders, unit, leg);
    units_reset_progress(units, unit);
    orders->list.at[journey->order].target_writes++;
    units_set_state(units, unit, MUSTER_MOVING, MUSTER_REASON_ROUTE_ACCEPTED);
}

void orders_await_plan(Orders *orders, uint32_t unit, bool in_reach) {
    Units *units = orders->units;
    Vec at = units->position.at[unit];
    in_reach &= orders_of(orders, unit)->mode != MUSTER_MODE_FORMATION;
    units->has_goal.at[unit] = units->journey.at[unit].moves_on = false;
    units->course.at[unit] = course_straight(at, in_reach ? orders_of(orders, unit)->to : at);
    units_reset_progress(units, unit);
    units_set_state(units, unit, MUSTER_PLANNING, MUSTER_REASON_ORDERED);
    orders_request(orders, unit, NEED_PLACE);
}

void orders_place_again(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    if (!units->has_goal.at[unit] && units->state.at[unit] != MUSTER_BLOCKED) {
        units->goal.at[unit] = units->position.at[unit];
        units->course.at[unit] = course_straight(units->position.at[unit], units->position.at[unit]);
        return;
    }
    if (orders_heads_home(orders, unit)) journey->other_end = units->goal.at[unit];
    if (journey->booking == NONE) orders_unclaim(orders, unit);
    Order *order = &orders->list.at[journey->order];
    --*(units->has_goal.at[unit] ? &order->assigned : &order->unplaced);
    orders_await_plan(orders, unit, false);
}

static void turn_patrol(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    Leg back = {journey->other_end,
                units->position.at[unit],
                NONE,
                NONE,
                orders->nav->state.standing_revision,
                NO_CLUMP};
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

bool orders_go_on(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    if (journey->booking == NONE) {
        if (!units->has_goal.at[unit] || journey->drill || !orders_passing(orders, unit)) return false;
        turn_patrol(orders, unit);
        return true;
    }
    orders->list.at[journey->order].dropped += !units->has_goal.at[unit];
    bool passes = units->has_goal.at[unit];
    units_end_journey(units, unit, passes ? MUSTER_ENDING_ARRIVED : MUSTER_ENDING_FAILED,
                      passes ? MUSTER_FAILURE_NONE : MUSTER_FAILURE_NO_PLACE);
    journey->is_open = true;
    journey->second_tries = 0;
    Booking booking = take_booking(orders, unit);
    journey->drill = DRILL_NONE;
    journey->moves_on = journey->plugged = false;
    units_set_order(units, unit, booking.order);
    journey->other_end = units->position.at[unit];
    if (booking.planned)
        orders_start_leg(orders, unit, &booking.leg);
    else
        orders_await_plan(orders, unit, false);
    return true;
}

static void replace_order(Orders *orders, uint32_t unit, uint32_t order, bool in_reach) {
    Units *units = orders->units;
    Course course = units->course.at[unit];
    Vec goal = units->goal.at[unit];
    bool in_formation = orders->list.at[order].mode == MUSTER_MODE_FORMATION;
    bool same_way = !in_formation && in_reach && state_is_active(units->state.at[unit]) &&
                    course.waypoint != NONE &&
                    distance(orders_of(orders, unit)->to, orders->list.at[order].to) <
                        SAME_CLICK_SHARE * units_route_left(units, unit);
    orders_leave(orders, unit);
    units_set_order(units, unit, order);
    units->journey.at[unit].is_open = true;
    units->journey.at[unit].second_tries = 0;
    units->journey.at[unit].other_end = units->position.at[unit];
    orders_await_plan(orders, unit, in_reach);
    if (same_way) {
        units->course.at[unit] = course;
        units->goal.at[unit] = goal;
    }
    if (!in_formation && !units->journey.at[unit].airborne) turn_at_once(units, unit);
}

static void weaken(Clout *clout, Clout member) {
    if (member.team != clout->team) clout->team = NONE;
    if (member.priority < clout->priority) clout->priority = member.priority;
}

void orders_join(Orders *orders, uint32_t unit, uint32_t order) {
    replace_order(orders, unit, order, false);
    orders->list.at[order].members++;
    weaken(&orders->list.at[order].clout, units_clout(orders->units, unit));
}

// What the members have in common.
static void measure_members(const Orders *orders, const Indices *members, Order *order) {
    const Units *units = orders->units;
    float area = 0, slowest = MUSTER_MAX_SPEED, largest = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t unit = members->at[i];
        area += squared(2 * units->radius.at[unit] + settings_place_gap(orders->settings));
        slowest = lesser(slowest, units_type(units, unit)->def.speed);
        largest = greater(largest, units->radius.at[unit]);
        if (!i) order->clout = units_clout(units, unit);
        weaken(&order->clout, units_clout(units, unit));
    }
    order->spread = PACKED_RADIUS * sqrtf(area);
    order->matched_speed = lesser(order->matched_speed, slowest);
    if (order->verb != MUSTER_DO_FOLLOW || order->leader == NONE) return;
    // A ring must clear the leader's own place.
    float least = units->radius.at[order->leader] + largest + settings_place_gap(orders->settings) +
                  orders->settings->arrival_tolerance;
    order->range = order->range > 0 ? greater(order->range, least) : least + largest;
}

// The room for its waypoints is reserved. Its middle stands for the click.
static void lay_line(Orders *orders, const muster_command *command, Order *order) {
    Routes *routes = &orders->routes;
    Box map = box_of(vec(0, 0), orders->nav->walls.size);
    for (uint32_t i = command->line_count; i-- > 0;) {
        Vec at = box_clamp(map, command->line[i]);
        if (order->line == NONE || distance(at, routes->waypoints.at[order->line].at) >= SHORTEST_LINE_LEG)
            order->line = routes_add(routes, orders->memory, at, order->line);
    }
    const Waypoint *from = &routes->waypoints.at[order->line];
    float half = from->left / 2;
    while (from->next != NONE && routes->waypoints.at[from->next].left > half)
        from = &routes->waypoints.at[from->next];
    order->to = from->next == NONE
                    ? from->at
                    : add_scaled(from->at, direction(from->at, routes->waypoints.at[from->next].at),
                                 from->left - half);
}

static uint32_t open_commanded(Orders *orders, const muster_command *command, const Indices *members) {
    Order order = {.verb = command->verb,
                   .mode = command->mode,
                   .to = command->to,
                   .members = members->count,
                   .range = command->range,
                   .route_limit = command->route_limit,
                   .line = NONE,
                   .matched_speed = command->match_speed ? MUSTER_MAX_SPEED : 0};
    if (command->stance.has_facing) order.facing = angle_to_direction(command->stance.facing);
    if (command->line_count) lay_line(orders, command, &order);
    if (command->verb == MUSTER_DO_FOLLOW) {
        order.leader_serial = command->with.serial;
        if (!order.leader_serial) order.verdict = MUSTER_RESULT_TARGET_LOST;
        order.leader = slots_find(&orders->units->slots, order.leader_serial);
        if (order.leader != NONE) follow_aim(orders, &order, order.leader);
        orders->now.any_follows = true;
    }
    measure_members(orders, members, &order);
    uint32_t row = open_order(orders, order);
    return orders->list.at[row].clout.order = row;
}

bool orders_in_reach(const Orders *orders, Reach *reach, uint32_t unit) {
    const Nav *nav = orders->nav;
    uint32_t size = units_type(orders->units, unit)->size_class;
    if (!(reach->known >> size & 1))
        reach->regions[size] = mesh_region(&nav->meshes[size], nav_snap(nav, size, reach->to, NONE).polygon);
    reach->known |= 1u << size;
    return nav_reaches(nav, size, orders->units->journey.at[unit].region, reach->regions[size]);
}

static bool is_under_way(const Units *units, uint32_t unit) {
    const Journey *journey = &units->journey.at[unit];
    int state = units_ground_state(units, unit);
    if (state == MUSTER_STALLED) return !journey->shares_goal;
    return journey->order != NO_ORDER && state_is_active(state) && state != MUSTER_YIELDING;
}

muster_status orders_give(Orders *orders, const muster_command *command, const Indices *members,
                          muster_outcome *outcome, muster_error *error) {
    Units *units = orders->units;
    if (!orders_reserve(orders, 1) ||
        !array_reserve(orders->memory, &orders->routes.waypoints,
                       (size_t)orders->routes.waypoints.count + command->line_count) ||
        !array_reserve(orders->memory, &orders->requests, (size_t)orders->requests.count + members->count) ||
        (command->queue &&
         !array_reserve(orders->memory, &orders->bookings, (size_t)orders->bookings.count + members->count)))
        return refuse_memory(error);

    uint32_t order = open_commanded(orders, command, members);
    outcome->order.serial = orders->list.at[order].serial;
    Reach reach = {.to = orders->list.at[order].to};
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t unit = members->at[i];
        bool in_reach = orders_in_reach(orders, &reach, unit);
        outcome->out_of_reach |= !in_reach;
        if (command->queue && is_under_way(units, unit))
            book(orders, unit, order);
        else
            replace_order(orders, unit, order, in_reach);
    }
    orders->list.at[order].was_in_reach = !outcome->out_of_reach;
    return MUSTER_OK;
}
