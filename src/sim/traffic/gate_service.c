// Applies the rules of one gate to its two queues.
#include "sim/traffic/turns.h"

#define FLOW_SECONDS 2.0f
#define LEFT_HAND_BIAS 0.5f // sine; streams that lie this far to the left pass on the left

static void split_into_lanes(Queue queues[2], bool begins) {
    GateFlow *flow = queue_flow(&queues[0]);
    if (begins)
        flow->left_handed =
            cross(queues[0].way_in, queues[1].way_out) + cross(queues[1].way_in, queues[0].way_out) <
            -LEFT_HAND_BIAS;
    for (uint32_t side = 0; side < 2; side++) {
        Queue *queue = &queues[side];
        float own = (queue->high - queue->low) * flow->sides[side].radius /
                    (flow->sides[0].radius + flow->sides[1].radius);
        if (flow->left_handed)
            queue->high = queue->low + own;
        else
            queue->low = queue->high - own;
    }
}

// Returns how many entered in the last tick.
static float count_queue(const Queue *queue) {
    const Units *units = queue->orders->units;
    GateSide *side = &queue_flow(queue)->sides[queue->side];
    float entered = 0, seconds = (float)traffic_ticks(queue->traffic) * TICK_SECONDS;
    side->count = queue->count;
    for (uint32_t place = 0; place < queue->count; place++) {
        uint32_t unit = queue_unit(queue, place);
        side->queued += units->state.at[unit] == MUSTER_QUEUED;
        if (queue_passage(queue, place)->phase != PHASE_INSIDE) continue;
        float depth = dot(sub(units->position.at[unit], queue->mouth.middle), queue->mouth.inward);
        if (depth > 0 && depth <= dot(units->velocity.at[unit], queue->mouth.inward) * seconds) entered++;
    }
    return entered;
}

void gate_serve(Queue queues[2]) {
    GateFlow *flow = queue_flow(&queues[0]);
    muster_sharing sharing = turns_sharing(queues[0].orders, queues[0].gate, flow);
    if (sharing == MUSTER_SHARING_LANES) split_into_lanes(queues, flow->sharing != MUSTER_SHARING_LANES);
    flow->sharing = (uint8_t)sharing;
    float flank = sharing == MUSTER_SHARING_TURNS ? 0 : flow->left_handed ? -1.0f : 1.0f, entered = 0;
    for (uint32_t side = 0; side < 2; side++) {
        if (!queues[side].count) continue;
        turns_admit(&queues[side]);
        queue_meter(&queues[side]);
        if (sharing != MUSTER_SHARING_NONE) queue_stand_aside(&queues[side], queues[!side].way_out, flank);
        queue_offer_detours(&queues[side]);
        entered += count_queue(&queues[side]);
        if (gates_is_link(&queues[side].orders->nav->gates, queues[side].gate) && queue_launch(&queues[side]))
            entered++;
    }
    flow->flow +=
        (entered - flow->flow * (float)traffic_ticks(queues[0].traffic) * TICK_SECONDS) / FLOW_SECONDS;
}
