// Sorts the tickets into each gate's two queues, and serves those. Gates that have nothing to do with each
// other are served on any thread, and those that share runs one after another.
#include "sim/base/invariant.h"
#include "sim/base/marks.h"
#include "sim/gates/queue.h"

enum { GRAIN = 512, FRONT = 24 };

// In the keys of Queues.order, which at first have a mouth above and a ticket below.
#define SPENT NONE          // for the mouth
#define HAS_RUN 0x80000000u // beside the ticket

typedef struct Job {
    Queues *queues;
    Orders *orders;
    uint8_t shifts;
} Job;

// Room for a sort comes after the keys.
static bool list_tickets(const Job *job) {
    Queues *queues = job->queues;
    const uint8_t *shifts = queues->shifts.at;
    uint32_t all = queues->tickets.count, count = queues->order.count = 0;
    for (uint32_t i = 0; (i = marks_next(shifts, i, all, job->shifts)) < all;) {
        uint32_t end = all - i < GRAIN / 16 ? all : i + GRAIN / 16;
        if (!array_reserve(job->orders->memory, &queues->order, 2 * ((size_t)count + end - i))) return false;
        for (uint64_t *keys = queues->order.at; i < end; i++) {
            keys[count] = i;
            count += (shifts[i] & job->shifts) != 0;
        }
    }
    queues->order.count = count;
    return true;
}

static bool measure(const Job *job, Ticket *ticket, KnownMouth *known) {
    const Units *units = job->orders->units;
    if (!state_is_awake(units->state.at[ticket->unit]) || units_is_ghostly(units, ticket->unit)) return false;
    if (lookout_measure(job->orders, ticket, known)) return true;
    if (!lookout_scan(job->orders, ticket->unit, ticket)) return false;
    queues_note_run(job->queues, ticket);
    return lookout_measure(job->orders, ticket, known);
}

static void measure_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    Ticket *tickets = job->queues->tickets.at;
    uint64_t *keys = job->queues->order.at;
    KnownMouth known = {.number = NONE};
    for (uint32_t i = begin; i < end; i++) {
        uint32_t index = key_index(keys[i]);
        Ticket *ticket = &tickets[index];
        keys[i] =
            measure(job, ticket, &known)
                ? key_of_whole(orders_first_mouth(job->orders, job->orders->units->layer.at[ticket->unit]) +
                                   ticket->run[0],
                               index | (ticket->run_length > 1 ? HAS_RUN : 0))
                : key_of_whole(SPENT, index);
    }
}

static void mark_run(const Job *job, const Ticket *ticket) {
    GateState *states = queues_gates_of(job->queues, job->orders->units, ticket->unit);
    for (uint32_t step = 0; step < ticket->run_length; step++)
        states[ticket->run[step] / 2].in_run = queues_round_of(job->queues, ticket->run[step] / 2);
}

// Marks the gates of runs, and takes back the spent tickets. The last of all takes the place of each, and its
// key has to follow. Afterwards the keys are in the order of their tickets, and none is spent.
static void sift_keys(const Job *job) {
    Queues *queues = job->queues;
    uint64_t *keys = queues->order.at;
    uint32_t count = queues->order.count, first_spent = count;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t index = key_index(keys[i]) & ~HAS_RUN;
        if (key_index(keys[i]) & HAS_RUN) {
            mark_run(job, &queues->tickets.at[index]);
            keys[i] = key_of_whole(key_whole(keys[i]), index);
        }
        if (key_whole(keys[i]) != SPENT) continue;
        queues_take_back(queues, index);
        while (count > i && key_whole(keys[count - 1]) == SPENT) count--;
        if (count > i && key_index(keys[count - 1]) == queues->tickets.count)
            keys[i] = key_of_whole(key_whole(keys[--count]), index);
        else
            first_spent = i;
    }
    uint32_t kept = first_spent < count ? first_spent : count;
    for (uint32_t i = kept; i < count; i++)
        if (key_whole(keys[i]) != SPENT) keys[kept++] = keys[i];
    queues->order.count = kept;
}

// Of the keys that have the same mouth as this one. Neighbours mostly have.
static uint32_t end_of_run(const Keys *keys, uint32_t index) {
    uint32_t mouth = key_whole(keys->at[index]);
    while (++index < keys->count && key_whole(keys->at[index]) == mouth) continue;
    return index;
}

// Counts the tickets of each mouth, and lists their gates in the room after the keys. Returns how many.
static uint32_t count_by_mouth(Queues *queues) {
    uint64_t *gates = queues->order.at + queues->order.count;
    uint32_t count = 0, *places = queues->places.at;
    for (uint32_t i = 0, end; i < queues->order.count; i = end) {
        uint32_t mouth = key_whole(queues->order.at[i]);
        if (!places[mouth] && !places[mouth ^ 1]) gates[count++] = key_of_whole(mouth / 2, 0);
        end = end_of_run(&queues->order, i);
        places[mouth] += end - i;
    }
    return count;
}

static GateVisit visit_for(const Job *job, uint32_t number, uint32_t first) {
    const Queues *queues = job->queues;
    uint32_t gate = number % queues->now.gate_count, *counts = &queues->places.at[2 * (size_t)number];
    bool is_due = job->shifts & gate_shift(gate),
         is_in_run = queues->gates.at[number].in_run == queues_round_of(queues, gate);
    return (GateVisit){number,
                       first,
                       {counts[0], counts[1]},
                       is_due,
                       .is_alone = is_due && !is_in_run && !gates_is_link(&job->orders->nav->gates, gate)};
}

// A counting sort by mouth, which moves whole runs. It leaves the keys in the room after them.
static bool list_visits(const Job *job) {
    Queues *queues = job->queues;
    Memory *memory = job->orders->memory;
    uint32_t count = queues->order.count;
    if (!count) return true;
    if (!array_resize(memory, &queues->places, 2 * (size_t)queues->gates.count, 0)) return false;
    uint32_t gate_count = count_by_mouth(queues), *places = queues->places.at;
    if (!array_resize(memory, &queues->visits, gate_count, 0) ||
        !array_reserve(memory, &queues->order, (size_t)count + 2 * (size_t)gate_count)) {
        queues->places.count = 0;
        return false;
    }
    uint64_t *keys = queues->order.at, *spare = keys + count;
    keys_sort(spare, spare + gate_count, gate_count);
    for (uint32_t i = 0, first = 0; i < gate_count; i++) {
        const GateVisit *visit = &queues->visits.at[i];
        queues->visits.at[i] = visit_for(job, key_whole(spare[i]), first);
        for (uint32_t side = 0; side < 2; first += visit->count[side++])
            places[2 * visit->gate + side] = first;
    }
    for (uint32_t i = 0; i < count;) {
        uint32_t mouth = key_whole(keys[i]), place = places[mouth];
        for (; i < count && key_whole(keys[i]) == mouth; i++) spare[place++] = keys[i];
        places[mouth] = place;
    }
    for (uint32_t i = 0; i < gate_count; i++)
        memset(&places[2 * (size_t)queues->visits.at[i].gate], 0, 2 * sizeof *places);
    return true;
}

static Queue queue_of(const Job *job, const GateVisit *visit, uint32_t side) {
    Queues *queues = job->queues;
    const Gates *gates = &job->orders->nav->gates;
    uint32_t gate = visit->gate % queues->now.gate_count;
    return (Queue){queues,
                   job->orders,
                   &gates->list.at[gate],
                   &queues->gates.at[visit->gate - gate],
                   &queues->gates.at[visit->gate],
                   2 * gate + side,
                   gates_mouth(gates, 2 * gate + side),
                   queues->order.at + visit->first + side * visit->count[0],
                   visit->count[side],
                   .held_for = NONE};
}

static void sort_queues(const Job *job, const GateVisit *visit) {
    const Queues *queues = job->queues;
    uint64_t *keys = queues->order.at + visit->first;
    for (uint32_t side = 0; side < 2; keys += visit->count[side++]) {
        uint64_t *spare = keys + queues->order.count;
        for (uint32_t i = 0; i < visit->count[side]; i++)
            keys[i] = key_of(queues->tickets.at[key_index(spare[i])].distance, key_index(spare[i]));
        keys_sort(keys, spare, visit->count[side]);
    }
}

static void register_queues(const Job *job, const GateVisit *visit) {
    for (uint32_t side = 0; side < 2; side++) {
        Queue queue = queue_of(job, visit, side);
        turns_register(&queue, job->shifts);
    }
}

static Vec way_out_of(const Queue *queue) {
    Vec sum = {0, 0};
    for (uint32_t place = 0; place < queue->count && place < FRONT; place++)
        sum = add(sum, queue_ticket(queue, place)->way_out);
    return normalized(sum);
}

// Returns how many have entered since the last serving.
static float count_queue(const Queue *queue, float seconds) {
    const Units *units = queue->orders->units;
    float entered = 0;
    uint32_t queued = 0;
    for (uint32_t place = 0; place < queue->count; place++) {
        const Ticket *ticket = queue_ticket(queue, place);
        INVARIANT(ticket->run[0] == queue->number && ticket->pace >= 0);
        INVARIANT(!place || queue_ticket(queue, place - 1)->distance <= ticket->distance);
        INVARIANT(ticket->admitted || ticket->turn != TURN_OWN);
        queued += units->state.at[ticket->unit] == MUSTER_QUEUED;
        if (ticket->phase != PHASE_INSIDE) continue;
        float depth = dot(sub(units->position.at[ticket->unit], queue->mouth.middle), queue->mouth.inward);
        entered += depth > 0 && depth <= dot(units->velocity.at[ticket->unit], queue->mouth.inward) * seconds;
    }
    queue->state->sides[queue->number % 2].queued = queued;
    return entered;
}

static void serve_gate(const Job *job, GateVisit *visit) {
    Queue sides[2] = {queue_of(job, visit, 0), queue_of(job, visit, 1)};
    GateState *state = sides[0].state;
    float seconds = (float)job->queues->now.period * TICK_SECONDS, entered = 0;
    state->sharing = (uint8_t)turns_sharing(sides[0].gate, state);
    for (uint32_t side = 0; side < 2; side++) state->sides[side].count = sides[side].count;
    for (uint32_t side = 0; side < 2; side++) {
        Queue *queue = &sides[side];
        if (!queue->count) continue;
        turns_admit(queue);
        queue_meter(queue);
        if (state->sharing != MUSTER_SHARING_NONE) queue_stand_aside(queue, way_out_of(&sides[!side]));
        visit->looks[side] = queue_weigh_wait(queue);
        entered += count_queue(queue, seconds);
        entered += gates_is_link(&job->orders->nav->gates, queue->number / 2) && queue_launch(queue);
    }
    state->flow += (entered - state->flow * seconds) / 2; // over about two seconds
}

static void serve_lone_gates(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        GateVisit *visit = &job->queues->visits.at[i];
        sort_queues(job, visit);
        if (!visit->is_alone) continue;
        register_queues(job, visit);
        serve_gate(job, visit);
    }
}

// All are counted before any is admitted.
static void serve_other_gates(const Job *job) {
    Queues *queues = job->queues;
    const Units *units = job->orders->units;
    for (uint32_t i = 0; i < queues->visits.count; i++)
        if (!queues->visits.at[i].is_alone) register_queues(job, &queues->visits.at[i]);
    for (uint32_t i = 0; i < units->flights.count; i++)
        if (job->shifts & gate_shift(job->orders->nav->gates.first_link + units->flights.at[i].jump / 2))
            turns_register_flight(queues, job->orders, &units->flights.at[i]);
    for (uint32_t i = 0; i < queues->visits.count; i++) {
        GateVisit *visit = &queues->visits.at[i];
        if (visit->is_due && !visit->is_alone) serve_gate(job, visit);
        for (uint32_t side = 0; side < 2; side++) {
            if (!visit->looks[side]) continue;
            Queue queue = queue_of(job, visit, side);
            queue_look_for_ways(&queue);
        }
    }
}

void queues_serve(Queues *queues, Orders *orders, uint8_t shifts) {
    Job job = {queues, orders, shifts};
    queues->visits.count = 0;
    if (!list_tickets(&job)) return;
    Workers *workers = queues->order.count > 2 * GRAIN ? orders->nav->workers : NULL;
    workers_run(workers, measure_run, &job, queues->order.count, GRAIN);
    sift_keys(&job);
    if (!list_visits(&job)) return;
    workers_run(workers, serve_lone_gates, &job, queues->visits.count, 1);
    serve_other_gates(&job);
}
