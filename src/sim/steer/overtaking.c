// A stream that is catching up with a slower one parts, and passes it on the flanks. Each unit takes its
// nearer flank, so this needs no more room than a file on either side.
#include "sim/steer/steering.h"

void overtaking_plan(const Stream *own, const Stream *slower, Dodge *dodge) {
    Vec way = normalized(slower->velocity), offset = sub(slower->at, own->at);
    Vec half_size = vec(stream_reach(slower, way), stream_reach(slower, right_of(way)));
    float depth = half_size.x + stream_reach(own, way), along = dot(offset, way);
    Overtaking *known = &dodge->overtakes;
    if (along < -depth || along > depth + half_size.y + LOOK_RADII * stream_radius(own) ||
        fabsf(cross(way, offset)) > half_size.y + stream_reach(own, right_of(way)) ||
        (known->half_size.x > 0 && distance(known->at, own->at) < length(offset)))
        return;
    *known = (Overtaking){slower->at, slower->velocity, half_size};
}

float overtaking_veer(const Overtaking *slower, const Orders *orders, uint32_t unit) {
    if (slower->half_size.x == 0) return 0;
    const Units *units = orders->units;
    Vec at = units->position.at[unit], way = normalized(slower->velocity), offset = sub(at, slower->at);
    float radius = units->radius.at[unit], speed = units->top_speed.at[unit], aside = cross(way, offset),
          to_front = slower->half_size.x - dot(offset, way), gaining = 1 - length(slower->velocity) / speed;
    float clear = slower->half_size.y + radius;
    // It has to be past with some of its way to spare.
    if (gaining <= 0 || to_front < 0 || fabsf(aside) > clear ||
        to_front > gaining * (units_route_left(units, unit) - clear))
        return 0;
    float run = greater(to_front - 2 * slower->half_size.x - radius, radius) / gaining;
    for (int farther = 0; farther < 2; farther++) {
        float side = (aside < 0) != farther ? -1.0f : 1.0f, shift = clear - side * aside;
        Vec flank = add_scaled(at, right_of(way), side * greater(shift - PITCH_RADII * radius, 0));
        if (units->clearance.at[unit] > shift ||
            walls_passable(orders_walls(orders, unit), at, flank, radius))
            return side * lesser(2 * shift / run, STEEPEST_LEAVING);
    }
    return 0;
}
