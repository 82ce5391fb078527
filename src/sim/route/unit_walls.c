// Tells unit walls from lone bodies by their neighbours.
#include "sim/route/unit_walls.h"

enum { LEAST_NEIGHBOURS = 2 };

bool body_bars(const Walker *walker, const StandingBody *body) {
    return !push_yields(body->push, walker->push) &&
           walker->units->journey.at[body->unit].order != walker->push.order;
}

// The last of a row has one neighbour beside it, and the next a stride farther on.
bool body_is_in_unit_wall(const Walker *walker, const StandingBody *body) {
    if (!body_bars(walker, body)) return false;
    const Standing *standing = &walker->nav->standing;
    float open_gap = OPEN_GAP_RADII * walker->stepper.body, far_gap = 2 * (open_gap + body->radius);
    // It closes the gap to a wall, and so is a part of that.
    if (walls_clearance(walker->walls, body->at, body->radius + open_gap) < body->radius + open_gap)
        return true;
    uint32_t beside = 0, near = 0;
    BoxWalk walk;
    box_walk_box(&walk, &standing->tree, box_around(body->at, body->radius + far_gap));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const StandingBody *other = &standing->bodies.at[index];
        if (other == body || !body_bars(walker, other)) continue;
        float gap = distance(other->at, body->at) - other->radius - body->radius;
        beside += gap < open_gap;
        near += gap < far_gap;
        if (beside && near >= LEAST_NEIGHBOURS) return true;
    }
    return false;
}

bool unit_walls_block(const Walker *walker, Vec from, Vec to, float radius) {
    const Standing *standing = &walker->nav->standing;
    if (!standing->bodies.count) return false;
    BoxWalk walk;
    box_walk_segment(&walk, &standing->tree, from, to, radius);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const StandingBody *body = &standing->bodies.at[index];
        if (segment_distance_squared(body->at, from, to) < squared(body->radius + radius) &&
            body_is_in_unit_wall(walker, body))
            return true;
    }
    return false;
}
