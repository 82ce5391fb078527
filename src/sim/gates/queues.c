// Keeps the tickets, and serves each gate's two queues.
#include "sim/base/invariant.h"
#include "sim/gates/queue.h"
#include "sim/orders/path.h"
#include "sim/units/update_rate.h"

enum { GRAIN = 256, FRONT = 24 };

bool queues_reserve(Queues *queues, Memory *memory, uint32_t rows) {
    return (rows <= queues->ticket_of.count || array_resize(memory, &queues->ticket_of, rows, 0xff)) &&
           array_reserve(memory, &queues->changes, rows);
}

static void take_back(Queues *queues, uint32_t index) {
    uint32_t unit = queues->tickets.at[index].unit;
    INVARIANT(queues->ticket_of.at[unit] == index);
    queues->tickets.at[index] = queues->tickets.at[--queues->tickets.count];
    queues->ticket_of.at[queues->tickets.at[index].unit] = index;
    queues->ticket_of.at[unit] = NONE;
}

static bool follow_gate_numbers(Queues *queues, const Orders *orders) {
    const Nav *nav = orders->nav;
    size_t count = (size_t)nav->gates.list.count * (orders->units->now.last_slot + 1);
    if (queues->now.gate_revision == nav->state.gate_revision &&
        (count == queues->gates.count || array_resize(orders->memory, &queues->gates, count, 0)))
        return true;
    while (queues->tickets.count) take_back(queues, queues->tickets.count - 1);
    if (!array_reset(orders->memory, &queues->gates, count, 0)) return false;
    queues->now.gate_count = nav->gates.list.count;
    queues->now.gate_revision = nav->state.gate_revision;
    return true;
}

// Each layer has a row of states, and the rows grow with the number of gates.
static bool widen_states(Queues *queues, const Orders *orders) {
    size_t before = queues->now.gate_count, now = orders->nav->gates.list.count,
           layers = before ? queues->gates.count / before : 0;
    if (!array_resize(orders->memory, &queues->gates, now * layers, 0)) return false;
    for (size_t layer = layers; now > before && layer-- > 1;) {
        GateState *row = queues->gates.at + layer * now;
        memmove(row, queues->gates.at + layer * before, before * sizeof *row);
        memset(row - (now - before), 0, (now - before) * sizeof *row);
    }
    queues->now.gate_count = (uint32_t)now;
    return true;
}

void queues_follow_map(Queues *queues, const Orders *orders) {
    const Gates *gates = &orders->nav->gates;
    if (queues->now.gate_revision != orders->nav->state.gate_revision || !widen_states(queues, orders)) {
        while (queues->tickets.count) take_back(queues, queues->tickets.count - 1);
        queues->gates.count = 0;
        queues->now.gate_revision = orders->nav->state.gate_revision - 1; // so they start afresh
        return;
    }
    for (uint32_t i = 0; i < gates->ended.count; i++)
        for (uint32_t at = key_whole(gates->ended.at[i]); at < queues->gates.count; at += gates->list.count)
            queues->gates.at[at] = (GateState){0};
    for (uint32_t i = queues->tickets.count; i-- > 0;) {
        Ticket *ticket = &queues->tickets.at[i];
        for (uint32_t step = 0; step < ticket->run_length; step++)
            if (gates_has_ended(gates, ticket->run[step] / 2)) ticket->run_length = (uint8_t)step;
        orders->units->path.at[ticket->unit].has_turned = true;
        if (!ticket->run_length) take_back(queues, i);
    }
}

void queues_expect(const void *context, Orders *orders) {
    const Queues *queues = context;
    const Units *units = orders->units;
    for (uint32_t i = 0;
         queues->now.gate_revision == orders->nav->state.gate_revision && i < queues->tickets.count; i++) {
        const Ticket *ticket = &queues->tickets.at[i];
        const PathCursor *path = &units->path.at[ticket->unit];
        bool counts =
            units->state.at[ticket->unit] == MUSTER_MOVING || units->state.at[ticket->unit] == MUSTER_QUEUED;
        for (uint32_t step = 0; counts && path->ribbon == NO_RIBBON && path->crowding != CROWDING_UNDER_WAY &&
                                step < ticket->run_length;
             step++)
            field_expect(orders->field,
                         orders_first_mouth(orders, units->layer.at[ticket->unit]) + ticket->run[step], 1,
                         greater(ticket->distance, 0));
    }
}

typedef struct Job {
    Queues *queues;
    const Orders *orders;
} Job;

// Where nobody has got on for a while, the gate has failed, and rank and pushing decide.
static bool minds_gates(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    return state_is_awake(units->state.at[unit]) && units->state.at[unit] != MUSTER_PLANNING &&
           ((units_ticks_stuck(units, unit) < 3 * STUCK_TICKS && !units_goes_in_circles(units, unit)) ||
            units_shut_out(units, unit)) &&
           !units_frozen(units, unit) && !units_is_ghostly(units, unit) && !units->path.at[unit].in_ranks &&
           units->progress.at[unit].makes_way_for == NONE &&
           units->journey.at[unit].formation_status != FORMATION_STANDING &&
           (!is_zero(units->preferred.at[unit]) || path_takes_off(&orders->routes, &units->path.at[unit]));
}

// Whether the unit is to have a ticket. One that it has is brought up to date.
static bool look_out(const Orders *orders, uint32_t unit, Ticket *ticket) {
    const Units *units = orders->units;
    PathCursor *path = &units->path.at[unit];
    if (!minds_gates(orders, unit)) {
        path->has_turned = true;
        return false;
    }
    uint32_t period = update_rate_relaxed(units, 2 * SLOW_TICKS, 4);
    if (!path->has_turned &&
        !update_rate_chore_is_due(units, units->update_rate.at[unit].steered_at, unit, period))
        return ticket;
    path->has_turned = false;
    return lookout_scan(orders, unit, ticket ? ticket : &(Ticket){.unit = unit});
}

static void look_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = job->orders->units->due.at[i];
        Ticket *ticket = queues_ticket(job->queues, unit);
        job->queues->changes.at[i] = look_out(job->orders, unit, ticket) != (ticket != NULL);
    }
}

// For want of memory a unit goes without, and is still a solid body.
static void change_tickets(Queues *queues, const Orders *orders) {
    const Units *units = orders->units;
    for (uint32_t i = 0; i < units->due.count; i++) {
        uint32_t unit = units->due.at[i];
        if (!queues->changes.at[i]) continue;
        Ticket ticket = {.unit = unit};
        if (queues->ticket_of.at[unit] != NONE)
            take_back(queues, queues->ticket_of.at[unit]);
        else if (lookout_scan(orders, unit, &ticket) && array_push(orders->memory, &queues->tickets, ticket))
            queues->ticket_of.at[unit] = queues->tickets.count - 1;
    }
}

static void measure_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        Ticket *ticket = &job->queues->tickets.at[i];
        bool stays =
            state_is_awake(job->orders->units->state.at[ticket->unit]) &&
            !units_is_ghostly(job->orders->units, ticket->unit) &&
            (lookout_measure(job->orders, ticket) ||
             (lookout_scan(job->orders, ticket->unit, ticket) && lookout_measure(job->orders, ticket)));
        if (!stays) ticket->run_length = 0;
    }
}

// Two stable sorts leave each gate's two queues side by side, each with its first unit first.
static bool sort_tickets(Queues *queues, const Orders *orders) {
    workers_run(orders->nav->workers, measure_run, &(Job){queues, orders}, queues->tickets.count, GRAIN);
    for (uint32_t i = queues->tickets.count; i-- > 0;)
        if (!queues->tickets.at[i].run_length) take_back(queues, i);
    uint32_t count = queues->order.count = queues->tickets.count;
    if (!count) return true;
    if (!array_reserve(orders->memory, &queues->order, 2 * (size_t)count)) return false;
    uint64_t *keys = queues->order.at;
    for (uint32_t i = 0; i < count; i++) keys[i] = key_of(queues->tickets.at[i].distance, i);
    keys_sort(keys, keys + count, count);
    for (uint32_t i = 0; i < count; i++) {
        const Ticket *ticket = &queues->tickets.at[key_index(keys[i])];
        keys[i] =
            key_of_whole(orders_first_mouth(orders, orders->units->layer.at[ticket->unit]) + ticket->run[0],
                         key_index(keys[i]));
    }
    keys_sort(keys, keys + count, count);
    return true;
}

// Takes the keys of one mouth off the front of the list. `number` counts the mouths of all layers.
static Queue take_queue(Queues *queues, Orders *orders, uint32_t number, const uint64_t **key) {
    const Gates *gates = &orders->nav->gates;
    uint32_t mouth = number % (2 * gates->list.count);
    Queue queue = {queues,
                   orders,
                   &gates->list.at[mouth / 2],
                   &queues->gates.at[number / 2 - mouth / 2],
                   &queues->gates.at[number / 2],
                   mouth,
                   gates_mouth(gates, mouth),
                   *key,
                   .held_for = NONE};
    for (; *key < queues->order.at + queues->order.count && key_whole(**key) == number; ++*key)
        if (queue.count++ < FRONT)
            queue.way_out = add(queue.way_out, queue_ticket(&queue, queue.count - 1)->way_out);
    queue.way_out = normalized(queue.way_out);
    queue.state->sides[mouth % 2].count = queue.count;
    return queue;
}

// Returns how many have entered since the last serving.
static float count_queue(const Queue *queue, float seconds) {
    const Units *units = queue->orders->units;
    float entered = 0;
    for (uint32_t place = 0; place < queue->count; place++) {
        const Ticket *ticket = queue_ticket(queue, place);
        INVARIANT(ticket->run[0] == queue->number && ticket->pace >= 0);
        INVARIANT(!place || queue_ticket(queue, place - 1)->distance <= ticket->distance);
        INVARIANT(ticket->admitted || ticket->turn != TURN_OWN);
        queue->state->sides[queue->number % 2].queued += units->state.at[ticket->unit] == MUSTER_QUEUED;
        if (ticket->phase != PHASE_INSIDE) continue;
        float depth = dot(sub(units->position.at[ticket->unit], queue->mouth.middle), queue->mouth.inward);
        entered += depth > 0 && depth <= dot(units->velocity.at[ticket->unit], queue->mouth.inward) * seconds;
    }
    return entered;
}

static void serve_gate(Queue sides[2]) {
    GateState *state = sides[0].state;
    float seconds = (float)sides[0].queues->now.period * TICK_SECONDS, entered = 0;
    state->sharing = (uint8_t)turns_sharing(sides[0].gate, state);
    for (Queue *queue = sides; queue < sides + 2; queue++) {
        if (!queue->count) continue;
        turns_admit(queue);
        queue_meter(queue);
        if (state->sharing != MUSTER_SHARING_NONE) queue_stand_aside(queue, sides[queue == sides].way_out);
        queue_weigh_wait(queue);
        entered += count_queue(queue, seconds);
        entered += gates_is_link(&queue->orders->nav->gates, queue->number / 2) && queue_launch(queue);
    }
    state->flow += (entered - state->flow * seconds) / 2; // over about two seconds
}

static void serve(Queues *queues, Orders *orders) {
    const Units *units = orders->units;
    queues->now.round++;
    if (!sort_tickets(queues, orders)) return;
    for (uint32_t i = 0; i < queues->order.count; i++)
        turns_register(queues, orders, &queues->tickets.at[key_index(queues->order.at[i])]);
    for (uint32_t i = 0; i < units->flights.count; i++)
        turns_register_flight(queues, orders, &units->flights.at[i]);
    for (const uint64_t *key = queues->order.at;
         queues->order.count && key < queues->order.at + queues->order.count;) {
        uint32_t mouth = key_whole(*key) & ~1u;
        Queue sides[2];
        for (uint32_t side = 0; side < 2; side++)
            sides[side] = take_queue(queues, orders, mouth + side, &key);
        serve_gate(sides);
    }
}

void queues_run(Queues *queues, Orders *orders) {
    Units *units = orders->units;
    if (!follow_gate_numbers(queues, orders) || !orders->nav->gates.list.count) return;
    workers_run(orders->nav->workers, look_run, &(Job){queues, orders}, units->due.count, GRAIN);
    change_tickets(queues, orders);
    if (units->now.has_ghosts && orders->nav->links.list.count) launch_ghosts(orders);
    queues->now.period = units->now.longest_stride == 1 ? QUICK_TICKS / 2 : units->now.longest_stride / 2;
    if (units->now.tick % queues->now.period == 0) serve(queues, orders);
    update_rate_follow_states(units);
}
