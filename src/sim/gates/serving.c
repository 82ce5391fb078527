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

static bool list_visits(const Job *job) {
    Queues *queues = job->queues;
    const uint64_t *keys = queues->order.at;
    for (uint32_t i = 0; i < queues->order.count;) {
        GateVisit visit = {.gate = key_whole(keys[i]) / 2, .first = i};
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t first = i;
            while (i < queues->order.count && key_whole(keys[i]) == 2 * visit.gate + side) i++;
            visit.count[side] = i - first;
        }
        uint32_t gate = visit.gate % queues->now.gate_count;
        visit.is_due = job->shifts & gate_shift(gate);
        visit.is_alone = visit.is_due &&
                         queues->gates.at[visit.gate].in_run != queues_round_of(queues, gate) &&
                         !gates_is_link(&job->orders->nav->gates, gate);
        if (!array_push(job->orders->memory, &queues->visits, visit)) return false;
    }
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
        for (uint32_t i = 0; i < visit->count[side]; i++)
            keys[i] = key_of(queues->tickets.at[key_index(keys[i])].distance, key_index(keys[i]));
        keys_sort(keys, keys + queues->order.count, visit->count[side]);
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
    if (queues->order.count)
        keys_sort(queues->order.at, queues->order.at + queues->order.count, queues->order.count);
    if (!list_visits(&job)) return;
    workers_run(workers, serve_lone_gates, &job, queues->visits.count, 1);
    serve_other_gates(&job);
}
