// Counts each gate's users and waiters anew at every serving, and admits by those counts. A unit is admitted
// to its whole run at once, so that two files never meet in an airlock or a junction.
#include "sim/gates/queue.h"

static float speed_of(const Units *units, uint32_t unit) {
    return units_speed(units, unit);
}

static GateSide *side_at(GateState *states, uint32_t mouth) {
    return &states[mouth / 2].sides[mouth % 2];
}

muster_sharing turns_sharing(const Gate *gate, const GateState *state) {
    const GateSide *sides = state->sides;
    if (greater(sides[0].due_in, sides[1].due_in) >
        CONTEST_SECONDS + gate->length / sides[0].speed + gate->length / sides[1].speed)
        return MUSTER_SHARING_NONE;
    float radius = (sides[0].radius + sides[1].radius) / 2;
    // A mere door changes turns so quickly that lanes pay only if each takes two abreast.
    float needed = ROOMY_RADII + (gate->length > gate->width ? 0 : SPREADING * PITCH_RADII);
    return gate->width >= needed * radius && !state->obstructed ? MUSTER_SHARING_LANES : MUSTER_SHARING_TURNS;
}

// A gate that nobody was bound for at the last serving starts afresh.
static GateSide *open_side(Queues *queues, const Orders *orders, uint32_t number, uint32_t unit) {
    const Units *units = orders->units;
    GateState *states = queues_gates_of(queues, units, unit), *state = &states[number / 2];
    uint32_t round = queues_round_of(queues, number / 2);
    if (state->round == round) return side_at(states, number);
    if (state->round + 1 != round) *state = (GateState){0};
    state->round = round;
    state->obstructed = false;
    for (uint32_t side = 0; side < 2; side++) {
        state->sides[side] = (GateSide){.waits_since = NONE,
                                        .first = NONE,
                                        .due_in = FAR_AWAY,
                                        .speed = 1,
                                        .weighed = state->sides[side].weighed};
        Mouth mouth = gates_mouth(&orders->nav->gates, (number & ~1u) + side);
        Vec across = scale(right_of(mouth.inward), mouth.half_width);
        state->obstructed |= standing_in_the_way(&orders->nav->standing, units_push_priority(units, unit),
                                                 sub(mouth.middle, across), add(mouth.middle, across),
                                                 NEAR_RADII * units->radius.at[unit]) != NONE;
    }
    return side_at(states, number);
}

static inline void note_comer(GateSide *side, const Units *units, uint32_t unit, float due_in) {
    if (due_in < CONTEST_SECONDS || side->first == NONE)
        side->radius = greater(side->radius, units->radius.at[unit]);
    side->speed = greater(side->speed, speed_of(units, unit));
    if (due_in <= side->due_in)
        side->first = due_in < side->due_in ? unit : fresher_of(units, side->first, unit);
    side->due_in = lesser(side->due_in, due_in);
}

static bool uses_gate(const Ticket *ticket) {
    return ticket->admitted || ticket->phase == PHASE_INSIDE;
}

static inline void note_ticket(GateSide *side, const Units *units, const Ticket *ticket, float due_in) {
    note_comer(side, units, ticket->unit, due_in);
    if (ticket->waits_since && ticket->waits_since < side->waits_since)
        side->waits_since = ticket->waits_since;
}

static void count_user(GateSide *side, bool is_due) {
    if (is_due || !side->users) side->users++;
}

void turns_register(const Queue *queue, uint8_t shifts) {
    if (!queue->count) return;
    const Units *units = queue->orders->units;
    GateSide *own = open_side(queue->queues, queue->orders, queue->number, queue_ticket(queue, 0)->unit);
    bool is_due = shifts & gate_shift(queue->number / 2);
    for (uint32_t place = 0; place < queue->count; place++) {
        const Ticket *ticket = queue_ticket(queue, place);
        float due_in = uses_gate(ticket) ? 0 : ticket->distance / speed_of(units, ticket->unit);
        note_ticket(own, units, ticket, due_in);
        if (uses_gate(ticket)) {
            count_user(own, is_due);
            own->inside += is_due && ticket->phase == PHASE_INSIDE;
        }
        for (uint32_t step = 1; step < ticket->run_length; step++) {
            GateSide *side = open_side(queue->queues, queue->orders, ticket->run[step], ticket->unit);
            note_ticket(side, units, ticket, due_in);
            if (uses_gate(ticket)) count_user(side, shifts & gate_shift(ticket->run[step] / 2));
        }
    }
}

void turns_register_flight(Queues *queues, const Orders *orders, const Flight *flight) {
    if (units_frozen(orders->units, flight->unit) || units_is_ghostly(orders->units, flight->unit)) return;
    GateSide *side =
        open_side(queues, orders, 2 * orders->nav->gates.first_link + flight->jump, flight->unit);
    note_comer(side, orders->units, flight->unit, 0);
    side->users++;
    side->inside++;
}

// If both sides are in a gate already, one has to back out: never into a dead end, and else the smaller.
static uint32_t settle_turn(const Gate *gate, GateState *state) {
    const GateSide *sides = state->sides;
    bool disputed = sides[0].users && sides[1].users;
    if (!disputed)
        state->turn =
            sides[0].users || sides[1].users ? sides[1].users > 0 : sides[1].due_in < sides[0].due_in;
    if (disputed && !state->disputed && sides[0].inside != sides[1].inside)
        state->turn = sides[1].inside > sides[0].inside;
    for (uint8_t side = 0; disputed && side < 2; side++)
        if (sides[side].inside && gate->beyond[side] == BEYOND_DEAD_END) state->turn = side;
    state->disputed = disputed;
    return state->turn;
}

// A turn is worth the time that the run takes to drain.
static uint32_t turn_ticks(const Units *units, const Ticket *ticket) {
    return ticks_of(
        greater(units->settings->gate_turn, 3 * ticket->run_distance / speed_of(units, ticket->unit)));
}

// The other side of the first gate in a unit's run that is closed to it, or NULL. Sets `turn` if any is
// contested.
static const GateSide *opposition(const Queue *queue, Ticket *ticket) {
    const Units *units = queue->orders->units;
    for (uint32_t step = 0; step < ticket->run_length; step++) {
        uint32_t mouth = ticket->run[step];
        const Gate *gate = &queue->orders->nav->gates.list.at[mouth / 2];
        GateState *state = &queue->states[mouth / 2];
        if ((step ? turns_sharing(gate, state) : state->sharing) != MUSTER_SHARING_TURNS) continue;
        const GateSide *other = side_at(queue->states, mouth ^ 1);
        ticket->turn = TURN_HELD;
        bool waited_longer = other->waits_since < side_at(queue->states, queue->number)->waits_since;
        if (uses_gate(ticket)
                ? settle_turn(gate, state) != mouth % 2 && !step
                : other->users ||
                      (waited_longer && (units->now.tick > other->waits_since + turn_ticks(units, ticket) ||
                                         !state->sides[mouth % 2].users)))
            return other;
    }
    return NULL;
}

void turns_admit(Queue *queue) {
    const GateState *state = queue->state;
    float radius = greater(state->sides[0].radius, state->sides[1].radius),
          hold = NEAR_RADII * radius + queue->gate->width / 2;
    settle_turn(queue->gate, queue->state);
    uint32_t last_admitted = 0;
    for (uint32_t place = 0; place < queue->count; place++)
        if (queue_ticket(queue, place)->admitted) last_admitted = place;
    for (uint32_t place = 0; place < queue->count; place++) {
        Ticket *ticket = queue_ticket(queue, place);
        bool counted = uses_gate(ticket);
        ticket->admitted |= place < last_admitted; // whoever stands before one that is admitted has to go too
        ticket->turn = TURN_NONE;
        bool may_be_held = ticket->run_length > 1 || state->sharing == MUSTER_SHARING_TURNS;
        const GateSide *other = may_be_held ? opposition(queue, ticket) : NULL;
        if (other && queue->hold == 0) {
            queue->hold = hold;
            queue->held_for = other->first;
        }
        ticket->admitted = !other && (uses_gate(ticket) || (ticket->distance < hold && queue->hold == 0));
        if (ticket->admitted && ticket->turn) ticket->turn = TURN_OWN;
        for (uint32_t step = 0; ticket->admitted && !counted && step < ticket->run_length; step++)
            side_at(queue->states, ticket->run[step])->users++;
        if (ticket->admitted || ticket->distance > 2 * hold)
            ticket->waits_since = 0;
        else if (!ticket->waits_since)
            ticket->waits_since = queue->orders->units->now.tick + 1;
    }
}
