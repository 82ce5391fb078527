// Turns at a limited rate, and keeps a vehicle to its cone.
#include "sim/avoid/heading.h"
#include "sim/base/angle.h"

#define TURN_ROUNDING 0.999f

void heading_follow(const Units *units, uint32_t unit, Vec velocity) {
    Vec *heading = &units->heading.at[unit];
    WideVec turned =
        headings_follow(wide_test_of(1), (WideVec){{heading->x}, {heading->y}},
                        (WideVec){{velocity.x}, {velocity.y}}, wide_of(units->top_speed.at[unit]));
    *heading = vec(turned.x[0], turned.y[0]);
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
