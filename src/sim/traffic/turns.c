// Counts each gate's users and waiters anew on every tick, and admits by those counts.
#include "sim/traffic/turns.h"

#define CONTEST_SECONDS 6.0f   // two sides contest a gate when both will be at it this soon
#define LANES_WIDTH 1.7f       // times the two bodies' widths; a narrower door is quicker in turns,
#define LONG_LANES_WIDTH 1.25f // but not a long one
#define STRAIGHT 0.97f
#define HOLD_RADII 4.0f
#define WAITING_HOLDS 1.3f  // this near the mouth, in hold distances, a unit's wait has begun
#define TURN_CROSSINGS 3.0f // a turn lasts at least this many times as long as walking the run

static float speed_of(const Units *units, uint32_t unit) {
    return units_type(units, unit)->def.speed;
}

static uint32_t run_step(const Passage *passage, uint32_t step) {
    return step ? passage->run[step - 1] : 2 * passage->gate + passage->side;
}

float turns_hold_distance(const Gate *gate, const GateFlow *flow) {
    return HOLD_RADII * greater(flow->sides[0].radius, flow->sides[1].radius) + gate->width / 2;
}

muster_sharing turns_sharing(const Orders *orders, uint32_t index, const GateFlow *flow) {
    const Gate *gate = &orders->nav->gates.list.at[index];
    const GateSide *sides = flow->sides;
    if (greater(sides[0].due_in, sides[1].due_in) >
        CONTEST_SECONDS + gate->length / sides[0].speed + gate->length / sides[1].speed)
        return MUSTER_SHARING_NONE;
    // Two tight lanes work only where nobody has to turn.
    const Gates *gates = &orders->nav->gates;
    bool straight = dot(mouth_of(gates, index, 0).inward, mouth_of(gates, index, 1).inward) < -STRAIGHT &&
                    distance(mouth_of(gates, index, 0).middle, mouth_of(gates, index, 1).middle) >
                        STRAIGHT * gate->length;
    bool is_long = straight && gate->length > 2 * gate->width && gate->beyond[0] != BEYOND_CROSSING &&
                   gate->beyond[1] != BEYOND_CROSSING;
    float both = 2 * (sides[0].radius + sides[1].radius);
    return gate->width >= both * (is_long ? LONG_LANES_WIDTH : LANES_WIDTH) && !flow->obstructed
               ? MUSTER_SHARING_LANES
               : MUSTER_SHARING_TURNS;
}

// A gate that nobody was bound for in the last tick starts afresh.
static GateFlow *open_flow(Traffic *traffic, const Orders *orders, uint32_t gate, uint32_t unit) {
    GateFlow *flow = &traffic->flows.at[gate];
    if (flow->round == traffic->now.round) return flow;
    if (flow->round != traffic->now.last_round) *flow = (GateFlow){0};
    flow->round = traffic->now.round;
    flow->obstructed = false;
    for (uint32_t side = 0; side < 2; side++) {
        GateSide *own = &flow->sides[side];
        own->count = own->queued = own->users = own->inside = own->served_tick = 0;
        own->radius = 0;
        own->speed = 1;
        own->due_in = FAR_AWAY;
        own->waits_since = own->first = NONE;
        Mouth mouth = mouth_of(&orders->nav->gates, gate, side);
        Vec across = scale(right_of(mouth.inward), mouth.half_width);
        flow->obstructed |=
            standing_in_the_way(&orders->nav->standing, units_push_priority(orders->units, unit),
                                sub(mouth.middle, across), add(mouth.middle, across),
                                HOLD_RADII * orders->units->radius.at[unit]) != NONE;
    }
    return flow;
}

static void use_run(Traffic *traffic, const Passage *passage) {
    for (uint32_t step = 0; step <= passage->run_length; step++)
        traffic->flows.at[run_step(passage, step) / 2].sides[run_step(passage, step) % 2].users++;
}

void turns_register(Traffic *traffic, const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    Passage *passage = &traffic->passages.at[unit];
    bool uses = passage->admitted || passage->phase == PHASE_INSIDE;
    float radius = units->radius.at[unit], speed = speed_of(units, unit);
    float due_in = uses ? 0 : passage->distance / speed;
    for (uint32_t step = 0; step <= passage->run_length; step++) {
        GateSide *side = &open_flow(traffic, orders, run_step(passage, step) / 2, unit)
                              ->sides[run_step(passage, step) % 2];
        if (due_in < CONTEST_SECONDS || side->first == NONE) side->radius = greater(side->radius, radius);
        side->speed = greater(side->speed, speed);
        side->inside += !step && passage->phase == PHASE_INSIDE;
        if (passage->waits_since && passage->waits_since < side->waits_since)
            side->waits_since = passage->waits_since;
        uint32_t served_tick = units->progress.at[unit].served_tick;
        bool leads = due_in < side->due_in || (uses && served_tick > side->served_tick);
        if (!leads) continue;
        side->due_in = due_in;
        side->first = unit;
        side->served_tick = served_tick;
    }
    if (uses) use_run(traffic, passage);
}

void turns_register_flight(Traffic *traffic, const Orders *orders, const Flight *flight) {
    const Units *units = orders->units;
    float radius = units->radius.at[flight->unit];
    if (units_frozen(units, flight->unit)) return;
    GateSide *side =
        &open_flow(traffic, orders, orders->nav->gates.first_link + flight->jump / 2, flight->unit)
             ->sides[flight->jump % 2];
    side->users++;
    side->inside++;
    side->radius = greater(side->radius, radius);
    side->speed = greater(side->speed, speed_of(units, flight->unit));
    side->due_in = 0;
    if (units->progress.at[flight->unit].served_tick < side->served_tick) return;
    side->first = flight->unit;
    side->served_tick = units->progress.at[flight->unit].served_tick;
}

// If both sides are in a gate already, one has to back out: never out of a dead end's way, and else the
// smaller.
static uint32_t settle_turn(const Orders *orders, uint32_t index, GateFlow *flow) {
    const Gate *gate = &orders->nav->gates.list.at[index];
    const GateSide *sides = flow->sides;
    bool disputed = sides[0].users && sides[1].users;
    if (!disputed && (sides[0].users || sides[1].users)) flow->turn = sides[1].users > 0;
    if (!sides[0].users && !sides[1].users) flow->turn = sides[1].due_in < sides[0].due_in;
    if (disputed && !flow->disputed && sides[0].inside != sides[1].inside)
        flow->turn = sides[1].inside > sides[0].inside;
    for (uint8_t side = 0; disputed && side < 2; side++)
        if (sides[side].inside && gate->beyond[side] == BEYOND_DEAD_END) flow->turn = side;
    flow->disputed = disputed;
    return flow->turn;
}

static uint32_t turn_ticks(const Queue *queue, const Passage *passage, float speed) {
    return ticks_of(
        greater(queue->orders->settings->gate_turn, TURN_CROSSINGS * passage->run_distance / speed));
}

// The other side of the first gate in a unit's run that is closed to it, or NULL.
static const GateSide *opposition(const Queue *queue, uint32_t place, bool *contested) {
    const Passage *passage = queue_passage(queue, place);
    const Units *units = queue->orders->units;
    for (uint32_t step = 0; step <= passage->run_length; step++) {
        uint32_t gate = run_step(passage, step) / 2, side = run_step(passage, step) % 2;
        GateFlow *flow = &queue->traffic->flows.at[gate];
        if (turns_sharing(queue->orders, gate, flow) != MUSTER_SHARING_TURNS) continue;
        const GateSide *other = &flow->sides[!side];
        *contested = true;
        if (passage->admitted || passage->phase == PHASE_INSIDE) {
            if (settle_turn(queue->orders, gate, flow) != side && !step) return other;
            continue;
        }
        bool earlier = other->waits_since < queue_flow(queue)->sides[queue->side].waits_since;
        uint32_t turn = turn_ticks(queue, passage, speed_of(units, queue_unit(queue, place)));
        if (other->users ||
            (earlier && (units->now.tick > other->waits_since + turn || !flow->sides[side].users)))
            return other;
    }
    return NULL;
}

static void hold_for(Queue *queue, const GateSide *other, float hold) {
    if (queue->hold > 0) return;
    queue->hold = hold;
    queue->waits_for = other->first;
    queue->served_tick = other->served_tick;
    queue->hold_seconds = lesser((float)other->users * PITCH_RADII * other->radius / other->speed,
                                 queue->orders->settings->gate_turn) +
                          queue_gate(queue)->length / other->speed;
}

void turns_admit(Queue *queue) {
    GateFlow *flow = queue_flow(queue);
    float hold = turns_hold_distance(queue_gate(queue), flow);
    uint32_t tick = queue->orders->units->now.tick;
    settle_turn(queue->orders, queue->gate, flow);
    uint32_t last_admitted = 0;
    for (uint32_t place = 0; place < queue->count; place++)
        if (queue_passage(queue, place)->admitted) last_admitted = place;
    for (uint32_t place = 0; place < queue->count; place++) {
        Passage *passage = queue_passage(queue, place);
        bool counted = passage->admitted || passage->phase == PHASE_INSIDE, contested = false;
        // Whoever stands before one that is admitted has to go too.
        passage->admitted |= place < last_admitted;
        const GateSide *other = opposition(queue, place, &contested);
        if (other) hold_for(queue, other, hold);
        bool near = passage->distance < hold && queue->hold == 0;
        passage->admitted = !other && (passage->admitted || passage->phase == PHASE_INSIDE || near);
        if (passage->admitted && !counted) use_run(queue->traffic, passage);
        if (passage->admitted || passage->distance > WAITING_HOLDS * hold + queue->radius * PITCH_RADII)
            passage->waits_since = 0;
        else if (!passage->waits_since)
            passage->waits_since = tick + 1;
        if (contested && (passage->precedence == PRECEDENCE_MOVING || passage->admitted))
            passage->precedence = passage->admitted ? PRECEDENCE_IN_GATE : PRECEDENCE_HELD;
    }
}
