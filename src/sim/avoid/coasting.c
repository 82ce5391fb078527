// Grants a stretch of coasting to a unit that is getting on calmly, as far as its way is clear.
#include "sim/avoid/coasting.h"
#include "sim/units/update_rate.h"

#define LEAST_SPEED 0.01f // to divide by

enum { MOST_WALLS = 8, MOST_SLEEPERS = 32 };

// The sleepers that a unit could touch on its longest stretch.
typedef struct Sleepers {
    uint32_t count, list[MOST_SLEEPERS + 1];
} Sleepers;

// On a short stretch they are all among its neighbours.
static void list_sleepers(Surroundings around, Vec from, float stretch, Sleepers *near) {
    const Units *units = around.batch->units;
    Mover self = surroundings_self(around);
    float range = self.radius + stretch + COASTING_SKIN;
    near->count = 0;
    if (units->awake.count == units->slots.counts.living) return;
    if (range + distance(self.at, from) >
        surroundings_sleeper_range(self.radius, units->update_rate.at[self.unit].reach)) {
        near->count = disc_grid_list(&units->sleepers, units_body_layer(units, self.unit), from, range,
                                     near->list, COUNT_OF(near->list));
        return;
    }
    for (uint32_t slot = 0; slot < surroundings_count(around) && near->count <= MOST_SLEEPERS; slot++) {
        Mover other = surroundings_other(around, slot);
        near->list[near->count] = other.unit;
        near->count += (uint32_t)((other.flags & MOVER_ASLEEP) != 0) &
                       (distance_squared(other.at, from) < squared(range + other.radius));
    }
}

static bool is_clear(const Orders *orders, uint32_t unit, const Sleepers *near, Vec from, Vec stretch) {
    const Units *units = orders->units;
    float size = length(stretch), radius = units->radius.at[unit] + COASTING_SKIN;
    if (size == 0) return true;
    if (near->count > MOST_SLEEPERS) return false;
    Vec to = add(from, stretch);
    for (const uint32_t *sleeper = near->list; sleeper < near->list + near->count; sleeper++)
        if (segment_distance_squared(units->position.at[*sleeper], from, to) <
            squared(radius + units->radius.at[*sleeper]))
            return false;
    if (units->clearance.at[unit] > size + COASTING_SKIN) return true;
    Edge edges[MOST_WALLS];
    uint32_t count =
        walls_gather(orders_walls(orders, unit), mix(from, to, 0.5f), radius + size / 2, edges, MOST_WALLS);
    for (uint32_t i = 0; i < count && count <= MOST_WALLS; i++)
        if (edge_distance(&edges[i], to) < radius || edge_blocks(&edges[i], from, to, radius)) return false;
    return count <= MOST_WALLS;
}

// The most ticks that it could do without an update.
static uint32_t ticks_of_calm(Surroundings around, const Move *move, float speed) {
    const Units *units = around.batch->units;
    uint32_t unit = surroundings_self(around).unit,
             ticks = (uint8_t)(units->update_rate.at[unit].steers_at - units->now.tick - 1);
    bool turns = move->turns ||
                 (units_is_vehicle(units, unit) && speed > NUDGE_SHARE * surroundings_top_speed(around) &&
                  dot(move->avoidance, units->heading.at[unit]) < DRIVING_COSINE * speed);
    if (ticks > RANKS_STRIDE || units->journey.at[unit].hosted || turns || move->wakes[0] != NONE ||
        around.batch->safe_step[around.lane] < FAR_AWAY ||
        speed * TICK_SECONDS > update_rate_longest_step(units, unit) || !is_zero(move->dash))
        return 0;
    bool is_troubled = units_ticks_stuck(units, unit) > STUCK_TICKS ||
                       distance_squared(move->avoidance, units->regulated.at[unit]) >
                           squared(EVADING_SHARE * surroundings_top_speed(around));
    float most = move->pusher != NONE ? PUSHED_TICKS : is_troubled ? TROUBLED_TICKS : RANKS_STRIDE;
    return (uint32_t)lesser(lesser((float)ticks, most), LONGEST_REACHES * units->update_rate.at[unit].reach /
                                                            greater(speed * TICK_SECONDS, LEAST_SPEED));
}

static bool is_far_from_walls(const Orders *orders, uint32_t unit, Vec at, float stretch) {
    const Units *units = orders->units;
    float radius = units->radius.at[unit], *clearance = &units->clearance.at[unit];
    if (*clearance > 0 && *clearance <= stretch + COASTING_SKIN)
        *clearance =
            walls_clearance(orders_walls(orders, unit), at, CLEARANCE_REACHES * stretch + radius) - radius;
    return *clearance > stretch + COASTING_SKIN;
}

uint32_t coasting_find_ticks(Surroundings around, const Move *move) {
    const Orders *orders = around.batch->orders;
    const Units *units = orders->units;
    float speed = length(move->avoidance), size = speed * TICK_SECONDS;
    uint32_t unit = surroundings_self(around).unit, ticks = ticks_of_calm(around, move, speed);
    if (!ticks) return 0;
    float stretch = size * (float)ticks;
    Sleepers near;
    list_sleepers(around, move->to, stretch, &near);
    bool roomy =
        is_far_from_walls(orders, unit, move->to, stretch) && !near.count && !units_is_vehicle(units, unit);
    units->may_swerve.at[unit] = roomy;
    while (ticks && !roomy &&
           !is_clear(orders, unit, &near, move->to, scale(move->avoidance, TICK_SECONDS * (float)ticks)))
        ticks /= 3;
    units->clearance.at[unit] = greater(units->clearance.at[unit] - size * (float)ticks,
                                        lesser(units->clearance.at[unit], COASTING_SKIN));
    return ticks;
}

typedef struct Warning {
    const Crowd *crowd;
    const Units *units;
    Vec at;
    float radius;
} Warning;

static inline void warn_run(void *context, uint32_t first, uint32_t end) {
    const Warning *warning = context;
    const Crowd *crowd = warning->crowd;
    for (uint32_t i = first; i < end; i++)
        if (distance_squared(warning->at, crowd_position(crowd, i)) <
            squared(warning->radius + (1 + LONGEST_REACHES) * crowd->reach.at[i]))
            units_stop_coasting(warning->units, warning->units->awake.at[i]);
}

void coasting_mind_sleepers(const Crowd *crowd, Units *units) {
    bool too_many = units->newly_resting.count == MOST_NEWLY_RESTING;
    for (uint32_t i = 0; too_many && i < units->awake.count; i++)
        units_stop_coasting(units, units->awake.at[i]);
    for (uint32_t i = 0; !too_many && units->now.longest_stride > 1 && i < units->newly_resting.count; i++) {
        uint32_t sleeper = units->newly_resting.at[i];
        Warning warning = {crowd, units, units->position.at[sleeper], units->radius.at[sleeper]};
        crowd_scan(crowd, &crowd->grids[crowd_slot_of(units, sleeper)], warning.at, warning.radius,
                   1 + LONGEST_REACHES, warn_run, &warning);
    }
    units->newly_resting.count = 0;
}
