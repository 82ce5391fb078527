// Eases the heading toward the velocity.
#include "sim/motion/heading.h"

#define ALIGNED 0.005f // sine
#define HEADING_SHARE 0.25f
#define HEADING_LEAST_SPEED 0.15f // of its top speed; a nudge does not turn a unit

void heading_follow(Units *units, uint32_t unit, Vec velocity) {
    Vec *heading = &units->heading.at[unit];
    if (length_squared(velocity) < squared(HEADING_LEAST_SPEED * units->top_speed.at[unit])) return;
    if (dot(velocity, *heading) > 0 && fabsf(cross(velocity, *heading)) < ALIGNED * dot(velocity, *heading))
        return;
    Vec ahead = normalized(velocity);
    if (dot(ahead, *heading) < 0)
        ahead = scale(right_of(*heading), cross(*heading, ahead) < 0 ? -2.0f : 2.0f);
    *heading = normalized(mix(*heading, ahead, HEADING_SHARE));
}
