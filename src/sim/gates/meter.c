// Meters a queue into a slowly creeping fan.
//
// Each unit keeps a spacing behind the one before it in the queue, by its speed alone. The spacing is a
// body's pitch over the lanes that there are at that distance: the gate's own at the mouth, and more farther
// out. So the units come to the mouth already in order, and nobody has to back off for anybody.
#include "sim/gates/queue.h"

static float lanes_of(const Queue *queue, float radius) {
    bool halved = queue->state->obstructed || queue->state->sharing == MUSTER_SHARING_LANES;
    float more =
        greater(queue->gate->width / (halved ? 2.0f : 1.0f) - 2 * radius, 0) / (PITCH_RADII * radius);
    return 1 + (more < 1 ? floorf(more) : more) * STAGGER;
}

// Those before a unit in its queue.
typedef struct Ahead {
    uint32_t unit;      // that got on last
    float mark, radius; // the distance from which the next one keeps its spacing
    float lanes;        // for that radius
    bool are_inside;
} Ahead;

__attribute__((always_inline)) static inline void pace(const Queue *queue, Ticket *ticket, Ahead *ahead) {
    const Units *units = queue->orders->units;
    const Settings *settings = units->settings;
    float radius = units->radius.at[ticket->unit], speed = units->top_speed.at[ticket->unit],
          before = lesser(ticket->pace, speed);
    float lanes = radius == ahead->radius ? ahead->lanes : lanes_of(queue, radius),
          fan = lanes + greater(ahead->mark, 0) / (settings->queue_fan * radius);
    float mark = ahead->mark + settings->queue_spacing * (radius + ahead->radius) / 2 / fan;
    bool inside = ticket->phase == PHASE_INSIDE, held = queue->hold > 0 && !ticket->admitted && !inside;
    if (held) mark = greater(mark, queue->hold);
    if (held) ahead->unit = fresher_of(units, ahead->unit, queue->held_for);
    float stiffness =
        lesser(2 * BRAKING, QUEUE_STIFFNESS * MUSTER_TICKS_PER_SECOND / (float)queue->queues->now.period);
    ticket->pace = greater((held ? 0 : speed * lanes / fan) + stiffness * (ticket->distance - mark), 0);
    bool is_shut_out = ticket->traits & TICKET_SHUT_OUT;
    // One that keeps its spacing may be just what blocks those ahead. If none of them gets on, rank decides.
    if (inside || ((ticket->admitted || is_shut_out) && ahead->unit != NONE &&
                   units_ticks_stuck(units, ahead->unit) > STUCK_TICKS))
        ticket->pace = FAR_AWAY;
    ticket->reason = ticket->pace >= speed ? 0
                     : held                ? MUSTER_REASON_GATE_OTHER_SIDE
                                           : MUSTER_REASON_GATE_QUEUE;
    ticket->waits_for = ahead->unit;
    ticket->aside = vec(0, 0);
    if (fabsf(lesser(ticket->pace, speed) - before) > speed / 8) units_alert(units, ticket->unit);
    // One that is not yet in the fan holds back the next by most of its distance.
    mark = inside ? ticket->distance : greater(mark, 0.75f * ticket->distance);
    // Those inside get on even while the mouth is jammed, so only the first outside waits for them. Closing
    // up on a plug brings nobody nearer to their turn.
    uint32_t before_it = ahead->are_inside == inside ? ahead->unit : NONE;
    *ahead =
        (Ahead){is_shut_out && before_it != NONE ? before_it : fresher_of(units, ticket->unit, before_it),
                mark, radius, lanes, inside};
}

void queue_meter(const Queue *queue) {
    Ahead ahead = {NONE, -FAR_AWAY, 0, 0, false};
    const Ticket *first = queue_ticket(queue, 0);
    float beyond = units_route_left(queue->orders->units, first->unit) - first->distance;
    for (uint32_t place = 0; place < queue->count; place++) {
        Ticket *ticket = queue_ticket(queue, place);
        ticket->ahead = (uint16_t)(place < UINT16_MAX ? place : UINT16_MAX);
        ticket->route_left = beyond + ticket->distance;
        pace(queue, ticket, &ahead);
    }
}

static uint32_t oncoming_of(const Queue *queue) {
    return queue->state->sides[!(queue->number % 2)].count;
}

// In seconds, until that many have passed.
static float wait_for(const Queue *queue, uint32_t others) {
    const GateSide *side = &queue->state->sides[queue->number % 2];
    return (float)others * (headway(queue->gate->width, side->radius) / side->speed);
}

// A ribbon has counted on its own members. The wait has to double before the queue looks again.
bool queue_weigh_wait(const Queue *queue) {
    GateSide *side = &queue->state->sides[queue->number % 2];
    uint32_t others = oncoming_of(queue);
    for (uint32_t place = 0; place < queue->count; place++)
        others += queue_ticket(queue, place)->traits & TICKET_ON_THIN_ROUTE;
    float wait = wait_for(queue, others);
    side->weighed = lesser(side->weighed, wait);
    if (wait <= 2 * side->weighed + queue->orders->settings->detour_after) return false;
    side->weighed = wait;
    return true;
}

void queue_look_for_ways(const Queue *queue) {
    Units *units = queue->orders->units;
    bool is_opposed = wait_for(queue, oncoming_of(queue)) > units->settings->detour_after;
    for (uint32_t place = 0; place < queue->count; place++) {
        const Ticket *ticket = queue_ticket(queue, place);
        PathCursor *path = &units->path.at[ticket->unit];
        Ribbon *ribbon = ribbons_of(&queue->orders->ribbons, path);
        if (ticket->admitted || path->crowding != CROWDING_DONE ||
            orders_of(queue->orders, ticket->unit)->mode == MUSTER_MODE_CORRIDOR)
            continue;
        if (!ribbon)
            units_ask_crowding(units, ticket->unit, CROWDING_NEW_WAIT);
        else if (is_opposed)
            ribbon->staleness = CROWDING_NEW_WAIT;
    }
}
