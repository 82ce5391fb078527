// Checks what must hold on every tick: solid bodies, speed, true states, rest, and events that match.
#include "support/contact.h"

#define EXPECT(arena, condition, serial)                                                                     \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            fail_msg("run %u, tick %u, id %u: %s does not hold", (arena)->label,                             \
                     muster_tick((arena)->world), serial, #condition);                                       \
    } while (0)

static void allow_for_repairs(Arena *arena) {
    int setting = muster_setting_find("repath_cooldown");
    double longest = 0, own;
    for (uint32_t type = 0;
         !isnan(own = muster_type_setting_value(arena->world, (muster_type_id){type}, setting)); type++)
        longest = fmax(longest, own);
    arena->repaired_by = muster_tick(arena->world) + 2 + (uint32_t)lround(longest * SECOND);
}

// Only the bodies under it may be put elsewhere.
static void note_new_wall(Arena *arena, const muster_shape *wall, uint32_t kind) {
    if (wall->kind == MUSTER_SHAPE_POLYGON)
        add_polygon(&arena->terrain, wall->points, wall->point_count);
    else
        add_shape(&arena->terrain, *wall);
    arena->terrain.kinds[arena->terrain.count - 1] = kind;
    arena->terrain.added++;
    allow_for_repairs(arena);
    muster_bodies bodies = muster_inspect_bodies(arena->world);
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (bodies.id[row].serial >= MOST_SERIALS) continue; // such a crowd is stepped without these checks
        Watched *watched = &arena->watched[bodies.id[row].serial];
        if (!(watched->passed_kinds >> kind & 1) && wall_distance(wall, watched->at) < bodies.radius[row])
            watched->known = false;
    }
}

static void note_passes(Arena *arena, const muster_command *command, const muster_outcome *outcome) {
    for (uint32_t i = 0; command->verb == MUSTER_DO_DEFINE_TYPE && i < command->pass_count; i++)
        arena->passed_kinds[outcome->type.serial] |=
            command->passes[i] == MUSTER_EVERY_KIND ? UINT32_MAX : 1u << command->passes[i];
    for (uint32_t i = 0; command->verb == MUSTER_DO_SPAWN && i < command->block.count &&
                         outcome->first_unit.serial + i < MOST_SERIALS;
         i++)
        arena->watched[outcome->first_unit.serial + i].passed_kinds =
            arena->passed_kinds[command->block.type.serial];
}

static double clearance_of(const Arena *arena, uint32_t serial, muster_vec at) {
    return clearance_for(&arena->terrain, arena->watched[serial].passed_kinds, at);
}

void note_command(Arena *arena, const muster_command *command, const muster_outcome *outcome) {
    for (uint32_t i = 0;
         command->verb == MUSTER_DO_SPAWN && command->block.hosted && i < command->block.count; i++)
        arena->watched[outcome->first_unit.serial + i].hosted = true;
    if (command->verb == MUSTER_DO_ADD_WALL) note_new_wall(arena, &command->shape, command->wall_kind);
    note_passes(arena, command, outcome);
    if (command->verb == MUSTER_DO_REMOVE_WALL) arena->terrain.gone[command->wall.serial - 1] = true;
    uint32_t tick = muster_tick(arena->world);
    for (uint32_t i = 0; i < command->unit_count && command->units[i].serial < MOST_SERIALS; i++) {
        Watched *watched = &arena->watched[command->units[i].serial];
        if (command->verb == MUSTER_DO_TELEPORT || (command->verb == MUSTER_DO_REPORT && watched->hosted))
            watched->known = false;
        if (command->verb == MUSTER_DO_KNOCKBACK) watched->knocked_until = tick + SECOND / 2;
        if (command->verb == MUSTER_DO_FREEZE)
            watched->frozen_until = tick + (uint32_t)lroundf(command->seconds * SECOND);
    }
}

static bool is_solid(const Arena *arena, const muster_bodies *bodies, uint32_t row) {
    uint32_t serial = bodies->id[row].serial;
    return serial && bodies->state[row] != MUSTER_JUMPING && !arena->watched[serial].hosted;
}

static bool bodies_meet(const muster_bodies *bodies, uint32_t a, uint32_t b) {
    return bodies->layer[a] == bodies->layer[b] && !bodies->is_ghostly[a] && !bodies->is_ghostly[b];
}

static double type_setting_of(const Arena *arena, muster_type_id type, const char *key) {
    return muster_type_setting_value(arena->world, type, muster_setting_find(key));
}

static void check_solid(const Arena *arena, const muster_bodies *bodies, uint32_t row) {
    muster_vec at = bodies->position[row];
    uint32_t serial = bodies->id[row].serial;
    if (!is_solid(arena, bodies, row)) return;
    EXPECT(arena, clearance_of(arena, serial, at) >= bodies->radius[row] - ROUNDING, serial);
    for (uint32_t other = 0; other < bodies->count; other++) {
        float touching = bodies->radius[row] + bodies->radius[other];
        if (other == row || !bodies_meet(bodies, row, other) ||
            fabsf(at.x - bodies->position[other].x) > touching || !is_solid(arena, bodies, other))
            continue;
        EXPECT(arena, apart(at, bodies->position[other]) >= touching - ROUNDING, serial);
    }
}

// Only a spawn, a teleport, a report or a new wall puts a body somewhere between two steps.
void check_before_step(Arena *arena) {
    muster_bodies bodies = muster_inspect_bodies(arena->world);
    for (uint32_t row = 0; row < bodies.count; row++) {
        uint32_t serial = bodies.id[row].serial;
        if (!serial) continue;
        REQUIRE(serial < MOST_SERIALS);
        Watched *watched = &arena->watched[serial];
        if (watched->known)
            EXPECT(arena, apart(watched->at, bodies.position[row]) == 0, serial);
        else
            check_solid(arena, &bodies, row);
        watched->known = true;
        watched->at = bodies.position[row];
        watched->heading = bearing_of(bodies.heading[row]);
        watched->flew = bodies.state[row] == MUSTER_JUMPING;
        watched->rested = !muster_state_is_active(bodies.state[row]);
    }
}

static void follow_events(Arena *arena) {
    uint32_t count;
    const muster_event *events = muster_events(arena->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        const muster_event *event = &events[i];
        if (event->kind == MUSTER_EVENT_ORDER_CLOSED) {
            REQUIRE(event->order.serial < MOST_SERIALS);
            muster_order_info *order = &arena->closed[event->order.serial];
            EXPECT(arena, !order->closed, event->order.serial);
            EXPECT(arena, muster_order_read(arena->world, event->order, order) == MUSTER_OK && order->closed,
                   event->order.serial);
            continue;
        }
        if (event->kind != MUSTER_EVENT_STATE) continue;
        Watched *watched = &arena->watched[event->unit.serial];
        EXPECT(arena, event->from == watched->told && event->to != event->from, event->unit.serial);
        EXPECT(arena, muster_reason_text(event->reason), event->unit.serial);
        watched->told = event->to;
        watched->rested &= !muster_state_is_active(event->to);
    }
}

// A vehicle turns no faster than its rate, and travels where it faces, but for nudges and knockbacks.
static void check_vehicle(const Arena *arena, uint32_t serial, const muster_unit_info *unit) {
    const Watched *watched = &arena->watched[serial];
    muster_type_def type;
    REQUIRE(muster_type_read(arena->world, unit->type, &type) == MUSTER_OK);
    if (type.turn_rate == 0) return;
    EXPECT(arena, degrees_between(unit->heading, watched->heading) <= type.turn_rate / SECOND + 0.001,
           serial);
    muster_vec step = AT(unit->position.x - watched->at.x, unit->position.y - watched->at.y);
    if (watched->knocked_until < muster_tick(arena->world) && apart(step, AT(0, 0)) > type.speed / 5 / SECOND)
        EXPECT(arena, degrees_between(unit->heading, bearing_of(step)) <= 30, serial);
}

static void check_pace(const Arena *arena, uint32_t serial, const muster_unit_info *unit, double walked) {
    const Watched *watched = &arena->watched[serial];
    uint32_t began = muster_tick(arena->world) - 1;
    bool is_hosts = watched->hosted && !watched->flew && unit->state != MUSTER_JUMPING;
    if (watched->rested || watched->frozen_until > began || is_hosts) EXPECT(arena, walked == 0, serial);
    if (watched->knocked_until > began) return;
    muster_type_def type;
    REQUIRE(muster_type_read(arena->world, unit->type, &type) == MUSTER_OK);
    EXPECT(arena, walked <= type.speed * unit->speed_factor / SECOND + ROUNDING / 5, serial);
    if (watched->hosted) return; // it takes off at the speed that the host gave it
    EXPECT(arena, walked <= (watched->walking + type.acceleration / SECOND) / SECOND + ROUNDING / 5, serial);
}

static void check_state(const Arena *arena, uint32_t serial, const muster_unit_info *unit, double tolerance) {
    EXPECT(arena, unit->state == arena->watched[serial].told, serial);
    if (unit->state == MUSTER_ARRIVED)
        EXPECT(arena, unit->has_goal && apart(unit->position, unit->goal) <= tolerance + ROUNDING, serial);
    if (!muster_state_is_active(unit->state)) EXPECT(arena, apart(unit->velocity, AT(0, 0)) == 0, serial);
    if (unit->state == MUSTER_JUMPING)
        EXPECT(arena, arena->terrain.link_count > 0, serial);
    else if (unit->state != MUSTER_YIELDING)
        EXPECT(arena, !unit->order.serial == (unit->state == MUSTER_IDLE || unit->state == MUSTER_HOLDING),
               serial);
    if (unit->has_goal && muster_tick(arena->world) >= arena->repaired_by &&
        (muster_tick(arena->world) + serial) % 16 == 0)
        EXPECT(arena, clearance_of(arena, serial, unit->goal) >= unit->radius - ROUNDING, serial);
    EXPECT(arena, unit->heading >= 0 && unit->heading < 360 && isfinite(unit->route_left), serial);
}

// A ghost under way is ghostly. One at rest is so only while a body is on its ground.
static void check_ghost(const Arena *arena, const muster_bodies *bodies, uint32_t row,
                        const muster_unit_info *unit) {
    uint32_t serial = bodies->id[row].serial;
    muster_type_def type;
    REQUIRE(muster_type_read(arena->world, unit->type, &type) == MUSTER_OK);
    EXPECT(arena, unit->is_ghostly == bodies->is_ghostly[row] && type.layer == bodies->layer[row], serial);
    if (type.ghost && unit->state >= MUSTER_PLANNING && unit->state <= MUSTER_QUEUED)
        EXPECT(arena, unit->is_ghostly, serial);
    if (!unit->is_ghostly || unit->state == MUSTER_JUMPING ||
        (type.ghost && muster_state_is_active(unit->state)))
        return;
    bool is_covered = false;
    for (uint32_t other = 0; other < bodies->count; other++)
        is_covered |= bodies->id[other].serial && bodies->layer[other] == type.layer &&
                      !bodies->is_ghostly[other] &&
                      apart(unit->position, bodies->position[other]) < unit->radius + bodies->radius[other];
    EXPECT(arena, is_covered, serial);
}

// An order that says it has arrived is a formation that says so, and one that failed has nobody on the march.
static void check_formation(const Arena *arena, const muster_order_info *order) {
    muster_formation_info formation;
    uint32_t serial = order->id.serial;
    bool found = muster_formation_read(arena->world, order->id, &formation) == MUSTER_OK;
    EXPECT(arena, found == (order->mode == MUSTER_MODE_FORMATION), serial);
    if (!found) return;
    EXPECT(arena, isfinite(formation.anchor.x + formation.anchor.y + formation.heading + formation.speed),
           serial);
    EXPECT(arena, formation.route_left >= 0, serial);
    if (order->result == MUSTER_RESULT_ARRIVED && !order->closed)
        EXPECT(arena, formation.state == MUSTER_FORMATION_ARRIVED, serial);
    if (formation.state == MUSTER_FORMATION_FAILED || formation.state == MUSTER_FORMATION_VALIDATING)
        EXPECT(arena, !order->in_state[MUSTER_ARRIVED] && !order->in_state[MUSTER_MOVING], serial);
}

static void check_orders(const Arena *arena, const uint32_t *followers) {
    muster_order_id ids[MOST_SERIALS];
    uint32_t count = muster_order_list(arena->world, ids, MOST_SERIALS);
    for (uint32_t i = 0; i < count; i++) {
        muster_order_info order = order_of(arena, ids[i]);
        uint32_t counted = 0;
        for (int state = 0; state < MUSTER_STATE_COUNT; state++) counted += order.in_state[state];
        EXPECT(arena, counted == followers[ids[i].serial], ids[i].serial);
        EXPECT(arena, order.assigned <= order.members, ids[i].serial);
        check_formation(arena, &order);
    }
}

void check_after_step(Arena *arena) {
    follow_events(arena);
    muster_planner_info planner = muster_inspect_planner(arena->world);
    if (muster_tick(arena->world) <= arena->repaired_by &&
        (planner.waiting || planner.work_spent || planner.handouts))
        allow_for_repairs(arena);
    muster_bodies bodies = muster_inspect_bodies(arena->world);
    int tolerance = muster_setting_find("arrival_tolerance");
    uint32_t in_state[MUSTER_STATE_COUNT] = {0}, followers[MOST_SERIALS] = {0};
    for (uint32_t row = 0; row < bodies.count; row++) {
        uint32_t serial = bodies.id[row].serial;
        if (!serial) continue;
        muster_unit_info unit = unit_of(arena, (Squad){serial, 1}, 0);
        Watched *watched = &arena->watched[serial];
        double walked = apart(watched->at, unit.position);
        if (walked != 0 || watched->flew || watched->was_ghostly) check_solid(arena, &bodies, row);
        check_pace(arena, serial, &unit, walked);
        check_vehicle(arena, serial, &unit);
        check_contact(arena, serial, &unit);
        check_state(arena, serial, &unit, muster_type_setting_value(arena->world, unit.type, tolerance));
        check_ghost(arena, &bodies, row, &unit);
        watched->was_ghostly = unit.is_ghostly;
        watched->at = unit.position;
        watched->walking = walked * SECOND;
        in_state[unit.state]++;
        REQUIRE(unit.order.serial < MOST_SERIALS);
        followers[unit.order.serial]++;
    }
    for (muster_state state = 0; state < MUSTER_STATE_COUNT; state++)
        EXPECT(arena, muster_state_count(arena->world, state) == in_state[state], state);
    EXPECT(arena,
           muster_inspect_awake_count(arena->world) + in_state[MUSTER_JUMPING] == count_active(arena->world),
           0);
    check_orders(arena, followers);
}

// A unit with more orders to come only passes its goal, and claims the last.
static bool holds_a_place(const Arena *arena, muster_unit_id id) {
    muster_unit_info unit;
    muster_vec clicks[2];
    if (muster_unit_read(arena->world, id, &unit) != MUSTER_OK || !unit.has_goal) return false;
    muster_order_info order = order_of(arena, unit.order);
    return order.mode != MUSTER_MODE_SHARED && order.verb == MUSTER_DO_MOVE &&
           muster_inspect_waypoints(arena->world, id, clicks, 2) == 1;
}

void check_places_apart(const Arena *arena) {
    muster_bodies bodies = muster_inspect_bodies(arena->world);
    double margin = setting_of(arena, "margin"), reaches[MOST_SERIALS];
    uint32_t rows[MOST_SERIALS], count = 0;
    muster_vec places[MOST_SERIALS];
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (!holds_a_place(arena, bodies.id[row])) continue;
        places[count] = unit_of(arena, (Squad){bodies.id[row].serial, 1}, 0).goal;
        reaches[count] = bodies.radius[row] + type_setting_of(arena, bodies.type[row], "arrival_tolerance");
        for (uint32_t i = 0; i < count; i++)
            if (bodies.layer[row] == bodies.layer[rows[i]] &&
                apart(places[count], places[i]) < reaches[count] + reaches[i] + margin - 2 * ROUNDING)
                fail_msg("run %u, tick %u: the places of ids %u and %u are only %g apart", arena->label,
                         muster_tick(arena->world), bodies.id[row].serial, bodies.id[rows[i]].serial,
                         apart(places[count], places[i]));
        rows[count++] = row;
    }
}
