// Splits a crowd between gates. The back of a long queue asks for routes that count each gate's wait as
// distance. If that sends it elsewhere, the new back asks a moment later; if not, the queue asks less often.
#include "sim/traffic/queue.h"

#define BACK_SHARE 0.75f        // those who wait this share of the longest wait, or more, are the back
#define LONGEST_DETOUR 0.7f     // of the route left, and
#define LONGEST_DETOUR_RADII 30 // this much more: a wait never counts for more

enum { FIRST_PERIOD = 45, LONGEST_PERIOD = 1800, BACKOFF = 4, UNIT_PERIOD = 480, PRICE_PERIOD = 8 };

// Advances the time at which the gate is next free, and returns how long this unit will wait for that.
static float wait_of(const Queue *queue, uint32_t place, float *free_at) {
    const Passage *passage = queue_passage(queue, place);
    const muster_type_def *type = &units_type(queue->orders->units, queue_unit(queue, place))->def;
    if (passage->phase == PHASE_INSIDE) return 0;
    float comes_at = passage->distance / type->speed, enters_at = greater(comes_at, *free_at);
    // A gate that serves in turns gives each side half of its time.
    float share = queue_flow(queue)->sharing == MUSTER_SHARING_TURNS ? 2 : 1;
    *free_at =
        enters_at + share * PITCH_RADII * type->radius / (type->speed * queue_lanes(queue, type->radius));
    return enters_at - comes_at;
}

static void send_back_looking(const Queue *queue, GateSide *side, float longest) {
    Orders *orders = queue->orders;
    Units *units = orders->units;
    uint32_t tick = units->now.tick;
    if (side->detour_period && units->path.at[side->scout].shunned_gate != queue->gate &&
        tick < side->next_detour_tick + side->detour_period)
        return;
    bool helped = !side->detour_period || units->path.at[side->scout].shunned_gate == queue->gate;
    float free_at = queue->hold_seconds;
    bool asked = false;
    for (uint32_t place = 0; place < queue->count; place++) {
        uint32_t unit = queue_unit(queue, place);
        Passage *passage = queue_passage(queue, place);
        if (wait_of(queue, place, &free_at) < BACK_SHARE * longest || !units->has_goal.at[unit] ||
            orders_of(orders, unit)->mode == MUSTER_MODE_CORRIDOR || units->journey.at[unit].awaits_route ||
            (passage->detour_tick && tick < passage->detour_tick + UNIT_PERIOD))
            continue;
        passage->detour_tick = tick;
        units->path.at[unit].shunned_gate = queue->gate;
        orders_request(orders, unit, NEED_DETOUR);
        side->scout = unit;
        asked = true;
    }
    if (!asked) return;
    uint32_t longer = BACKOFF * side->detour_period;
    side->detour_period = helped ? BACKOFF * FIRST_PERIOD : longer < LONGEST_PERIOD ? longer : LONGEST_PERIOD;
    side->next_detour_tick = tick + FIRST_PERIOD;
}

void queue_offer_detours(const Queue *queue) {
    const Units *units = queue->orders->units;
    GateSide *side = &queue_flow(queue)->sides[queue->side];
    if ((units->now.tick + queue->gate) % PRICE_PERIOD >= traffic_ticks(queue->traffic)) return;
    float free_at = queue->hold_seconds, longest = 0;
    side->toll = 0;
    for (uint32_t place = 0; place < queue->count; place++) {
        float wait = wait_of(queue, place, &free_at);
        if (wait <= longest) continue;
        uint32_t unit = queue_unit(queue, place);
        longest = wait;
        side->toll = lesser(greater(BACK_SHARE * wait - units->settings->detour_after / 2, 0) *
                                units_type(units, unit)->def.speed,
                            LONGEST_DETOUR * units_route_left(units, unit) +
                                LONGEST_DETOUR_RADII * units->radius.at[unit]);
    }
    if (longest > units->settings->detour_after && units->now.tick >= side->next_detour_tick)
        send_back_looking(queue, side, longest);
}
