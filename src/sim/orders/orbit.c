// Aims along the tangent to a circle, and then along that circle. With one ring, the circle lies just outside
// it. With more there is no room outside for all, so each ring is a lane, and a unit swings out only for
// those who stand.
#include "sim/orders/orbit.h"

#define WAY_IN 0.8f // cosine: from this near its place's outward line, it passes between the neighbours
#define AHEAD_RADII 4.0f
#define AHEAD_SECONDS 0.35f
#define WIDEST_STRIDE 0.8f // cosine
#define WHOLE_TURN 6.283f

enum { MOST_SWINGS = 16, LOOKS = 3 };

typedef struct Orbiter {
    Vec middle, bearing, outward;
    float away, ahead;
} Orbiter;

static Vec aim_on(const Orbiter *orbiter, float orbit) {
    float cosine =
        lesser(orbit / orbiter->away, greater(1 - squared(orbiter->ahead / orbit) / 2, WIDEST_STRIDE));
    Vec turn = vec(cosine, copysignf(sqrtf(1 - squared(cosine)), cross(orbiter->bearing, orbiter->outward)));
    return add_scaled(orbiter->middle,
                      dot(orbiter->bearing, orbiter->outward) > cosine ? orbiter->outward
                                                                       : rotated(orbiter->bearing, turn),
                      orbit);
}

static bool meets_sleeper(const Units *units, uint32_t unit, Vec aim, float ahead) {
    Vec at = units->position.at[unit], stride = scale(at_most(sub(aim, at), 2 * ahead), 1.0f / LOOKS);
    for (int look = 1; look <= LOOKS; look++)
        if (units_find_sleeper(units, unit, add_scaled(at, stride, (float)look), units->radius.at[unit], NULL,
                               NULL) != NONE)
            return true;
    return false;
}

bool orbit_is_open(const Orders *orders, uint32_t unit, Vec aim) {
    const Units *units = orders->units;
    Vec middle = orders_of(orders, unit)->to, goal = units->goal.at[unit], outward = direction(middle, goal),
        at = aim;
    Vec turn = vec(ORBIT_CHORD.x, copysignf(ORBIT_CHORD.y, cross(sub(aim, middle), outward)));
    for (int chords = 0; chords < ORBIT_CHORDS && dot(direction(middle, at), outward) < ORBIT_CHORD.x;
         chords++) {
        Vec next = add(middle, rotated(sub(at, middle), turn));
        if (!walls_passable(orders_walls(orders, unit), at, next, units->radius.at[unit])) return false;
        at = next;
    }
    return walls_passable(orders_walls(orders, unit), at, goal, units->radius.at[unit]);
}

bool orbit_aim(const Orders *orders, uint32_t unit, Vec *aim) {
    const Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    if (!units->has_goal.at[unit] || order->lead > 0 || order->mode == MUSTER_MODE_SHARED ||
        units->state.at[unit] == MUSTER_YIELDING || units_is_ghostly(units, unit))
        return false;
    Vec at = sub(units_footing(units, unit), order->to), place = sub(units->goal.at[unit], order->to);
    float radius = units->radius.at[unit], ring = length(place),
          swing = orbit_swing(radius, orders_tolerance(orders, order));
    bool in_lanes =
        !order->goes_round &&
        (float)order->members * (2 * radius + orders_place_gap(orders, order)) > WHOLE_TURN * order->range;
    Orbiter orbiter = {order->to, normalized(at), normalized(place), length(at),
                       greater(AHEAD_RADII * radius, AHEAD_SECONDS * units->top_speed.at[unit])};
    float inside = in_lanes ? order->range - swing : order->goes_round ? ring / 2 : ring + radius / 2;
    if (orbiter.away < inside || units_goes_in_circles(units, unit) || orbiter.away == 0 || ring < radius ||
        distance(at, place) < 2 * radius || dot(direction(place, at), orbiter.outward) > WAY_IN)
        return false;
    float orbit = in_lanes ? ring : ring + swing;
    *aim = aim_on(&orbiter, orbit);
    for (int swings = 0; (in_lanes || order->goes_round) && swings < MOST_SWINGS &&
                         meets_sleeper(units, unit, *aim, orbiter.ahead);
         swings++) {
        orbit += swing;
        *aim = aim_on(&orbiter, orbit);
    }
    return distance(*aim, units->goal.at[unit]) > radius;
}
