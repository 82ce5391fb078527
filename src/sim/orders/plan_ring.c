// Offers places on rings around a point: the near side first, then all round, then the next ring out.
#include "sim/base/angle.h"
#include "sim/base/keys.h"
#include "sim/orders/plan.h"

#define RANGE_SLACK 0.1f
#define RETRY_SHARE 0.25f // of a pitch: how far on it looks after a spot that would not do

enum { MOST_BARREN_RINGS = 3 };
enum { HASTY_LOOKS = 32, OPEN_RINGS = 2 }; // on each ring, and from the edge, once it has skipped there

static float ring_radius(const Work *work, uint32_t ring) {
    return work_order(work)->range + (float)ring * work_pitch(work, work_party(work));
}

// The angle between two neighbours on the present ring.
static float pitch_degrees(const Work *work) {
    float radius = ring_radius(work, work->plan->now.ring.ring),
          half = work_pitch(work, work_party(work)) / 2;
    return radius > half ? 2 * angle_of(vec(sqrtf(squared(radius) - squared(half)), half)) : 360;
}

static void begin_lap(Work *work, uint32_t ring, uint32_t lap) {
    RingWalk *walk = &work->plan->now.ring;
    walk->lap = lap;
    walk->has_gaps = false;
    walk->ring = ring;
    walk->last[0] = walk->last[1] = walk->first;
    walk->turned[0] = ring % 2 ? pitch_degrees(work) / 2 : 0;
    walk->turned[1] = pitch_degrees(work) - walk->turned[0];
}

void ring_begin(Work *work, Spot entry) {
    const Order *order = work_order(work);
    Party *party = work_party(work);
    Vec outside = party->approach, near = direction(order->to, entry.polygon == NONE ? outside : entry.at);
    if (is_zero(near)) near = vec(-1, 0);
    if (entry.polygon == NONE) {
        entry.at = add_scaled(order->to, near, order->range);
        if (walls_passable(work_walls(work), outside, entry.at, 0))
            entry.polygon = plan_ground_at(work, entry.at);
    }
    work->plan->now.ring = (RingWalk){.near = near,
                                      .core = party->centre.at,
                                      .outside = outside,
                                      .first = entry.polygon == NONE ? outside : entry.at};
    if (order->lead == 0 && distance(party->middle, order->to) > order->range - RANGE_SLACK)
        party->near = near;
    begin_lap(work, 0, 0);
    // Routes lead to the ring, and not to the middle, where a body or a building may stand.
    if (entry.polygon != NONE) party->centre = entry;
    plan_begin_places(work, SOURCE_RING);
}

// A point of the ring must not lie behind a wall: the party sees it, or the ring leads to it. Once those are
// taken, one that sees the middle will do.
static bool is_good_ground(Work *work, Vec at) {
    const RingWalk *walk = &work->plan->now.ring;
    const Order *order = work_order(work);
    const Walls *walls = work_walls(work);
    if (plan_ground_at(work, at) == NONE) return false;
    if (order->lead > 0)
        return walls_passable(walls, order->leader_at, at, work_radius(work, work_party(work)) / 2);
    return walls_passable(walls, walk->last[walk->flank], at, 0) ||
           walls_passable(walls, walk->lap ? walk->core : walk->outside, at, 0);
}

static Vec near_point(const Work *work, uint32_t ring) {
    return add_scaled(work_order(work)->to, work->plan->now.ring.near, ring_radius(work, ring));
}

static void skip_to_edge(Work *work) {
    RingWalk *walk = &work->plan->now.ring;
    float radius = work_radius(work, work_party(work)), most_rings = work->orders->settings->max_rings;
    uint32_t ring = walk->ring;
    for (; most_rings < 0 && !plan_place_is_free(work, near_point(work, ring + OPEN_RINGS), radius, true);
         work->budget--)
        ring++;
    Vec at = near_point(work, ring);
    if (ring == walk->ring || !walls_passable(work_walls(work), walk->first, at, 0)) return;
    walk->first = at;
    walk->fruitful_ring = ring;
    begin_lap(work, ring, 0);
}

FloodResult ring_next(Work *work, Vec *at) {
    RingWalk *walk = &work->plan->now.ring;
    float most_rings = work->orders->settings->max_rings;
    while (work->budget > 0) {
        if (walk->turned[0] + walk->turned[1] > 360 + pitch_degrees(work) / 2) {
            bool again = walk->has_gaps && !walk->lap && work_order(work)->lead == 0;
            begin_lap(work, walk->ring + !again, again);
        }
        if (walk->ring >= walk->fruitful_ring + MOST_BARREN_RINGS ||
            (most_rings >= 0 && (float)walk->ring > most_rings))
            return FLOOD_DRY;
        walk->flank = walk->turned[1] < walk->turned[0];
        Vec turn = angle_to_direction(walk->flank ? -walk->turned[1] : walk->turned[0]);
        *at = add_scaled(work_order(work)->to, rotated(walk->near, turn), ring_radius(work, walk->ring));
        if (is_good_ground(work, *at)) {
            if (walk->fruitful_ring <= walk->ring) walk->first = *at;
            walk->fruitful_ring = walk->ring + 1;
            walk->last[walk->flank] = *at;
            return FLOOD_FOUND;
        }
        walk->has_gaps = true;
        plan_note(work, *at, MUSTER_FINDING_NO_GROUND);
        walk->turned[walk->flank] += pitch_degrees(work) * RETRY_SHARE;
    }
    return FLOOD_OUT_OF_BUDGET;
}

void ring_note(Work *work, bool taken) {
    RingWalk *walk = &work->plan->now.ring;
    uint32_t misses = work->plan->now.misses;
    float turn = pitch_degrees(work) * (taken ? 1 : RETRY_SHARE);
    if (misses > work_most_misses(work)) {
        uint32_t dice = scramble(work_order(work)->serial + scramble(misses));
        turn = greater(turn, 2 * 360.0f / HASTY_LOOKS * (float)(dice & UINT16_MAX) / UINT16_MAX);
    }
    walk->turned[walk->flank] += turn;
    if (misses == work_most_misses(work)) skip_to_edge(work);
}

// Followers also keep out of their leader's way, and behind it where there is no room for a ring.
bool ring_forbids(const Work *work, Vec at) {
    const Order *order = work_order(work);
    if (order->range == 0) return false;
    if (distance(at, order->to) < order->range - RANGE_SLACK) return true;
    if (order->lead == 0) return false;
    Vec way = direction(order->leader_at, order->to), offset = sub(at, order->leader_at);
    if (work->plan->now.source == SOURCE_FLOOD) return dot(offset, way) > 0;
    return dot(sub(at, order->to), way) > 0 &&
           fabsf(cross(way, sub(at, order->to))) < order->leader_radius + work_pitch(work, work_party(work));
}

// So the first to come go farthest round, each ring a lane, and nobody finds its lane taken.
Vec ring_unrolled(const Work *work, Vec place) {
    const Order *order = work_order(work);
    Vec near = work_party(work)->near, offset = sub(place, order->to);
    float depth = -dot(offset, near), aside = cross(near, offset);
    if (depth <= 0) return place;
    float arc = angle_of(vec(fabsf(aside), depth)) * RADIANS_PER_DEGREE * length(offset);
    return add_scaled(add_scaled(order->to, near, -arc), right_of(near), copysignf(length(offset), aside));
}
