// Orders: who follows which, what each member has claimed, and what still has to be planned.
#ifndef SIM_ORDERS_ORDERS_H
#define SIM_ORDERS_ORDERS_H

#include "sim/orders/quarry.h"
#include "sim/route/ribbons.h"
#include "sim/route/tolls.h"
#include "sim/units/bodies.h"

#define PACKED_RADIUS 0.53f // of a hexagonal packing, in pitches times the root of the count

typedef enum Need {
    NEED_PLACE, // a destination, and a route to it
    NEED_ROUTE, // another route to the destination that it has
    NEED_TRACK, // another route for its formation's anchor; its own is left alone
} Need;

STATE_BEGIN
typedef struct Order {
    uint32_t serial; // the host's id, which is one less than the serial of its slot
    uint32_t verb, mode, tick;
    Vec to;
    float spread;    // about the radius of its members, packed together
    float largest;   // radius among them
    uint32_t pooled; // its members, and those of the orders that were given just before it to the same spot
    uint32_t members, assigned, unplaced;
    uint32_t queued_members; // members that are still on earlier orders
    uint32_t dropped;        // members that left it unfinished since it last arrived
    uint32_t searches, retries, route_changes;
    uint32_t verdict;  // a formation's muster_result, once it is no longer active
    uint32_t failures; // retries of the present plan
    uint32_t first_request, last_request;
    uint8_t planned, is_short, closed, has_arrived;
    uint32_t in_line;
    Box changed;          // holds the changes of the map that it has yet to look at,
    uint8_t map_changed;  // if there are any
    uint8_t was_in_reach; // its click, when it was given
    uint8_t opened;       // a wall went, among them
    uint8_t repairing;
    uint32_t repair_tick; // it plans again for them no sooner
    uint32_t target_writes;
    uint32_t unranked;                     // members of corridor clumps that are too small for ranks
    uint8_t goes_round;                    // those who stand at its click
    uint8_t walled_out;                    // others that came to the same spot stand around its places
    uint8_t shifts, repeats;               // its members keep their spots, moved along; and not even that
    PushPriority push;                     // the least of its members'
    uint32_t layer;                        // the lowest of theirs
    uint32_t loosest_type, promptest_type; // among them, by arrival tolerance and by repath cooldown
    Vec facing;                            // that its members end with; or zero
    float range;                           // of the innermost ring of places; or 0
    float route_limit;                     // or 0
    float matched_speed;                   // or 0
    uint32_t line; // the first waypoint of the line that its places lie along; or NONE
    // On a patrol: one more than the member that is next at its place, and at home; or 0.
    uint32_t next_comer[2];
    Quarry quarry;
    // If it follows a unit:
    uint32_t leader_serial, leader;
    Vec leader_at;
    float leader_speed, leader_radius;
    float lead;        // how far `to` is ahead of a leader that walks; else 0
    uint32_t aim_tick; // when `to` last moved on
    Vec middle;        // of its members, when they were last planned
    uint8_t aimed_in_motion, waits_at_gate;
    uint16_t follow_duty;
} Order;

// A destination with its route.
typedef struct Leg {
    Vec goal, from;
    uint32_t waypoint, tail, standing_revision;
} Leg;

// One unit's part in an order that is queued behind its present one.
typedef struct QueuedOrder {
    uint32_t order, next;
    uint32_t planned;            // only if all before it are
    uint32_t last, last_planned; // of the list, kept in its first; the second may be NONE
    Leg leg;
} QueuedOrder;

typedef struct Request {
    uint32_t unit, revision, need, next;
} Request;

typedef struct OrdersState {
    uint32_t vacant_queued_order, vacant_request; // heads of the free lists
    uint32_t line_start;
    uint32_t claim_revision;
    uint32_t map_changed; // for some order
    uint32_t any_follows, any_patrols;
    uint32_t last_given;      // the row of an order
    Box vacated;              // holds the spots and places that have come free since the waiting last looked
    uint32_t lost_requests;   // for want of memory
    uint32_t quarries_in_use; // when they were last swept
} OrdersState;
STATE_END

typedef struct Orders {
    Memory *memory;
    const Settings *settings;
    Nav *nav;
    Units *units;
    Field *field;
    OrdersState now;
    Slots slots;
    ARRAY(Order) list;
    ARRAY(QueuedOrder) queued_orders;
    ARRAY(Request) requests;
    Keys quarries; // the serials of targets with their rows, and of walls

    Indices line;    // serials of the orders that have requests, first come first served
    Indices closing; // closed orders that can still be read
    DiscGrid claims; // numbered by unit: where the last of its planned orders will leave it
    Routes routes;
    Ribbons ribbons;
} Orders;

bool orders_init(Orders *orders);
bool orders_reserve(Orders *orders, uint32_t more);
uint32_t orders_add(Orders *orders, Order order); // in reserved room; returns its row

// The row of the order with this id, or NONE.
static inline uint32_t orders_find(const Orders *orders, uint32_t serial) {
    return slots_find(&orders->slots, serial + 1);
}

// Answers for one point, and looks it up once for each size.
typedef struct Reach {
    Vec to;
    uint64_t known; // a bit for each size class
    uint32_t regions[MUSTER_MAX_CLASSES];
} Reach;

uint32_t orders_region_of(const Orders *orders, Reach *reach, uint32_t unit); // for the unit's size
bool orders_in_reach(const Orders *orders, Reach *reach, uint32_t unit);

// The walls that are there for a unit.
static inline const Walls *orders_walls(const Orders *orders, uint32_t unit) {
    return nav_walls(orders->nav, units_type(orders->units, unit)->size_class);
}

// Whether the unit could walk straight from one point to the other.
static inline bool orders_open(const Orders *orders, uint32_t unit, Vec from, Vec to) {
    return nav_open(orders->nav, orders_walls(orders, unit), units_push_priority(orders->units, unit), from,
                    to, orders->units->radius.at[unit]);
}

bool orders_reserve_giving(Orders *orders, const muster_command *command, uint32_t members);

// Gives an order to units, none of them twice, in reserved room. Returns its row.
uint32_t orders_give(Orders *orders, const muster_command *command, const Quarry *quarry,
                     const Indices *members, muster_outcome *outcome);

// Takes a unit off its order and all that are queued. The caller sets its state.
void orders_leave(Orders *orders, uint32_t unit);

// Makes a unit a member of an order that is under way.
void orders_join(Orders *orders, uint32_t unit, uint32_t order);

// Has a member ask for a place. Outside a formation, it meanwhile heads for the click if that is in reach.
void orders_await_plan(Orders *orders, uint32_t unit, bool in_reach);

// Whether a unit is near enough to a goal that it only passes.
bool orders_has_passed(const Orders *orders, uint32_t unit);

// Starts a unit on its next queued order, or on the way back of its patrol. False if it has neither.
bool orders_go_on(Orders *orders, uint32_t unit);

static inline const Order *orders_of(const Orders *orders, uint32_t unit) {
    return &orders->list.at[orders->units->journey.at[unit].order];
}

static inline float orders_tolerance(const Orders *orders, const Order *order) {
    return type_tolerance(orders->units, order->loosest_type);
}

static inline float orders_place_gap(const Orders *orders, const Order *order) {
    return settings_place_gap(orders->settings, orders_tolerance(orders, order));
}

// In ticks.
static inline uint32_t orders_cooldown(const Orders *orders, const Order *order) {
    return ticks_of(type_cooldown(orders->units, order->promptest_type));
}

// Its members gather round the click, each on a place of its own.
static inline bool order_is_plain_move(const Order *order) {
    return order->verb == MUSTER_DO_MOVE && order->range == 0 && order->line == NONE &&
           (order->mode == MUSTER_MODE_ALLOCATION || order->mode == MUSTER_MODE_CORRIDOR);
}

static inline bool orders_have_one_spot(const Order *a, const Order *b) {
    return distance(a->to, b->to) < greater(a->spread, b->spread);
}

// Whether two orders of like units were given to one spot at about one time, and so share their places from
// the start.
static inline bool orders_are_pooled(const Order *earlier, const Order *later) {
    return earlier->tick + QUICK_TICKS >= later->tick && earlier->largest == later->largest &&
           earlier->push.team == later->push.team && earlier->layer == later->layer &&
           orders_have_one_spot(earlier, later);
}

// Whether it walks straight to its place, beside its fellows, as its group stood.
static inline bool orders_is_shifting(const Orders *orders, uint32_t unit) {
    const Order *order = orders_of(orders, unit);
    return order->shifts && !order->repeats && orders->units->path.at[unit].beyond == 0;
}

// On plain ground.
static inline float order_speed_of(const Order *order, const Units *units, uint32_t unit) {
    return lesser(order->matched_speed > 0 ? order->matched_speed : FAR_AWAY, units_speed(units, unit));
}

// The unit's speed, held to its order's and slowed by the ground at a point.
static inline float orders_top_speed(const Orders *orders, uint32_t unit, Vec at) {
    const UnitType *type = units_type(orders->units, unit);
    return order_speed_of(orders_of(orders, unit), orders->units, unit) /
           areas_cost_at(&orders->nav->areas, type->profile, at);
}

// Whether the unit will walk on from its goal without stopping. A patrol on the spot is a plain move.
static inline bool orders_passing(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Journey *journey = &units->journey.at[unit];
    return journey->formation_status || journey->queued_order != NONE ||
           (orders_of(orders, unit)->verb == MUSTER_DO_PATROL &&
            orders_of(orders, unit)->mode != MUSTER_MODE_FORMATION &&
            distance(units->goal.at[unit], journey->other_end) > units->radius.at[unit]);
}

// Whether it is on a patrol's way back, where its goal is no place of its own.
static inline bool orders_heads_home(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    return order->verb == MUSTER_DO_PATROL && order->mode != MUSTER_MODE_FORMATION &&
           units->has_goal.at[unit] &&
           distance(units->journey.at[unit].other_end, order->to) < distance(units->goal.at[unit], order->to);
}

// Who a unit is to the ground.
static inline Walker orders_walker(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    return (Walker){
        orders->nav, orders_walls(orders, unit), units, units_push_priority(units, unit),
        ribbon_stepper(ribbons_of(&orders->ribbons, &units->path.at[unit]), units->radius.at[unit])};
}

// Where a layer's mouths begin among the field's demands.
static inline uint32_t orders_first_mouth(const Orders *orders, uint32_t layer) {
    return 2 * orders->nav->gates.list.count * orders->units->now.layer_slots[layer];
}

// What gates cost that many like this unit, who set off from a point.
static inline Payer orders_payer(const Orders *orders, uint32_t unit, Vec from, float count, float radius) {

    return (Payer){orders->nav,
                   orders_walls(orders, unit),
                   orders->settings->gate_queues != 0 ? orders->field : NULL,
                   crowd_stepper(count, radius),
                   from,
                   count,
                   orders->settings->detour_after * units_speed(orders->units, unit),
                   FAR_AWAY,
                   orders_first_mouth(orders, orders->units->layer.at[unit])};
}

// Asks the planner for something for the unit's present order.
void orders_request(Orders *orders, uint32_t unit, Need need);
void orders_request_for(Orders *orders, uint32_t row, uint32_t unit, Need need);

// Has those that are `waiting` ask for a place where one has come free. They do not stir unless they get one.
void orders_offer_vacancies(Orders *orders);

// For a member that was given no place.
void orders_ask_again(Orders *orders, uint32_t unit);

// For a unit whose place has become impossible. One that has no order stays where it is.
void orders_place_again(Orders *orders, uint32_t unit);

// Puts a unit on its way to a new destination.
void orders_start_leg(Orders *orders, uint32_t unit, const Leg *leg);

// `tolerance` is what the place was spaced for: the unit's own, or more.
void orders_claim(Orders *orders, uint32_t unit, Vec place, float tolerance);
void orders_unclaim(Orders *orders, uint32_t unit);

// Latches arrivals, and closes the orders that nobody follows.
void orders_review(Orders *orders);
void orders_forget_closed(Orders *orders);
muster_order_info orders_describe(const Orders *orders, uint32_t row);

// The field for routes to keep off its parked crowds, or NULL if they are not to.
static inline Field *orders_parked_field(const Orders *orders) {
    return orders->settings->stream_rules != 0 ? orders->field : NULL;
}

#endif
