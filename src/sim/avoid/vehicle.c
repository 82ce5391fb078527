// Chooses a vehicle's speed by how far it has to turn, now and at the next corner.
#include "sim/avoid/vehicle.h"
#include "sim/avoid/heading.h"
#include "sim/base/angle.h"
#include "sim/orders/path.h"

static const Vec SLIP = {0.927f, 0.375f}; // the most by which it drives off its heading, by choice

// The share of its speed that suits a turn with this cosine.
static float share_for(float cosine) {
    return clamp((cosine - STANDSTILL_COSINE) / (SLIP.x - STANDSTILL_COSINE), 0, 1);
}

static bool shuffles(const Units *units, uint32_t unit) {
    return !units->journey.at[unit].formation_status &&
           units_route_left(units, unit) < SHUFFLE_RADII * units->radius.at[unit];
}

static float corner_speed(const Orders *orders, uint32_t unit, Vec way, float away) {
    const Units *units = orders->units;
    PathCursor path = units->path.at[unit];
    Vec goal = units->goal.at[unit], corner = path.aim;
    if (!is_zero(sub(corner, path_leg_end(&orders->routes, &path, goal))) ||
        !path_advance(&orders->routes, &path))
        return FAR_AWAY;
    Vec onward = direction(corner, path_leg_end(&orders->routes, &path, goal));
    if (is_zero(onward)) return FAR_AWAY;
    float top = units->top_speed.at[unit],
          through = top * greater(share_for(dot(way, onward)), LEAST_CORNER_SHARE);
    return sqrtf(squared(through) + 2 * top / BRAKING_SECONDS * away);
}

Vec vehicle_arc(const Orders *orders, uint32_t unit, Vec regulated) {
    const Units *units = orders->units;
    Vec heading = units->heading.at[unit], way = normalized(regulated);
    float away = distance(units->position.at[unit], units->path.at[unit].aim);
    float speed = lesser(length(regulated), corner_speed(orders, unit, way, away)),
          cosine = dot(heading, way), sine = cross(heading, way);
    float nudge = NUDGE_SHARE * units->top_speed.at[unit];
    if (cosine >= SLIP.x) return scale(way, speed);
    if (shuffles(units, unit) || (units->journey.at[unit].formation_status && speed <= nudge))
        return scale(way, lesser(speed, nudge));
    if (orders_is_shifting(orders, unit)) return vec(0, 0); // an arc would take it out of its file
    // Any faster, and the aim would lie inside its turning circle.
    float turning = units_type(units, unit)->def.turn_rate * RADIANS_PER_DEGREE;
    if (!units->journey.at[unit].formation_status)
        speed = lesser(speed, PURSUIT_SHARE * turning * away / (2 * greater(fabsf(sine), SLIP.y)));
    return scale(rotated(heading, vec(SLIP.x, copysignf(SLIP.y, sine))),
                 lesser(speed, share_for(cosine) * units->top_speed.at[unit]));
}

bool vehicle_turn(Units *units, uint32_t unit, Vec arc, Vec avoidance) {
    Vec own = units->regulated.at[unit], heading = units->heading.at[unit];
    float nudge = NUDGE_SHARE * units->top_speed.at[unit];
    bool evades = distance(arc, avoidance) > nudge / 2 && length(avoidance) > EVASION_SHARE * nudge;
    if (evades && dot(normalized(avoidance), heading) < SLIP.x) {
        heading_turn(units, unit, normalized(avoidance));
        return false;
    }
    if (is_zero(own)) own = units->preferred.at[unit];
    if (units->journey.at[unit].formation_status && length(own) <= nudge) own = units->slot_heading.at[unit];
    if (is_zero(own) || shuffles(units, unit)) return false;
    // To turn back now would only swing it to and fro, and pass for progress.
    bool is_far_off = dot(heading, normalized(own)) < SLIP.x;
    return !(evades && is_far_off) && heading_turn(units, unit, normalized(own)) && is_far_off;
}
