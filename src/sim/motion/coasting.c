// Grants a stretch of coasting to a unit that is getting on calmly, as far as its way is clear.
#include "sim/motion/coasting.h"
#include "sim/motion/heading.h"
#include "sim/units/tempo.h"

#define CLEARANCE 0.1f
#define LEAST_CHANGE 0.01f // units a second
#define TURNING_COSINE 0.9f
#define DRIVING_COSINE 0.9999f
#define LONGEST_REACHES 2.0f // of its way

enum { HINDERED_TICKS = 6, TROUBLED_TICKS = 40, MOST_WALLS = 8 };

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
    Way way = {units, from, add(from, stretch), units->radius.at[unit] + CLEARANCE};
    Vec middle = mix(way.from, way.to, 0.5f);
    if (units->awake.count < units->slots.counts.living &&
        disc_grid_find(&units->sleepers, middle, way.radius + size / 2, is_in_the_way, &way) != NONE)
        return false;
    if (units->leeway.at[unit] > size + CLEARANCE) return true;
    Edge edges[MOST_WALLS];
    uint32_t count = walls_gather(&orders->nav->walls, middle, way.radius + size / 2, edges, MOST_WALLS);
    for (uint32_t i = 0; i < count && count <= MOST_WALLS; i++)
        if (edge_distance(&edges[i], way.to) < way.radius ||
            edge_blocks(&edges[i], way.from, way.to, way.radius))
            return false;
    return count <= MOST_WALLS;
}

// The most ticks that it could do without thought.
static uint32_t ticks_of_calm(const Units *units, const Surroundings *around, const Courtesy *courtesy,
                              const Proposal *proposal, Vec velocity) {
    uint32_t unit = proposal->unit;
    const Progress *progress = &units->progress.at[unit];
    Vec way = normalized(courtesy->intent), taken = sub(proposal->to, around->self->at);
    float speed = length(courtesy->intent), facing = dot(way, units->heading.at[unit]);
    bool troubled = units->now.tick > progress->served_tick + TROUBLED_TICKS || courtesy->pusher ||
                    courtesy->wakes[0] != NONE || proposal->turns;
    bool clipped = distance_squared(taken, scale(velocity, TICK_SECONDS)) > squared(BODY_SKIN);
    bool speeds_up = length(velocity) < speed - LEAST_CHANGE;
    bool turns =
        speed > NUDGE_SHARE * units->top_speed.at[unit] &&
        (units_is_vehicle(units, unit) ? facing < DRIVING_COSINE : facing < TURNING_COSINE && !speeds_up);
    if (troubled || clipped || turns || around->safe_step < FAR_AWAY ||
        dot(velocity, way) < TURNING_COSINE * length(velocity))
        return 0;
    uint32_t ticks = (uint8_t)(units->tempo.at[unit].steers_at - units->now.tick - 1);
    if (ticks > LONGEST_STRIDE) return 0;
    ticks = (uint32_t)lesser((float)ticks, LONGEST_REACHES * units->tempo.at[unit].reach /
                                               greater(speed * TICK_SECONDS, LEAST_CHANGE));
    return courtesy->hindrance && ticks > HINDERED_TICKS ? HINDERED_TICKS : ticks;
}

void coasting_grant(const Orders *orders, const Surroundings *around, const Courtesy *courtesy,
                    const Proposal *proposal, Vec velocity) {
    const Units *units = orders->units;
    uint32_t unit = proposal->unit, ticks = units->now.longest_stride == 1
                                                ? 0
                                                : ticks_of_calm(units, around, courtesy, proposal, velocity);
    Vec step = scale(courtesy->intent, TICK_SECONDS);
    while (ticks && !is_clear(orders, unit, proposal->to, scale(step, (float)ticks))) ticks /= 3;
    units->tempo.at[unit].moved_at = (uint8_t)units->now.tick;
    units->tempo.at[unit].coasts_until = (uint8_t)(units->now.tick + 1 + ticks);
    if (!ticks) return;
    units->leeway.at[unit] = greater(units->leeway.at[unit] - length(step) * (float)ticks,
                                     lesser(units->leeway.at[unit], CLEARANCE));
    if (distance_squared(velocity, courtesy->intent) > squared(LEAST_CHANGE)) return;
    units->velocity.at[unit] = courtesy->intent; // exactly, so that the kernel has nothing to ease
    if (!units_is_vehicle(units, unit) && length(velocity) > NUDGE_SHARE * units->top_speed.at[unit])
        units->heading.at[unit] = normalized(velocity);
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
    float farthest = 0;
    for (int layer = 0; layer < CROWD_LAYERS; layer++)
        farthest = greater(farthest, LONGEST_REACHES * crowd->layers[layer].reach);
    for (uint32_t i = 0; too_many && i < units->awake.count; i++)
        units_stop_coasting(units, units->awake.at[i]);
    for (uint32_t i = 0; !too_many && units->now.longest_stride > 1 && i < units->newly_resting.count; i++) {
        uint32_t sleeper = units->newly_resting.at[i];
        Warning warning = {crowd, units, units->position.at[sleeper], units->radius.at[sleeper]};
        crowd_scan(crowd, warning.at, warning.radius + farthest, warn_run, &warning);
    }
    units->newly_resting.count = 0;
}
