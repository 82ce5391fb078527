// Finds the members whose places or routes a change of the map has touched.
#include "sim/world/repairs.h"

#include "sim/base/keys.h"
#include "sim/orders/path.h"
#include "sim/orders/queued_orders.h"

#define GRAZE_SHARE 0.8f // of a radius: a route this near a wall can still be walked
#define FIT_SLACK 0.05f

enum { UNKNOWN, CLEAR, BLOCKED };
enum { NOT_DUE, DUE, ASKED }; // Order.repairing

typedef struct Repairer {
    Orders *orders;
    Units *units;
    const Walls *walls; // of the unit in hand
    Box changed;        // for any order that is due
    Keys concerned;     // units
    uint8_t *chains;    // by waypoint: whether the way on from there is blocked
    struct {
        uint32_t order, size_class, region;
        bool answer;
    } opened; // the last that was asked
} Repairer;

void repairs_note(muster_world *world, Box changed, bool opened) {
    Orders *orders = &world->orders;
    for (uint32_t row = 0; row < orders->list.count; row++) {
        Order *order = &orders->list.at[row];
        if (row != NO_ORDER && !order->serial) continue;
        order->changed = order->map_changed ? box_joined(order->changed, changed) : changed;
        order->map_changed = true;
        order->opened |= opened;
    }
    orders->now.map_changed = true;
}

static bool place_is_lost(const Repairer *repairer, Vec place, float radius) {
    return boxes_touch(repairer->changed, box_around(place, radius)) &&
           !walls_fit(repairer->walls, place, radius - FIT_SLACK);
}

static bool walk_is_blocked(const Repairer *repairer, Vec from, Vec to, float radius) {
    const Walls *walls = repairer->walls;
    if (!boxes_touch(repairer->changed, box_grown(box_of(from, to), radius))) return false;
    radius *= GRAZE_SHARE;
    BoxWalk walk;
    box_walk_segment(&walk, &walls->edge_tree, from, to, radius);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Edge *edge = &walls->edges.at[index];
        if (boxes_touch(repairer->changed, box_grown(box_of(edge->a, edge->b), edge->radius)) &&
            (edge_blocks(edge, from, to, radius) || edge_distance(edge, to) < radius))
            return true;
    }
    return false;
}

// Chains share their rest, so each leg is looked at once.
static bool chain_is_blocked(const Repairer *repairer, uint32_t first, float radius) {
    const Waypoint *waypoints = repairer->orders->routes.waypoints.at;
    uint32_t at = first;
    for (; repairer->chains[at] == UNKNOWN; at = waypoints[at].next) {
        const Waypoint *from = &waypoints[at];
        if (from->next == NONE)
            repairer->chains[at] = CLEAR;
        else if (from->jump != NONE ? place_is_lost(repairer, from->at, radius) ||
                                          place_is_lost(repairer, waypoints[from->next].at, radius)
                                    : walk_is_blocked(repairer, from->at, waypoints[from->next].at, radius))
            repairer->chains[at] = BLOCKED;
        if (repairer->chains[at] != UNKNOWN) break;
    }
    for (uint32_t before = first; before != at; before = waypoints[before].next)
        repairer->chains[before] = repairer->chains[at];
    return repairer->chains[at] == BLOCKED;
}

static bool leg_is_blocked(const Repairer *repairer, const Leg *leg, float radius) {
    const Waypoint *waypoints = repairer->orders->routes.waypoints.at;
    uint32_t chains[] = {leg->waypoint, leg->tail};
    Vec at = leg->from;
    for (int i = 0; i < 2 && chains[i] != NONE; i++) {
        if (walk_is_blocked(repairer, at, waypoints[chains[i]].at, radius) ||
            chain_is_blocked(repairer, chains[i], radius))
            return true;
        at = routes_end(&repairer->orders->routes, chains[i]);
    }
    return walk_is_blocked(repairer, at, leg->goal, radius);
}

static bool route_is_blocked(const Repairer *repairer, uint32_t unit) {
    const Units *units = repairer->units;
    const PathCursor *path = &units->path.at[unit];
    Leg rest = {
        .goal = units->goal.at[unit], .from = path->aim, .waypoint = path->waypoint, .tail = path->tail};
    return walk_is_blocked(repairer, units_footing(units, unit), path->aim, units->radius.at[unit]) ||
           leg_is_blocked(repairer, &rest, units->radius.at[unit]);
}

// Whether a member could now get to the click itself, or as near as anybody can.
static bool click_is_in_reach(Repairer *repairer, uint32_t row, uint32_t unit) {
    uint32_t size = units_type(repairer->units, unit)->size_class,
             region = repairer->units->journey.at[unit].region;
    if (repairer->opened.order != row || repairer->opened.size_class != size ||
        repairer->opened.region != region) {
        Party party = {.size_class = size, .region = region};
        plan_aim_at_click(&(Work){.orders = repairer->orders, .order = row}, &party);
        repairer->opened.order = row;
        repairer->opened.size_class = size;
        repairer->opened.region = region;
        repairer->opened.answer = party.centre.polygon != NONE && !party.is_short;
    }
    return repairer->opened.answer;
}

static void place_again(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    PathCursor path = units->path.at[unit];
    bool walks = state_is_active(units->state.at[unit]) && units->has_goal.at[unit];
    if (units_ground_state(units, unit) == MUSTER_WAITING) {
        orders_ask_again(orders, unit);
    } else {
        orders_place_again(orders, unit);
    }
    if (walks) units->path.at[unit] = path;
}

static void move_home(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    units->goal.at[unit] = nav_snap_in_reach(orders->nav, units_type(units, unit)->size_class,
                                             units->goal.at[unit], units->journey.at[unit].region)
                               .at;
    path_measure(&orders->routes, &units->path.at[unit], units->goal.at[unit]);
    progress_disturb(orders, unit, MUSTER_REASON_RESUMED);
    orders_request(orders, unit, NEED_ROUTE);
}

// Returns whether it asked for anything.
static bool repair_member(Repairer *repairer, const Order *order, uint32_t unit) {
    Orders *orders = repairer->orders;
    const Units *units = repairer->units;
    const Journey *journey = &units->journey.at[unit];
    int state = units_ground_state(units, unit);
    if (state == MUSTER_PLANNING) return false;
    // One that goes by feel, or waits, only has to look again.
    if (journey->chase &&
        (state == MUSTER_BLOCKED ? quarry_has_shape(&order->quarry)
                                 : journey->chase != CHASE_ROUTED || state == MUSTER_WAITING)) {
        if (journey->chase == CHASE_PAUSING) return false;
        units->chases.at[unit].due_tick = units->now.tick;
        units->chases.at[unit].tries = 0;
        return false;
    }
    if (orders_heads_home(orders, unit) &&
        place_is_lost(repairer, units->goal.at[unit], units->radius.at[unit])) {
        move_home(orders, unit);
        return true;
    }
    bool lacks_click =
        state == MUSTER_BLOCKED || (order->is_short && (order->was_in_reach || !order->has_arrived));
    bool needs_place =
        state == MUSTER_WAITING
            ? order->opened || journey->reason == MUSTER_REASON_WORLD_CHANGED
            : (state != MUSTER_BLOCKED &&
               place_is_lost(repairer, units->goal.at[unit], units->radius.at[unit])) ||
                  (order->opened && lacks_click && click_is_in_reach(repairer, journey->order, unit));
    if (needs_place && order->mode != MUSTER_MODE_FORMATION) { // a formation sees to its own places
        place_again(orders, unit);
        return true;
    }
    bool tries_again = state == MUSTER_STALLED && order->opened && !units_frozen(units, unit) &&
                       journey->reason != MUSTER_REASON_PLACE_TAKEN;
    if (!units->has_goal.at[unit] || state == MUSTER_ARRIVED || journey->awaits_route ||
        !(tries_again || route_is_blocked(repairer, unit)))
        return false;
    progress_disturb(orders, unit, MUSTER_REASON_RESUMED);
    orders_request(orders, unit, NEED_ROUTE);
    return true;
}

static void repair_queued_orders(Repairer *repairer, uint32_t unit) {
    Orders *orders = repairer->orders;
    float radius = repairer->units->radius.at[unit];
    for (uint32_t at = repairer->units->journey.at[unit].queued_order, before = NONE;
         at != NONE && orders->queued_orders.at[at].planned;
         before = at, at = orders->queued_orders.at[at].next) {
        const QueuedOrder *queued_order = &orders->queued_orders.at[at];
        Order *order = &orders->list.at[queued_order->order];
        if (!order->repairing ||
            !((order->opened && order->is_short) || place_is_lost(repairer, queued_order->leg.goal, radius) ||
              leg_is_blocked(repairer, &queued_order->leg, radius)))
            continue;
        order->repairing = ASKED;
        queued_orders_unplan(orders, unit, before);
        orders_request_for(orders, queued_order->order, unit, NEED_PLACE);
    }
}

// An order whose plan is under way looks at the changes when that has been handed out.
static bool choose_orders(muster_world *world, Box *changed) {
    Orders *orders = &world->orders;
    const PlanState *plan = &world->planner.plan.now;
    bool any = false;
    for (Order *order = orders->list.at; order < orders->list.at + orders->list.count; order++) {
        if (!order->map_changed || world->units.now.tick < order->repair_tick ||
            (plan->stage != STAGE_NONE && plan->order_serial == order->serial) ||
            formations_are_revising(&world->formations, (uint32_t)(order - orders->list.at)))
            continue;
        order->repairing = DUE;
        *changed = box_joined(*changed, order->changed);
        any = true;
    }
    return any;
}

static void finish_orders(muster_world *world) {
    Orders *orders = &world->orders;
    orders->now.map_changed = false;
    for (uint32_t row = 0; row < orders->list.count; row++) {
        Order *order = &orders->list.at[row];
        orders->now.map_changed |= order->map_changed && !order->repairing;
        if (!order->repairing) continue;
        if (formations_of_order(&world->formations, row) &&
            formations_repair(&world->formations, row, order->changed))
            order->repairing = ASKED;
        if (order->repairing == ASKED)
            order->repair_tick = world->units.now.tick + orders_cooldown(orders, order);
        // The new plans say whether it is still short.
        if (order->repairing == ASKED && order->opened && order->assigned == 0)
            order->is_short = order->has_arrived = false;
        order->map_changed = order->opened = false;
        order->repairing = NOT_DUE;
    }
}

static void repair_unit(Repairer *repairer, uint32_t unit) {
    Orders *orders = repairer->orders;
    const Units *units = repairer->units;
    uint32_t row = units->journey.at[unit].order;
    Order *order = &orders->list.at[row];
    if (!units->id.at[unit].serial) return;
    repairer->walls = orders_walls(orders, unit);
    if (row == NO_ORDER) {
        if (units->state.at[unit] == MUSTER_YIELDING &&
            place_is_lost(repairer, units->goal.at[unit], units->radius.at[unit]))
            orders_place_again(orders, unit);
        return;
    }
    if (order->repairing && repair_member(repairer, order, unit)) order->repairing = ASKED;
    repair_queued_orders(repairer, unit);
}

// Whether a change can matter to units at rest far from it.
static bool reaches_far(const Orders *orders) {
    const uint32_t *in_state = orders->units->now.in_state;
    bool reaches = in_state[MUSTER_STALLED] || in_state[MUSTER_BLOCKED] || in_state[MUSTER_WAITING];
    for (const Order *order = orders->list.at; order < orders->list.at + orders->list.count; order++)
        reaches |= order->repairing && order->opened && order->is_short;
    return reaches;
}

static void note_concerned(void *context, uint32_t unit) {
    Repairer *repairer = context;
    (void)array_push(repairer->units->memory, &repairer->concerned, key_of_whole(unit, 0));
}

// Those that are under way, and those whose places may be near the change, in the order of their rows.
static bool list_concerned(Repairer *repairer) {
    const Units *units = repairer->units;
    float tolerance = 0;
    for (uint32_t type = 0; type < units->types.count; type++)
        tolerance = greater(tolerance, type_tolerance(units, type));
    for (uint32_t i = 0; i < units->awake.count; i++)
        if (state_is_awake(units->state.at[units->awake.at[i]])) note_concerned(repairer, units->awake.at[i]);
    for (uint32_t i = 0; i < units->flights.count; i++) note_concerned(repairer, units->flights.at[i].unit);
    disc_grid_scan(&units->sleepers, box_grown(repairer->changed, tolerance + FIT_SLACK), note_concerned,
                   repairer);
    return keys_sort_all(units->memory, &repairer->concerned) && !units->memory->failed;
}

void repairs_run(muster_world *world) {
    Orders *orders = &world->orders;
    Repairer repairer = {.orders = orders, .units = &world->units, .changed = box_empty()};
    if (!orders->now.map_changed || world->planner.now.handouts_end ||
        !array_reset(&world->memory, &world->chain_marks, orders->routes.waypoints.count, UNKNOWN) ||
        !choose_orders(world, &repairer.changed))
        return;
    repairer.chains = world->chain_marks.at;
    bool is_local = !reaches_far(orders) && list_concerned(&repairer);
    for (uint32_t i = 0; i < (is_local ? repairer.concerned.count : world->units.slots.counts.rows); i++)
        repair_unit(&repairer, is_local ? key_whole(repairer.concerned.at[i]) : i);
    array_free(&world->memory, &repairer.concerned);
    finish_orders(world);
}
