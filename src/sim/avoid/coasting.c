// Grants a stretch of coasting to a unit that is getting on calmly, as far as its way is clear.
#include "sim/avoid/coasting.h"
#include "sim/avoid/heading.h"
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
static uint32_t ticks_of_calm(const Units *units, const Surroundings *around, const Move *move) {
    uint32_t unit = around->self->unit,
             ticks = (uint8_t)(units->update_rate.at[unit].steers_at - units->now.tick - 1);
    float speed = length(move->courtesy.avoidance);
    bool turns =
        move->turns || (units_is_vehicle(units, unit) && speed > NUDGE_SHARE * units->top_speed.at[unit] &&
                        dot(move->courtesy.avoidance, units->heading.at[unit]) < DRIVING_COSINE * speed);
    if (ticks > LONGEST_STRIDE || units->journey.at[unit].hosted || turns ||
        move->courtesy.wakes[0] != NONE || around->safe_step < FAR_AWAY ||
        speed * TICK_SECONDS > update_rate_longest_step(units, unit) || !is_zero(move->dash))
        return 0;
    float most = move->courtesy.pusher ? PUSHED_TICKS
                 : units_ticks_stuck(units, unit) > STUCK_TICKS ||
                         distance(move->courtesy.avoidance, units->regulated.at[unit]) >
                             EVADING_SHARE * units->top_speed.at[unit]
                     ? TROUBLED_TICKS
                     : LONGEST_STRIDE;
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

void coasting_grant(const Orders *orders, const Surroundings *around, const Move *move) {
    const Units *units = orders->units;
    uint32_t unit = around->self->unit,
             ticks = units->now.longest_stride == 1 ? 0 : ticks_of_calm(units, around, move);
    Vec step = scale(move->courtesy.avoidance, TICK_SECONDS);
    bool roomy = ticks && is_roomy(orders, unit, move->to, length(step) * (float)ticks);
    units->may_swerve.at[unit] = roomy;
    while (ticks && !roomy && !is_clear(orders, unit, move->to, scale(step, (float)ticks))) ticks /= 3;
    units->update_rate.at[unit].moved_at = (uint8_t)units->now.tick;
    units->update_rate.at[unit].coasts_until = (uint8_t)(units->now.tick + 1 + ticks);
    if (!ticks) return;
    units->clearance.at[unit] = greater(units->clearance.at[unit] - length(step) * (float)ticks,
                                        lesser(units->clearance.at[unit], COASTING_SKIN));
    // It turns now as far as it would have on the way.
    for (uint32_t turn = 0; turn < ticks && turn < TROUBLED_TICKS && !units_is_vehicle(units, unit) &&
                            dot(move->courtesy.avoidance, units->heading.at[unit]) <
                                FACING_COSINE * length(move->courtesy.avoidance);
         turn++)
        heading_follow(units, unit, move->courtesy.avoidance);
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
        const CrowdGrid *grid = &crowd->grids[crowd_slot_of(units, sleeper)];
        float farthest = 0;
        for (int tier = 0; tier < CROWD_TIERS; tier++)
            farthest = greater(farthest, LONGEST_REACHES * grid->tiers[tier].reach);
        crowd_scan(crowd, grid, warning.at, warning.radius + farthest, warn_run, &warning);
    }
    units->newly_resting.count = 0;
}
