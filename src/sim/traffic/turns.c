// Shares a gate between its two directions: in lanes if it is wide enough for two streams, and else in turns.
#include "sim/traffic/queue.h"

#define CONTEST_SECONDS 5.0f   // two sides contest a gate when both will be at it this soon
#define LANES_WIDTH 1.7f       // times the two bodies' widths; a narrower door is quicker in turns,
#define LONG_LANES_WIDTH 1.25f // but not a long one
#define HOLD_RADII 2.0f        // with the larger body's width, how far back the other side waits
#define ADMIT_SECONDS 0.25f
#define TURN_SECONDS 12.0f
#define TURN_CROSSINGS 3.0f // a turn lasts at least this many times as long as emptying the gate
#define GAP_SECONDS 1.0f    // a turn is kept open this long for the next of its side
#define FLOW_SECONDS 2.0f
#define LEFT_HAND_BIAS 0.5f // sine; streams that lie this far to the left pass on the left

// Where one side stands with the gate.
typedef struct Claim {
    uint32_t inside, admitted;
    float next_seconds; // until the first that is neither comes to where it would be held
    float first_seconds;
} Claim;

static float speed_at(const Queue *queue, uint32_t place) {
    return units_type(queue->orders->units, queue_unit(queue, place))->def.speed;
}

static Claim claim_of(const Queue *queue, float hold) {
    Claim claim = {.next_seconds = FAR_AWAY, .first_seconds = FAR_AWAY};
    for (uint32_t place = 0; place < queue->count; place++) {
        const Passage *passage = queue_passage(queue, place);
        float seconds = greater(passage->distance - hold, 0) / speed_at(queue, place);
        claim.first_seconds = lesser(claim.first_seconds, seconds);
        if (passage->phase == PHASE_INSIDE)
            claim.inside++;
        else if (passage->admitted)
            claim.admitted++;
        else
            claim.next_seconds = lesser(claim.next_seconds, seconds);
    }
    return claim;
}

static Sharing choose_sharing(const Queue queues[2], const Claim claims[2], Sharing before) {
    const Gate *gate = queue_gate(&queues[0]);
    float soon = before == SHARING_NONE ? CONTEST_SECONDS : 1.5f * CONTEST_SECONDS;
    if (greater(claims[0].first_seconds, claims[1].first_seconds) > soon + gate->length / 100)
        return SHARING_NONE;
    bool is_long = gate->length > 2 * gate->width || gate_is_dead_end(gate);
    float both = 2 * (queues[0].radius + queues[1].radius);
    return gate->width >= both * (is_long ? LONG_LANES_WIDTH : LANES_WIDTH) ? SHARING_LANES : SHARING_TURNS;
}

static void pass_turn(GateFlow *flow, uint32_t side, uint32_t tick) {
    flow->turn = (uint8_t)side;
    flow->turn_tick = tick;
    flow->closing = false;
}

static float turn_seconds(const Queue *queue, float hold) {
    return greater(TURN_SECONDS,
                   TURN_CROSSINGS * (queue_gate(queue)->length + 2 * hold) / speed_at(queue, 0));
}

// Whoever is inside has the turn. If both sides are, the way out of a dead end comes first, then the larger
// side.
static uint32_t first_turn(const Queue queues[2], const Claim claims[2]) {
    const Gate *gate = queue_gate(&queues[0]);
    for (uint32_t side = 0; side < 2; side++)
        if (claims[side].inside && gate->beyond[side] == BEYOND_DEAD_END) return side;
    if (claims[0].inside != claims[1].inside) return claims[1].inside > claims[0].inside;
    return queue_passage(&queues[1], 0)->distance < queue_passage(&queues[0], 0)->distance;
}

static void decide_turn(const Queue queues[2], const Claim claims[2], float hold) {
    GateFlow *flow = queue_flow(&queues[0]);
    uint32_t tick = queues[0].orders->units->now.tick;
    const Claim *own = &claims[flow->turn], *other = &claims[!flow->turn];
    bool overdue = (float)(tick - flow->turn_tick) * TICK_SECONDS > turn_seconds(&queues[flow->turn], hold);
    bool wanted = other->inside || other->next_seconds < ADMIT_SECONDS;
    flow->closing |= wanted && (overdue || own->next_seconds > GAP_SECONDS);
    bool empty = !own->inside && !own->admitted;
    if (empty && (flow->closing || other->first_seconds + GAP_SECONDS < own->next_seconds))
        pass_turn(flow, !flow->turn, tick);
}

static void admit(Queue *queue, float hold, bool open) {
    bool has_turn = queue_flow(queue)->turn == queue->side, followed = false;
    // From the back, since whoever stands before one that is admitted has to go too.
    for (uint32_t place = queue->count; place-- > 0;) {
        Passage *passage = queue_passage(queue, place);
        passage->admitted =
            has_turn && (followed || (passage->admitted && passage->distance < 2 * hold) ||
                         passage->phase == PHASE_INSIDE || (open && passage->distance < hold));
        followed = passage->admitted;
        if (passage->precedence == PRECEDENCE_MOVING || passage->admitted)
            passage->precedence = passage->admitted ? PRECEDENCE_IN_GATE : PRECEDENCE_HELD;
    }
    queue->hold = open ? 0 : hold;
}

// Those who are held wait for the last of the others that has been let in.
static void wait_for(Queue *held, const Queue *served) {
    const Units *units = held->orders->units;
    for (uint32_t place = 0; place < served->count && (!place || queue_passage(served, place)->admitted);
         place++) {
        held->waits_for = queue_unit(served, place);
        if (units->progress.at[held->waits_for].served_tick > held->served_tick)
            held->served_tick = units->progress.at[held->waits_for].served_tick;
    }
}

static void share_in_turns(Queue queues[2], const Claim claims[2], float hold, bool begins) {
    GateFlow *flow = queue_flow(&queues[0]);
    uint32_t tick = queues[0].orders->units->now.tick;
    if (begins) pass_turn(flow, first_turn(queues, claims), tick);
    decide_turn(queues, claims, hold);
    Queue *served = &queues[flow->turn], *held = &queues[!flow->turn];
    admit(served, hold, !flow->closing);
    admit(held, hold, false);
    wait_for(held, served);
    wait_for(served, served);
    float needed = (float)served->count * PITCH_RADII * served->radius / queue_lanes(served, served->radius);
    float left = greater(turn_seconds(served, hold) - (float)(tick - flow->turn_tick) * TICK_SECONDS, 0);
    float speed = speed_at(served, 0), to_come = greater(queue_passage(served, 0)->distance, 0);
    held->hold_seconds = lesser(needed / speed, left) + (to_come + queue_gate(served)->length + hold) / speed;
}

static void share_in_lanes(Queue queues[2], bool begins) {
    GateFlow *flow = queue_flow(&queues[0]);
    if (begins)
        flow->left_handed =
            cross(queues[0].way_in, queues[1].way_out) + cross(queues[1].way_in, queues[0].way_out) <
            -LEFT_HAND_BIAS;
    for (uint32_t side = 0; side < 2; side++) {
        Queue *queue = &queues[side];
        float own = (queue->high - queue->low) * queue->radius / (queues[0].radius + queues[1].radius);
        if (flow->left_handed)
            queue->high = queue->low + own;
        else
            queue->low = queue->high - own;
    }
}

static void measure_flow(GateFlow *flow, const Queue queues[2]) {
    const Units *units = queues[0].orders->units;
    float entered = 0;
    for (uint32_t side = 0; side < 2; side++) {
        flow->sides[side].count = queues[side].count;
        flow->sides[side].queued = 0;
        for (uint32_t place = 0; place < queues[side].count; place++)
            flow->sides[side].queued += units->state.at[queue_unit(&queues[side], place)] == MUSTER_QUEUED;
        for (uint32_t place = 0;
             place < queues[side].count && queue_passage(&queues[side], place)->distance <= 0; place++) {
            uint32_t unit = queue_unit(&queues[side], place);
            float depth =
                dot(sub(units->position.at[unit], queues[side].mouth.middle), queues[side].mouth.inward);
            if (depth > 0 && depth <= dot(units->velocity.at[unit], queues[side].mouth.inward) * TICK_SECONDS)
                entered++;
        }
    }
    flow->flow += (entered - flow->flow * TICK_SECONDS) / FLOW_SECONDS;
}

void turns_serve(Queue queues[2]) {
    GateFlow *flow = queue_flow(&queues[0]);
    uint32_t tick = queues[0].orders->units->now.tick;
    if (flow->tick != tick) *flow = (GateFlow){0};
    flow->tick = tick + 1;
    float larger = greater(queues[0].radius, queues[1].radius);
    float hold = (HOLD_RADII + 2) * larger + queue_gate(&queues[0])->width / 2;
    Claim claims[2] = {claim_of(&queues[0], hold), claim_of(&queues[1], hold)};
    Sharing sharing = choose_sharing(queues, claims, flow->sharing);
    bool begins = sharing != flow->sharing;
    flow->sharing = (uint8_t)sharing;
    if (sharing == SHARING_TURNS) share_in_turns(queues, claims, hold, begins);
    if (sharing == SHARING_LANES) share_in_lanes(queues, begins);
    if (sharing == SHARING_NONE) flow->turn = claims[1].first_seconds < claims[0].first_seconds;
    for (uint32_t side = 0; side < 2; side++) {
        queue_meter(&queues[side]);
        if (sharing != SHARING_NONE)
            queue_stand_aside(&queues[side], &queues[!side],
                              sharing == SHARING_TURNS ? 0
                              : flow->left_handed      ? -1.0f
                                                       : 1.0f);
        queue_offer_detours(&queues[side]);
    }
    measure_flow(flow, queues);
}
