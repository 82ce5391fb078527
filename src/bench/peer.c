// Handing a world's units to DetourCrowd, and reading them back.
#include "bench/peer.h"

#include "bench/peer_ground.h"

#include <math.h>
#include <stdlib.h>

// An agent's number is its row in these arrays.
struct peer {
    crowd *agents;
    uint32_t count;
    muster_unit_id *id;
    muster_vec *position, *velocity;
    float *radius;
    uint8_t *state;
};

// One crowd has one mesh. It is baked for the smallest body, so that no door is shut to anyone.
static crowd_def crowd_for(const muster_world *world, muster_vec size, bool tuned) {
    crowd_def def = {
        .radius = muster_type_def_default().radius, .capacity = muster_unit_count(world) + 1, .tuned = tuned};
    for (uint32_t i = 0; i < muster_inspect_size_count(world); i++) {
        float radius = muster_inspect_size_radius(world, i);
        def.radius = i ? fminf(def.radius, radius) : radius;
        def.largest_radius = fmaxf(def.largest_radius, radius);
    }
    def.largest_radius = fmaxf(def.largest_radius, def.radius);
    peer_ground_measure(&def, size);
    return def;
}

static bool allocate_rows(peer *other, uint32_t count) {
    other->id = calloc(count, sizeof *other->id);
    other->position = calloc(count, sizeof *other->position);
    other->velocity = calloc(count, sizeof *other->velocity);
    other->radius = calloc(count, sizeof *other->radius);
    other->state = calloc(count, sizeof *other->state);
    return other->id && other->position && other->velocity && other->radius && other->state;
}

static bool enlist(peer *other, const muster_world *world) {
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0; row < bodies.count; row++) {
        muster_unit_info unit;
        muster_type_def type;
        if (muster_unit_read(world, bodies.id[row], &unit) != MUSTER_OK ||
            muster_type_read(world, unit.type, &type) != MUSTER_OK)
            continue;
        int agent = crowd_add(other->agents, &type, unit.position, unit.velocity);
        if (agent < 0) return false;
        other->count++;
        other->id[agent] = bodies.id[row];
        other->radius[agent] = type.radius;
        other->state[agent] = unit.has_goal ? MUSTER_MOVING : MUSTER_IDLE;
        if (unit.has_goal) crowd_send(other->agents, agent, unit.goal);
    }
    return true;
}

peer *peer_create(const session *play, bool tuned, problem *error) {
    const muster_world *world = session_world(play);
    if (muster_unit_count(world) > CROWD_MAX_AGENTS) {
        problem_set(error, "DetourCrowd has a limit of %d units", CROWD_MAX_AGENTS);
        return NULL;
    }
    muster_vec size = session_scenario(play)->map.size;
    crowd_def def = crowd_for(world, size, tuned);
    peer *other = calloc(1, sizeof *other);
    if (other) other->agents = crowd_create(&def);
    if (other && other->agents && allocate_rows(other, def.capacity) &&
        peer_ground_bake(other->agents, &def, world, size) && enlist(other, world))
        return other;
    peer_destroy(other);
    problem_set(error, "DetourCrowd: out of memory");
    return NULL;
}

void peer_destroy(peer *other) {
    if (!other) return;
    crowd_destroy(other->agents);
    free(other->id);
    free(other->position);
    free(other->velocity);
    free(other->radius);
    free(other->state);
    free(other);
}

void peer_step(peer *other) {
    crowd_step(other->agents);
}

muster_bodies peer_bodies(peer *other) {
    for (uint32_t row = 0; row < other->count; row++)
        crowd_read(other->agents, (int)row, &other->position[row], &other->velocity[row]);
    return (muster_bodies){.count = other->count,
                           .id = other->id,
                           .position = other->position,
                           .velocity = other->velocity,
                           .radius = other->radius,
                           .state = other->state};
}
