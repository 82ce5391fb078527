// Carries out what the streams have decided, and turns units for the walls beside them. Each rule goes
// through a whole batch before the next, so that one unit's roots and quotients overlap with those of the
// others.
#include "sim/base/wide_scalars.h"
#include "sim/route/flow_around.h"
#include "sim/steer/steering.h"
#include "sim/units/update_rate.h"

_Static_assert((int)STEERING_BATCH <= (int)MOST_FILES, "a batch flows around obstacles at once");

static void stop_at_line(const Dodge *dodge, const Units *units, uint32_t unit) {
    float spare = dot(sub(units->position.at[unit], dodge->stop), dodge->before);
    Vec *velocity = &units->regulated.at[unit];
    if (spare <= -PITCH_RADII * units->radius.at[unit] || BRAKING * spare >= length(*velocity)) return;
    *velocity = at_most(*velocity, greater(BRAKING * spare, 0));
    units->wait.at[unit].unit = dodge->stops_for;
    units->wait.at[unit].reason = MUSTER_REASON_CROSSING;
}

static bool has_room_to_veer(const Orders *orders, uint32_t unit, float veer) {
    const Units *units = orders->units;
    float radius = units->radius.at[unit];
    if (units->clearance.at[unit] > NEAR_RADII * radius) return true;
    Vec velocity = units->regulated.at[unit],
        way = normalized(add_scaled(velocity, right_of(velocity), veer));
    return walls_fit(orders_walls(orders, unit),
                     add_scaled(units->position.at[unit], way, NEAR_RADII * radius), radius);
}

// Slows it, and returns its veer.
static float take_part_in(const Dodge *dodge, const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    float veer = dodge->veer != 0 && has_room_to_veer(orders, unit, dodge->veer) ? dodge->veer : 0;
    units->regulated.at[unit] = scale(units->regulated.at[unit], dodge->pace);
    if (dodge->pace < SLOW_SHARE) units->wait.at[unit].reason = MUSTER_REASON_CROSSING;
    return veer;
}

static void pass_streams(const Steering *steering, const Orders *orders, const Passers *passers,
                         float *veers) {
    const Units *units = orders->units;
    uint32_t banded[STEERING_BATCH], count = 0;
    const Bands *their_bands[STEERING_BATCH];
    const Dodge *dodges[STEERING_BATCH];
    // In a loop of their own, the misses of the cache overlap.
    for (uint32_t i = 0; i < passers->count; i++)
        dodges[i] = passing_dodge_of(steering, orders->field, passers->unit[i]);
    for (uint32_t i = 0; i < passers->count; i++) {
        uint32_t unit = passers->unit[i];
        if (units->journey.at[unit].formation_status) continue;
        const Dodge *dodge = dodges[i];
        if (dodge && dodge->stops_for != NONE) stop_at_line(dodge, units, unit);
        if (units->wait.at[unit].minds_gate) continue;
        const Bands *bands = bands_at(steering, units_body_layer(units, unit), units->position.at[unit],
                                      units->regulated.at[unit]);
        if (bands && passers->left[i] > bands->period / 2 && units_ticks_stuck(units, unit) < STUCK_TICKS) {
            their_bands[count] = bands;
            banded[count++] = unit;
        } else if (dodge && dodge->away < passers->left[i] - NEAR_RADII * units->radius.at[unit]) {
            veers[i] = take_part_in(dodge, orders, unit);
        }
        if (dodge && dodge->overtakes.half_size.x > 0)
            veers[i] += overtaking_veer(&dodge->overtakes, orders, unit);
    }
    if (count) bands_apply(steering, units, banded, their_bands, count);
}

static void keep_right(const Steering *steering, const Orders *orders, uint32_t unit) {
    float veer = (steering->veers.at[unit] + two_way_veer(orders, unit)) / 2;
    steering->veers.at[unit] = veer < SLIGHT_SHARE / 2 ? 0 : veer;
}

// Those who follow each other in the list, and meet the same obstacles in the same way, are asked for
// together.
static void flow_around_obstacles(const Steering *steering, const Orders *orders, const Passers *passers,
                                  const uint8_t *listed, uint32_t count) {
    const Units *units = orders->units;
    Files files;
    for (uint32_t first = 0; first < count; first += files.count) {
        uint32_t leader = passers->unit[listed[first]];
        const Walls *walls = orders_walls(orders, leader);
        Stepper stepper =
            ribbon_stepper(ribbons_of(&orders->ribbons, &units->path.at[leader]), units->radius.at[leader]);
        for (files.count = 0; first + files.count < count; files.count++) {
            uint32_t i = listed[first + files.count], unit = passers->unit[i];
            if (units->type.at[unit].serial != units->type.at[leader].serial ||
                units->radius.at[unit] != stepper.body ||
                ribbons_of(&orders->ribbons, &units->path.at[unit])->largest_obstacle != stepper.largest)
                break;
            files.at[files.count] = units->position.at[unit];
            files.way[files.count] = units->preferred.at[unit];
            files.ahead[files.count] = passers->left[i];
        }
        flow_around_slopes(walls, stepper, &files);
        for (uint32_t i = 0; i < files.count; i++)
            steering->veers.at[passers->unit[listed[first + i]]] =
                files.slope[i] * lesser(files.ahead[i] / (LOOK_RADII * stepper.body) + 0.5f, 1);
    }
}

// A crowd flows around the small ones, and a lone walker keeps right between them.
static void mind_walls(const Steering *steering, const Orders *orders, const Passers *passers) {
    const Units *units = orders->units;
    uint8_t flowing[STEERING_BATCH] = {0}, lone[STEERING_BATCH] = {0};
    uint32_t flowing_count = 0, lone_count = 0;
    for (uint32_t i = 0; i < passers->count; i++) {
        uint32_t unit = passers->unit[i];
        const PathCursor *path = &units->path.at[unit];
        const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
        uint8_t last = units->update_rate.at[unit].steered_at;
        if (ribbon && ribbon->largest_obstacle > 0 && !path->in_ranks) {
            flowing[flowing_count] = (uint8_t)i;
            flowing_count += update_rate_chore_is_due(units, last, unit, 2 * QUICK_TICKS);
        } else if (!ribbon && !units->journey.at[unit].formation_status &&
                   orders->settings->stream_rules != 0) {
            lone[lone_count] = (uint8_t)i;
            lone_count += update_rate_chore_is_due(units, last, unit, QUICK_TICKS);
        } else {
            steering->veers.at[unit] = 0;
        }
    }
    flow_around_obstacles(steering, orders, passers, flowing, flowing_count);
    for (uint32_t i = 0; i < lone_count; i++) keep_right(steering, orders, passers->unit[lone[i]]);
}

static void turn(const Steering *steering, const Units *units, const Passers *passers, const float *veers) {
    for (uint32_t first = 0; first < passers->count; first += WIDE_LANES) {
        uint32_t four[WIDE_LANES];
        wide_indices(first, passers->count, four);
        Wide veer = wide_floats_at(veers, four);
        FOR_EACH_LANE (lane) four[lane] = passers->unit[four[lane]];
        veer += wide_floats_at(steering->veers.at, four);
        if (!wide_bits(veer != 0)) continue;
        WideVec straight = wide_vecs_at(units->regulated.at, four);
        WideVec turned = wide_scale(wide_add_scaled(straight, wide_right_of(straight), veer),
                                    1 / wide_sqrt(1 + veer * veer));
        turned = wide_pick_vec(veer != 0, turned, straight);
        FOR_EACH_LANE (lane) units->regulated.at[four[lane]] = vec(turned.x[lane], turned.y[lane]);
    }
}

void veering_apply(const Steering *steering, const Orders *orders, const Passers *passers) {
    float veers[STEERING_BATCH] = {0}; // sideways over forward, for the streams
    if (steering->dodges.count || steering->bands.count) pass_streams(steering, orders, passers, veers);
    mind_walls(steering, orders, passers);
    turn(steering, orders->units, passers, veers);
}
