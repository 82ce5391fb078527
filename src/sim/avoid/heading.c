// Eases the heading toward the velocity.
#include "sim/avoid/heading.h"
#include "sim/base/angle.h"

#define ALIGNED 0.005f // sine
#define TURN_ROUNDING 0.999f

void heading_follow(const Units *units, uint32_t unit, Vec velocity) {
    Vec *heading = &units->heading.at[unit];
    if (length_squared(velocity) < squared(HEADING_LEAST_SPEED * units->top_speed.at[unit])) return;
    if (dot(velocity, *heading) > 0 && fabsf(cross(velocity, *heading)) < ALIGNED * dot(velocity, *heading))
        return;
    Vec ahead = normalized(velocity);
    if (dot(ahead, *heading) < 0)
        ahead = scale(right_of(*heading), cross(*heading, ahead) < 0 ? -2.0f : 2.0f);
    *heading = normalized(mix(*heading, ahead, HEADING_SHARE));
}

Vec heading_turn_of(float turn_rate) {
    return angle_to_direction(lesser(turn_rate * TICK_SECONDS * TURN_ROUNDING, 180));
}

bool heading_turn(Units *units, uint32_t unit, Vec way) {
    static const Vec on_foot = {0.9659258f, 0.258819f};
    Vec *heading = &units->heading.at[unit],
        turn = units_is_vehicle(units, unit) ? units_type(units, unit)->turn : on_foot;
    float sine = cross(*heading, way), cosine = dot(*heading, way);
    // Near zero, only the sine tells small angles apart.
    if (turn.x > 0.5f ? cosine > 0 && fabsf(sine) <= turn.y : cosine >= turn.x) {
        *heading = way;
        return false;
    }
    *heading = normalized(rotated(*heading, vec(turn.x, sine < 0 ? -turn.y : turn.y)));
    return true;
}

Vec heading_allow(const Units *units, uint32_t unit, Vec before, Vec velocity) {
    float least = TRAVEL_COSINE * length(velocity);
    if (dot(velocity, before) >= least && dot(velocity, units->heading.at[unit]) >= least) return velocity;
    return at_most(velocity, NUDGE_SHARE * units->top_speed.at[unit]);
}
