// Handing a world's units to DetourCrowd, keeping them in step with it, and reading them back.
#include "bench/peer_state.h"

#include "platform/clock.h"
#include "play/step_timer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_ROWS = 64, SETTLED_TICKS = 20 * MUSTER_TICKS_PER_SECOND };

static const float LEAST_HEADING_SPEED = 1, LARGEST_FINE_SIDE = 8192;

// ---- The crowd ----------------------------------------------------------------------------------------

// One crowd has one mesh. It is baked for the smallest body, so that no door is shut to anyone.
static crowd_def crowd_for(const peer *other) {
    const muster_world *world = session_world(other->play);
    const map_data *map = &session_scenario(other->play)->map;
    uint32_t rows = muster_inspect_bodies(world).count;
    bool is_fine = other->style.is_rival && fmaxf(map->size.x, map->size.y) <= LARGEST_FINE_SIDE;
    crowd_def def = {.radius = muster_type_def_default().radius,
                     .capacity = other->def.capacity,
                     .tuning = other->style.tuning,
                     .cells = is_fine ? CROWD_FINE_CELLS : CROWD_DEMO_CELLS,
                     .links = map->links,
                     .link_count = map->link_count};
    if (map->area_count) def.tuning.shortcuts = 0; // they are blind to cost, and would lead off the road
    if (rows >= def.capacity)
        def.capacity = (uint32_t)fmin(fmax(2.0 * def.capacity, rows + SPARE_ROWS), CROWD_MAX_AGENTS);
    for (uint32_t i = 0; i < muster_inspect_size_count(world); i++) {
        float radius = muster_inspect_size_radius(world, i);
        def.radius = i ? fminf(def.radius, radius) : radius;
        def.largest_radius = fmaxf(def.largest_radius, radius);
    }
    def.largest_radius = fmaxf(def.largest_radius, def.radius);
    peer_ground_measure(&def, map->size);
    return def;
}

static void *widened(void *items, size_t count, size_t item_size, bool *fine) {
    void *wider = realloc(items, count * item_size);
    *fine &= wider != NULL;
    return wider ? wider : items;
}

static bool make_rows(peer *other, uint32_t count) {
    bool fine = true;
    other->units = widened(other->units, count, sizeof *other->units, &fine);
    other->changes = widened(other->changes, count, sizeof *other->changes, &fine);
    other->id = widened(other->id, count, sizeof *other->id, &fine);
    other->position = widened(other->position, count, sizeof *other->position, &fine);
    other->velocity = widened(other->velocity, count, sizeof *other->velocity, &fine);
    other->heading = widened(other->heading, count, sizeof *other->heading, &fine);
    other->goal = widened(other->goal, count, sizeof *other->goal, &fine);
    other->has_goal = widened(other->has_goal, count, sizeof *other->has_goal, &fine);
    other->state = widened(other->state, count, sizeof *other->state, &fine);
    return fine;
}

// Adds its agent. There is one for every row.
static void put_down(peer *other, uint32_t row) {
    peer_unit *unit = &other->units[row];
    unit->agent = crowd_add(other->agents, &unit->type, other->position[row], other->velocity[row]);
    unit->bound_for = other->position[row];
    peer_send(other, row);
}

static void put_at(peer *other, uint32_t row, muster_vec at) {
    crowd_remove(other->agents, other->units[row].agent);
    other->position[row] = at;
    put_down(other, row);
}

// A crowd's mesh and size are fixed, so a new radius or too many units take a new one.
static bool fit_crowd(peer *other) {
    crowd_def def = crowd_for(other);
    if (other->agents && def.capacity == other->def.capacity && def.radius == other->def.radius &&
        def.largest_radius == other->def.largest_radius)
        return true;
    crowd *agents = make_rows(other, def.capacity) ? crowd_create(&def) : NULL;
    peer_ground ground = {0};
    if (!agents || !peer_ground_bake(&ground, agents, &def, other->play)) {
        crowd_destroy(agents);
        peer_ground_free(&ground);
        return false;
    }
    crowd_destroy(other->agents);
    peer_ground_free(&other->ground);
    other->agents = agents;
    other->ground = ground;
    other->def = def;
    for (uint32_t row = 0; row < other->count; row++) {
        if (other->id[row].serial) put_down(other, row);
    }
    return true;
}

// Each agent finds its footing and its way again.
static bool follow_walls(peer *other) {
    if (other->ground.map_revision == muster_inspect_map_revision(session_world(other->play))) return true;
    if (!peer_ground_bake(&other->ground, other->agents, &other->def, other->play)) return false;
    for (uint32_t row = 0; row < other->count; row++) {
        if (other->id[row].serial) put_at(other, row, other->position[row]);
    }
    return true;
}

static void follow_units(peer *other) {
    const muster_world *world = session_world(other->play);
    muster_bodies bodies = muster_inspect_bodies(world);
    for (; other->count < bodies.count; other->count++) {
        other->id[other->count].serial = 0;
        other->units[other->count] = (peer_unit){.heir = other->count};
    }
    for (uint32_t row = 0; row < other->count; row++) {
        muster_unit_id id = row < bodies.count ? bodies.id[row] : (muster_unit_id){0};
        peer_unit *unit = &other->units[row];
        bool is_new = id.serial != other->id[row].serial;
        if (is_new && other->id[row].serial) crowd_remove(other->agents, unit->agent);
        if (is_new) *unit = (peer_unit){.heir = unit->heir, .revision = UINT32_MAX};
        other->id[row] = id;
        if (!id.serial || muster_type_read(world, bodies.type[row], &unit->type) != MUSTER_OK || !is_new)
            continue;
        other->position[row] = bodies.position[row];
        other->velocity[row] = bodies.velocity[row];
        other->heading[row] = bodies.heading[row];
        other->has_goal[row] = false;
        put_down(other, row);
    }
}

static bool follow_world(peer *other, problem *error) {
    if (muster_inspect_bodies(session_world(other->play)).count > CROWD_MAX_AGENTS)
        return FAIL(error, "DetourCrowd has a limit of %d units", CROWD_MAX_AGENTS);
    if (!fit_crowd(other) || !follow_walls(other)) return FAIL(error, "DetourCrowd: out of memory");
    follow_units(other);
    peer_follow_places(other);
    return !other->lacked_memory || FAIL(error, "DetourCrowd: out of memory");
}

peer *peer_create(const session *play, peer_style style, problem *error) {
    if (style.is_rival && !peer_can_play(session_scenario(play), error)) return NULL;
    peer *other = calloc(1, sizeof *other);
    if (!other) {
        problem_set(error, "out of memory");
        return NULL;
    }
    other->play = play;
    other->style = style;
    if (follow_world(other, error)) return other;
    peer_destroy(other);
    return NULL;
}

void peer_destroy(peer *other) {
    if (!other) return;
    if (other->speaker) session_listen(other->speaker, (session_listener){0});
    crowd_destroy(other->agents);
    peer_ground_free(&other->ground);
    void *rows[] = {other->units,   other->changes, other->id,       other->position, other->velocity,
                    other->heading, other->goal,    other->has_goal, other->state};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) free(rows[i]);
    free(other);
}

// ---- Shoves -------------------------------------------------------------------------------------------

static int by_serial(const void *a, const void *b) {
    uint32_t first = ((const muster_unit_id *)a)->serial, second = ((const muster_unit_id *)b)->serial;
    return (first > second) - (first < second);
}

static void shove(peer *other, uint32_t row, const muster_command *command) {
    peer_unit *unit = &other->units[row];
    if (command->verb == MUSTER_DO_FREEZE)
        unit->frozen_until = other->tick + (uint32_t)ceilf(command->seconds * MUSTER_TICKS_PER_SECOND);
    else if (command->verb == MUSTER_DO_TELEPORT)
        put_at(other, row, muster_inspect_bodies(session_world(other->play)).position[row]);
    else
        put_at(other, row, crowd_slide(other->agents, unit->agent, command->by));
}

static void hear(void *context, const muster_command *command) {
    peer *other = context;
    bool shoves = command->verb == MUSTER_DO_FREEZE || command->verb == MUSTER_DO_TELEPORT ||
                  command->verb == MUSTER_DO_KNOCKBACK;
    muster_unit_id *ids = shoves && command->unit_count ? malloc(command->unit_count * sizeof *ids) : NULL;
    if (!ids) return;
    memcpy(ids, command->units, command->unit_count * sizeof *ids);
    qsort(ids, command->unit_count, sizeof *ids, by_serial);
    problem ignored; // the next step meets it again
    bool is_level = follow_world(other, &ignored);
    for (uint32_t row = 0; is_level && row < other->count; row++) {
        if (other->id[row].serial &&
            bsearch(&other->id[row], ids, command->unit_count, sizeof *ids, by_serial))
            shove(other, row, command);
    }
    free(ids);
}

void peer_listen(peer *other, session *play) {
    other->speaker = play;
    session_listen(play, (session_listener){hear, other});
}

// ---- Time ---------------------------------------------------------------------------------------------

uint32_t peer_ticks_per_step(const peer *other) {
    return MUSTER_TICKS_PER_SECOND / (uint32_t)other->style.tuning.rate;
}

static bool is_pinned(const peer *other, uint32_t row) {
    return other->units[row].holds || other->tick <= other->units[row].frozen_until;
}

// Its velocity is the way that it really went, with every push.
static void move_on(peer *other, uint32_t row, uint32_t ticks_left) {
    peer_unit *unit = &other->units[row];
    muster_vec from = other->position[row], *at = &other->position[row], *velocity = &other->velocity[row];
    if (is_pinned(other, row)) {
        crowd_pin(other->agents, unit->agent, from);
        unit->bound_for = from;
    }
    float behind = (float)(ticks_left - 1) / (float)ticks_left;
    *at = (muster_vec){unit->bound_for.x + (from.x - unit->bound_for.x) * behind,
                       unit->bound_for.y + (from.y - unit->bound_for.y) * behind};
    *velocity =
        (muster_vec){(at->x - from.x) * MUSTER_TICKS_PER_SECOND, (at->y - from.y) * MUSTER_TICKS_PER_SECOND};
    float speed = hypotf(velocity->x, velocity->y);
    if (speed > LEAST_HEADING_SPEED)
        other->heading[row] = (muster_vec){velocity->x / speed, velocity->y / speed};
}

static void step_ahead(peer *other) {
    muster_bodies bodies = muster_inspect_bodies(session_world(other->play));
    for (uint32_t row = 0; row < other->count; row++) {
        const peer_unit *unit = &other->units[row];
        if (!other->id[row].serial) continue;
        float speed = unit->type.speed * unit->speed_factor /
                      peer_ground_cost(other->play, bodies.type[row], other->position[row]);
        crowd_set_pace(other->agents, unit->agent, is_pinned(other, row) ? 0 : speed,
                       unit->type.acceleration);
    }
    double began = clock_milliseconds(CLOCK_KIND_THREAD);
    crowd_step(other->agents);
    other->milliseconds = (clock_milliseconds(CLOCK_KIND_THREAD) - began) / peer_ticks_per_step(other);
    for (uint32_t row = 0; row < other->count; row++) {
        if (other->id[row].serial)
            other->units[row].bound_for = crowd_position(other->agents, other->units[row].agent);
    }
}

bool peer_shadow(peer *other, problem *error) {
    if (!follow_world(other, error)) return false;
    uint32_t period = peer_ticks_per_step(other), phase = other->tick++ % period;
    if (phase == 0) step_ahead(other);
    double patience = muster_setting_value(session_world(other->play), muster_setting_find("patience"));
    for (uint32_t row = 0; row < other->count; row++) {
        if (!other->id[row].serial) continue;
        if (other->tick <= other->units[row].frozen_until) other->busy_tick = other->tick;
        move_on(other, row, period - phase);
        if (phase == 0) peer_note_headway(other, row);
        peer_judge(other, row, (uint32_t)(patience * MUSTER_TICKS_PER_SECOND));
    }
    return true;
}

double peer_milliseconds(const peer *other) {
    return other->milliseconds;
}

bool peer_has_settled(const peer *other) {
    for (uint32_t row = 0; other->tick < other->busy_tick + SETTLED_TICKS && row < other->count; row++) {
        if (other->id[row].serial && other->has_goal[row] && other->state[row] != MUSTER_ARRIVED)
            return false;
    }
    return true;
}

void peer_step(peer *other) {
    if (other->tick++ % peer_ticks_per_step(other) != 0) return;
    crowd_step(other->agents);
    other->is_unread = true;
}

muster_bodies peer_bodies(peer *other) {
    for (uint32_t row = 0; other->is_unread && row < other->count; row++) {
        if (!other->id[row].serial) continue;
        other->position[row] = crowd_position(other->agents, other->units[row].agent);
        other->velocity[row] = crowd_velocity(other->agents, other->units[row].agent);
    }
    other->is_unread = false;
    muster_bodies bodies = muster_inspect_bodies(session_world(other->play));
    if (other->count < bodies.count) bodies.count = other->count;
    bodies.id = other->id;
    bodies.position = other->position;
    bodies.velocity = bodies.wanted = other->velocity;
    bodies.heading = other->heading;
    bodies.goal = other->goal;
    bodies.has_goal = other->has_goal;
    bodies.state = other->state;
    return bodies;
}
