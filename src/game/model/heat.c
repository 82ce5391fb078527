// Adds each delayed body to a grid that slowly cools.
#include "game/model/heat.h"

#include <stdlib.h>

#define LEAST_CELL 24.0F
#define SAMPLE_TICKS 6
#define COOLING_TICKS 60
#define KEPT_AFTER_COOLING 0.966F // halves in 20 seconds
#define COLD_SECONDS 0.01F
#define FREE_FLOW_SHARE 0.85F // of the wanted speed; a marching crowd keeps this much
#define LEAST_WANTED_SPEED 5.0F

bool heat_create(heat *map, vec map_size) {
    map->cell = greater(LEAST_CELL, greater(map_size.x, map_size.y) / HEAT_MOST_CELLS);
    map->columns = (int)(map_size.x / map->cell) + 2;
    map->rows = (int)(map_size.y / map->cell) + 2;
    map->lost_seconds = calloc((size_t)map->columns * (size_t)map->rows, sizeof(float));
    return map->lost_seconds != NULL;
}

void heat_free(heat *map) {
    free(map->lost_seconds);
    *map = (heat){0};
}

// From 0 in free flow to 1 at a standstill.
static float heat_delay(vec wanted, vec actual, muster_state state) {
    if (!muster_state_is_active(state)) return 0;
    float wanted_squared = vec_dot(wanted, wanted);
    if (wanted_squared < LEAST_WANTED_SPEED * LEAST_WANTED_SPEED) return state == MUSTER_QUEUED ? 1.0F : 0.0F;
    return saturate(1 - vec_dot(actual, wanted) / wanted_squared / FREE_FLOW_SHARE);
}

static void deposit(heat *map, vec place, float seconds) {
    int column = clamp_int((int)(place.x / map->cell), 0, map->columns - 2);
    int row = clamp_int((int)(place.y / map->cell), 0, map->rows - 2);
    float across = saturate(place.x / map->cell - (float)column);
    float down = saturate(place.y / map->cell - (float)row);
    float *upper = &map->lost_seconds[row * map->columns + column];
    float *lower = upper + map->columns;
    upper[0] += seconds * (1 - across) * (1 - down);
    upper[1] += seconds * across * (1 - down);
    lower[0] += seconds * (1 - across) * down;
    lower[1] += seconds * across * down;
}

void heat_observe(heat *map, const muster_bodies *bodies, uint32_t tick) {
    if (tick % COOLING_TICKS == 0)
        for (int i = 0; i < map->columns * map->rows; i++)
            map->lost_seconds[i] =
                map->lost_seconds[i] > COLD_SECONDS ? map->lost_seconds[i] * KEPT_AFTER_COOLING : 0;
    if (tick % SAMPLE_TICKS != 0) return;
    // Scaled to the least cell, so that a jam is as hot on a large map as on a small one.
    float seconds = (float)SAMPLE_TICKS / MUSTER_TICKS_PER_SECOND * LEAST_CELL / map->cell;
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!bodies->id[row].serial) continue;
        float delay = heat_delay(bodies->wanted[row], bodies->velocity[row], bodies->state[row]);
        if (delay > 0) deposit(map, bodies->position[row], delay * seconds);
    }
}

void heat_clear(heat *map) {
    for (int i = 0; i < map->columns * map->rows; i++) map->lost_seconds[i] = 0;
}
