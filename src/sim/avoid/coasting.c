// Grants a stretch of coasting to a unit that is getting on calmly, as far as its way is clear.
#include "sim/avoid/coasting.h"
#include "sim/units/update_rate.h"

#define LEAST_SPEED 0.01f // to divide by

enum { MOST_WALLS = 8 };

typedef struct Way {
    const Units *units;
    Vec from, to;
    float radius;
} Way;

static bool is_in_the_way(void *context, uint32_t sleeper) {
    const Way *way = context;
    return segment_distance_squared(way->units->position.at[sleeper], way->from, way->to) <
           squared(way->radius + way->units->radius.at[sleeper]);
}

static bool is_clear(const Orders *orders, uint32_t unit, Vec from, Vec stretch) {
    const Units *units = orders->units;
    float size = length(stretch);
    if (size == 0) return true;
    Way way = {units, from, add(from, stretch), units->radius.at[unit] + COASTING_SKIN};
    Vec middle = mix(way.from, way.to, 0.5f);
    if (units->awake.count < units->slots.counts.living &&
        units_find_sleeper(units, unit, middle, way.radius + size / 2, is_in_the_way, &way) != NONE)
        return false;
    if (units->clearance.at[unit] > size + COASTING_SKIN) return true;
    Edge edges[MOST_WALLS];
    uint32_t count =
        walls_gather(orders_walls(orders, unit), middle, way.radius + size / 2, edges, MOST_WALLS);
    for (uint32_t i = 0; i < count && count <= MOST_WALLS; i++)
        if (edge_distance(&edges[i], way.to) < way.radius ||
            edge_blocks(&edges[i], way.from, way.to, way.radius))
            return false;
    return count <= MOST_WALLS;
}

// The most ticks that it could do without an update.
static uint32_t ticks_of_calm(Surroundings around, const Move *move, float speed) {
    const Units *units = around.batch->units;
    Mover self = surroundings_self(around);
    uint32_t unit = self.unit, ticks = (uint8_t)(units->update_rate.at[unit].steers_at - units->now.tick - 1);
    bool turns = move->turns || (units_is_vehicle(units, unit) && speed > NUDGE_SHARE * self.top_speed &&
                                 dot(move->avoidance, units->heading.at[unit]) < DRIVING_COSINE * speed);
    if (ticks > LONGEST_STRIDE || units->journey.at[unit].hosted || turns || move->wakes[0] != NONE ||
        around.batch->safe_step[around.lane] < FAR_AWAY ||
        speed * TICK_SECONDS > update_rate_longest_step(units, unit) || !is_zero(move->dash))
        return 0;
    bool is_troubled = (units_ticks_stuck(units, unit) > STUCK_TICKS) |
                       (distance_squared(move->avoidance, units->regulated.at[unit]) >
                        squared(EVADING_SHARE * self.top_speed));
    float most = move->pusher != NONE ? PUSHED_TICKS : is_troubled ? TROUBLED_TICKS : LONGEST_STRIDE;
    return (uint32_t)lesser(lesser((float)ticks, most), LONGEST_REACHES * units->update_rate.at[unit].reach /
                                                            greater(speed * TICK_SECONDS, LEAST_SPEED));
}

static bool is_roomy(const Orders *orders, uint32_t unit, Vec at, float stretch) {
    const Units *units = orders->units;
    float radius = units->radius.at[unit], *clearance = &units->clearance.at[unit];
    if (*clearance > 0 && *clearance <= stretch + COASTING_SKIN)
        *clearance =
            walls_clearance(orders_walls(orders, unit), at, CLEARANCE_REACHES * stretch + radius) - radius;
    return *clearance > stretch + COASTING_SKIN && !units_is_vehicle(units, unit) &&
           (units->awake.count == units->slots.counts.living ||
            units_find_sleeper(units, unit, at, radius + stretch + COASTING_SKIN, NULL, NULL) == NONE);
}

uint32_t coasting_find_ticks(Surroundings around, const Move *move) {
    const Orders *orders = around.batch->orders;
    const Units *units = orders->units;
    float speed = length(move->avoidance), size = speed * TICK_SECONDS;
    uint32_t unit = surroundings_self(around).unit, ticks = ticks_of_calm(around, move, speed);
    if (!ticks) return 0;
    bool roomy = is_roomy(orders, unit, move->to, size * (float)ticks);
    units->may_swerve.at[unit] = roomy;
    while (ticks && !roomy &&
           !is_clear(orders, unit, move->to, scale(move->avoidance, TICK_SECONDS * (float)ticks)))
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
        if (distance_squared(warning->at, vec(crowd->x.at[i], crowd->y.at[i])) <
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
