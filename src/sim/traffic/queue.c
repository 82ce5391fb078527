// Meters a queue into a slowly creeping fan.
//
// Each unit keeps a spacing behind the one before it in the queue, by its speed alone. The spacing is a
// body's pitch over the lanes that there are at that distance: the gate's own at the mouth, and more farther
// out. So the units come to the mouth already in order, and nobody has to back off for anybody.
#include "sim/traffic/queue.h"

#define STIFFNESS 12.0f        // speed for each unit of spare distance
#define STABLE_SHARE 0.6f      // of that distance, at most, is made up before the queue is served again
#define HOLDS_BACK_SHARE 0.75f // of its distance: how far one that is not yet in the fan holds back the next

#define JAMB_RADII 1.15f
#define SLOWED_SHARE 0.9f

enum { FRONT = 24, STUCK_TICKS = 45 };

Queue queue_describe(Traffic *traffic, Orders *orders, uint32_t gate, uint32_t side, const uint64_t *keys,
                     uint32_t count) {
    Queue queue = {
        traffic,          orders, gate, side, keys, count, mouth_of(&orders->nav->gates, gate, side),
        .waits_for = NONE};
    queue.low = -queue.mouth.half_width;
    queue.high = queue.mouth.half_width;
    for (uint32_t place = 0; place < count && place < FRONT; place++) {
        queue.radius = greater(queue.radius, orders->units->radius.at[queue_unit(&queue, place)]);
        queue.way_out = add(queue.way_out, queue_passage(&queue, place)->way_out);
    }
    for (uint32_t place = 0; place < count; place++)
        if (queue_passage(&queue, place)->phase == PHASE_IN_SIGHT)
            queue.way_in = add(
                queue.way_in, sub(orders->units->position.at[queue_unit(&queue, place)], queue.mouth.middle));
    queue.way_in = normalized(queue.way_in);
    queue.way_out = normalized(queue.way_out);
    return queue;
}

float queue_lanes(const Queue *queue, float radius) {
    float width = queue_gate(queue)->width * (queue->high - queue->low) / (2 * queue->mouth.half_width);
    if (queue_flow(queue)->obstructed) width /= 2;
    return 1 + floorf(greater(width - 2 * radius, 0) / (PITCH_RADII * radius));
}

// How the units near one place in the queue lie across it: their mean offset, and their mean distance from
// that.
typedef struct Spread {
    float middle, reach;
} Spread;

static float bearing_of(const Queue *queue, uint32_t place) {
    Vec offset = sub(queue->orders->units->position.at[queue_unit(queue, place)], queue->mouth.middle);
    return cross(offset, queue->way_in) /
           (greater(dot(offset, queue->way_in), 0) + 3 * queue->mouth.half_width);
}

static Spread spread_of(const Queue *queue) {
    float sum = 0, squares = 0, count = 0;
    for (uint32_t place = 0; place < queue->count; place++) {
        if (queue_passage(queue, place)->phase != PHASE_IN_SIGHT) continue;
        float bearing = bearing_of(queue, place);
        sum += bearing;
        squares += squared(bearing);
        count++;
    }
    if (count == 0) return (Spread){0, 1};
    return (Spread){sum / count, 1.6f * sqrtf(greater(squares / count - squared(sum / count), 0)) + 0.01f};
}

// A crowd uses the whole width, each in the part that matches its side of the crowd. A few keep to their
// routes.
static Vec entry_of(const Queue *queue, uint32_t place, Spread spread, float crowding) {
    const Units *units = queue->orders->units;
    uint32_t unit = queue_unit(queue, place);
    const Mouth *mouth = &queue->mouth;
    Vec offset = sub(units->position.at[unit], mouth->middle), wanted = units->preferred.at[unit];
    float radius = units->radius.at[unit], middle = (queue->low + queue->high) / 2;
    float half = greater((queue->high - queue->low) / 2 - JAMB_RADII * radius, 0);
    float before = -dot(offset, mouth->inward), beside = cross(mouth->inward, offset),
          inward = dot(wanted, mouth->inward);
    float own = inward > 0 ? beside + cross(mouth->inward, wanted) * before / inward : beside;
    float shared = middle + half * clamp((bearing_of(queue, place) - spread.middle) / spread.reach, -1, 1);
    own = clamp(own, middle - half, middle + half);
    // Close to the mouth it keeps the line that it has.
    float near = clamp(before / (2 * radius + mouth->half_width) - 0.5f, 0, 1);
    float across = own + (clamp(beside, middle - half, middle + half) - own) * crowding;
    across += (shared - across) * crowding * near;
    // From the side it comes around the jamb, and then goes straight in.
    float outside = fabsf(beside) - (mouth->half_width - radius);
    float depth = outside > 0 ? -lesser(radius, outside + radius / 2) : greater(2 * radius - before, 0);
    if (outside > 0 && before < -depth) depth = -before - radius / 4;
    return add_scaled(add_scaled(mouth->middle, right_of(mouth->inward), across), mouth->inward, depth);
}

// The unit before this one in the queue.
typedef struct Ahead {
    uint32_t unit, served_tick;
    float mark, radius; // the distance from which the next one keeps its spacing
} Ahead;

void queue_note_wait(const Queue *queue, uint32_t unit, uint32_t waits_for, uint32_t served_tick,
                     muster_reason reason) {
    Progress *progress = &queue->orders->units->progress.at[unit];
    progress->traffic_reason = (uint8_t)reason;
    bool shut = queue_flow(queue)->obstructed && units_shut_out(queue->orders->units, unit);
    if (served_tick > progress->served_tick && !shut) progress->served_tick = served_tick;
    progress->waits_for = waits_for;
    if (waits_for != NONE) progress->cause_at = queue->orders->units->position.at[waits_for];
}

// Returns the speed at which the unit may close on the mouth, and makes it the one ahead of the next.
static float pace(const Queue *queue, uint32_t place, Ahead *ahead) {
    const Units *units = queue->orders->units;
    Passage *passage = queue_passage(queue, place);
    uint32_t unit = queue_unit(queue, place);
    float radius = units->radius.at[unit], speed = length(units->preferred.at[unit]);
    float lanes = queue_lanes(queue, radius),
          fan = lanes + greater(ahead->mark, 0) / (queue->orders->settings->queue_fan * radius);
    float mark = ahead->mark + queue->orders->settings->queue_spacing * (radius + ahead->radius) / 2 / fan;
    bool held = queue->hold > 0 && !passage->admitted && passage->phase != PHASE_INSIDE;
    if (held && mark < queue->hold) {
        mark = queue->hold;
        ahead->unit = queue->waits_for;
    }
    if (held && queue->served_tick > ahead->served_tick) ahead->served_tick = queue->served_tick;
    float allowed =
        (held ? 0 : speed * lanes / fan) +
        lesser(STIFFNESS, STABLE_SHARE * MUSTER_TICKS_PER_SECOND / (float)traffic_ticks(queue->traffic)) *
            (passage->distance - mark);
    // One that keeps its spacing may be just what blocks those ahead. If none of them gets on, rank decides.
    if (ahead->unit != NONE && !held && units->now.tick > ahead->served_tick + STUCK_TICKS &&
        (passage->admitted || units->journey.at[unit].path_blocked))
        passage->unmetered_until = units->now.tick + STUCK_TICKS;
    if (passage->phase == PHASE_INSIDE || (!held && units->now.tick < passage->unmetered_until))
        allowed = speed;
    if (allowed < SLOWED_SHARE * speed)
        queue_note_wait(queue, unit, ahead->unit, ahead->served_tick,
                        held ? MUSTER_REASON_GATE_OTHER_SIDE : MUSTER_REASON_GATE_QUEUE);
    uint32_t served_tick = units->progress.at[unit].served_tick;
    mark = passage->phase == PHASE_INSIDE ? passage->distance
                                          : greater(mark, HOLDS_BACK_SHARE * passage->distance);
    *ahead = (Ahead){unit, served_tick > ahead->served_tick ? served_tick : ahead->served_tick, mark, radius};
    return clamp(allowed, 0, speed);
}

void queue_meter(const Queue *queue) {
    if (!queue->count) return;
    Units *units = queue->orders->units;
    Spread spread = spread_of(queue);
    float lanes = queue_lanes(queue, queue->radius);
    float crowding = clamp(((float)queue->count - 1) / (lanes * lanes) - 1, 0, 1);
    bool steers = !gates_is_link(&queue->orders->nav->gates, queue->gate) && !queue_flow(queue)->obstructed &&
                  (crowding > 0 || queue_flow(queue)->sharing != MUSTER_SHARING_NONE);
    Ahead ahead = {NONE, 0, -FAR_AWAY, 0};
    for (uint32_t place = 0; place < queue->count; place++) {
        uint32_t unit = queue_unit(queue, place);
        Vec at = units->position.at[unit], way = normalized(units->preferred.at[unit]);
        if (steers && queue_passage(queue, place)->phase == PHASE_IN_SIGHT)
            way = direction(at, entry_of(queue, place, spread, crowding));
        queue_passage(queue, place)->ahead = (uint16_t)lesser((float)place, UINT16_MAX);
        units->regulated.at[unit] = scale(way, pace(queue, place, &ahead));
    }
}
