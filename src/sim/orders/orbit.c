// Aims along the tangent to a circle just outside the ring, and then along that circle.
#include "sim/orders/orbit.h"

#define ORBIT_RADII 2.9f // from the ring
#define WAY_IN 0.8f      // cosine: from this near its place's outward line, it passes between the neighbours
#define AHEAD_RADII 4.0f
#define AHEAD_SECONDS 0.35f
#define WIDEST_STRIDE 0.8f // cosine

bool orbit_aim(const Orders *orders, uint32_t unit, Vec *aim) {
    const Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    if (!units->has_goal.at[unit] || order->lead > 0 || order->mode == MUSTER_MODE_SHARED ||
        units->state.at[unit] == MUSTER_YIELDING)
        return false;
    Vec at = sub(units_footing(units, unit), order->to), place = sub(units->goal.at[unit], order->to),
        outward = normalized(place);
    float radius = units->radius.at[unit], away = length(at),
          orbit = length(place) + ORBIT_RADII * radius + orders->settings->arrival_tolerance;
    if (away < length(place) + radius / 2 || distance(at, place) < 2 * radius ||
        dot(direction(place, at), outward) > WAY_IN)
        return false;
    Vec bearing = scale(at, 1 / away);
    float ahead = greater(AHEAD_RADII * radius, AHEAD_SECONDS * units->top_speed.at[unit]);
    float cosine = lesser(orbit / away, greater(1 - squared(ahead / orbit) / 2, WIDEST_STRIDE));
    Vec turn = vec(cosine, copysignf(sqrtf(1 - squared(cosine)), cross(bearing, outward)));
    *aim = add_scaled(order->to, dot(bearing, outward) > cosine ? outward : rotated(bearing, turn), orbit);
    return true;
}
