// Gives a description's orders again, oldest first, which is also the order of every unit's queue.
#include "sim/base/keys.h"
#include "sim/save/rebuilding.h"

typedef ARRAY(muster_unit_id) UnitIds;

// The lists that a command borrows.
typedef struct Lists {
    UnitIds members, targets;
    muster_wall_id walls[MUSTER_MAX_STOPS];
} Lists;

static void list_units(Builder *builder, Span serials, bool only_living, UnitIds *ids) {
    ids->count = 0;
    for (uint32_t i = 0; i < serials.count; i++) {
        muster_unit_id id = {builder->from->numbers.at[serials.first + i]};
        if (!only_living || muster_unit_exists(builder->world, id))
            builder_has_memory(builder, array_push(&builder->world->memory, ids, id));
    }
}

// A command refuses a wall that is gone, so one that stands takes its turn until the order has been given.
// With none left, it goes for nothing, and so ends as it would have.
static void aim_at_walls(Builder *builder, const SavedOrder *saved, Lists *lists, muster_command *command) {
    if (!builder_require(builder,
                         saved->walls.count <= (saved->verb == MUSTER_DO_SHUTTLE ? MUSTER_MAX_STOPS : 1),
                         "it has too many walls"))
        return;
    for (uint32_t i = 0; i < saved->walls.count; i++) {
        lists->walls[i].serial = builder->from->numbers.at[saved->walls.first + i];
        if (muster_wall_exists(builder->world, lists->walls[i])) command->wall = lists->walls[i];
    }
    for (uint32_t i = 0; i < saved->walls.count; i++)
        if (!muster_wall_exists(builder->world, lists->walls[i])) lists->walls[i] = command->wall;
    command->walls = lists->walls;
    command->wall_count = saved->walls.count;
    if (command->wall.serial) return;
    command->verb = MUSTER_DO_APPROACH;
    command->target = MUSTER_TARGET_UNITS;
}

static muster_command command_of(Builder *builder, const SavedOrder *saved, Lists *lists) {
    list_units(builder, saved->members, false, &lists->members);
    list_units(builder, saved->targets, true, &lists->targets);
    muster_unit_id leader = {saved->leader};
    muster_command command = {.verb = (muster_verb)saved->verb,
                              .units = lists->members.at,
                              .unit_count = lists->members.count,
                              .to = saved->to,
                              .mode = (muster_mode)saved->mode,
                              .queue = true,
                              .seconds = saved->seconds,
                              .stance = saved->stance,
                              .with = {muster_unit_exists(builder->world, leader) ? leader.serial : 0},
                              .range = saved->range,
                              .line = POOLED(builder->from->points, saved->line),
                              .line_count = saved->line.count,
                              .match_speed = saved->match_speed,
                              .route_limit = saved->route_limit,
                              .targets = lists->targets.at,
                              .target_count = lists->targets.count,
                              .target = (muster_target)saved->target,
                              .team = saved->team,
                              .reach = saved->reach,
                              .within = saved->within,
                              .then = (muster_then)saved->then};
    if (saved->walls.count) aim_at_walls(builder, saved, lists, &command);
    return command;
}

static bool is_an_order(uint32_t verb) {
    return verb == MUSTER_DO_MOVE || verb == MUSTER_DO_PATROL || verb == MUSTER_DO_FOLLOW ||
           verb == MUSTER_DO_APPROACH || verb == MUSTER_DO_SHUTTLE;
}

static Vec on_map(const Builder *builder, Vec point) {
    return box_clamp(nav_bounds(&builder->world->nav), point); // which takes NaN too
}

static void give_again(Builder *builder, const SavedOrder *saved, Lists *lists) {
    Orders *orders = &builder->world->orders;
    builder->number = saved->id;
    builder_require(builder,
                    saved->id >= orders->slots.counts.last_serial && saved->id <= builder->from->last_order,
                    "its id is out of order");
    if (!builder_require(builder, is_an_order(saved->verb), "its verb is no order")) return;
    orders->slots.counts.last_serial = saved->id; // a slot's serial is one more than its order's
    muster_command command = command_of(builder, saved, lists);
    if (!builder_apply(builder, &command, NULL)) return;
    uint32_t row = orders_find(orders, saved->id);
    Order *order = &orders->list.at[row];
    if (saved->tick < order->tick) order->tick = saved->tick;
    for (uint32_t i = 0; order->quarry.kind == QUARRY_WALLS && i < saved->walls.count; i++)
        orders->quarries.at[order->quarry.listed.first + i] =
            key_of_whole(builder->from->numbers.at[saved->walls.first + i], 0);
    Formation *formation = formations_of_order(&builder->world->formations, row);
    if (!formation || !saved->has_home) return;
    formation->patrolled = true;
    formation->home = on_map(builder, saved->home);
}

// Where a move has ended, a new plan would only make its members change places.
static bool keeps_its_place(const Builder *builder, uint32_t unit) {
    const Orders *orders = &builder->world->orders;
    const Order *order = orders_of(orders, unit);
    const SavedUnit *saved = &builder->from->units.at[unit];
    return saved->has_arrived && order->verb == MUSTER_DO_MOVE && order->mode != MUSTER_MODE_FORMATION &&
           order->quarry.kind == QUARRY_NONE && orders->units->journey.at[unit].queued_order == NONE &&
           distance(saved->goal, saved->position) <= units_tolerance(orders->units, unit);
}

static void put_on_its_place(Builder *builder, uint32_t unit) {
    Orders *orders = &builder->world->orders;
    Journey *journey = &orders->units->journey.at[unit];
    Order *order = &orders->list.at[journey->order];
    Vec place = on_map(builder, builder->from->units.at[unit].goal);
    journey->revision++; // which voids its request for a place
    orders_start_leg(orders, unit, &(Leg){place, place, NONE, NONE, orders->nav->state.standing_revision});
    if (!journey->shares_goal) orders_claim(orders, unit, place, units_tolerance(orders->units, unit));
    units_set_state(orders->units, unit, MUSTER_ARRIVED, MUSTER_REASON_SETTLED);
    order->planned = ++order->assigned == order->members;
}

static void resume_journey(Builder *builder, uint32_t unit) {
    Units *units = &builder->world->units;
    const SavedUnit *saved = &builder->from->units.at[unit];
    const Order *order = orders_of(&builder->world->orders, unit);
    Journey *journey = &units->journey.at[unit];
    if (journey->order == NO_ORDER) return;
    if (order->verb == MUSTER_DO_PATROL) journey->other_end = on_map(builder, saved->goal);
    if (order->verb == MUSTER_DO_SHUTTLE && saved->stop < order->quarry.listed.count)
        units->chases.at[unit].stop = (uint16_t)saved->stop;
    if (keeps_its_place(builder, unit)) put_on_its_place(builder, unit);
    // The host has heard of its end, and so will hear that it is resumed.
    journey->is_open &= !saved->journey_has_ended;
}

void rebuild_orders(Builder *builder) {
    const Description *from = builder->from;
    Orders *orders = &builder->world->orders;
    Lists lists = {0};
    builder->part = "order";
    builder->number = from->last_order;
    builder_require(builder, from->last_order < NONE - 1, "its id is out of range");
    for (uint32_t i = 0; i < from->orders.count && builder->status == MUSTER_OK; i++)
        give_again(builder, &from->orders.at[i], &lists);
    array_free(orders->memory, &lists.members);
    array_free(orders->memory, &lists.targets);
    if (builder->status != MUSTER_OK) return;
    orders->slots.counts.last_serial = from->last_order + 1;
    for (uint32_t i = 0; i < from->orders.count; i++)
        orders->list.at[orders_find(orders, from->orders.at[i].id)].is_short = from->orders.at[i].is_short;
    for (uint32_t unit = 0; unit < from->units.count; unit++) resume_journey(builder, unit);
    orders_review(orders);
}
