// Gives out the tickets and takes them back, and says which gates are served when.
#include "sim/base/invariant.h"
#include "sim/base/marks.h"
#include "sim/gates/queue.h"
#include "sim/orders/path.h"
#include "sim/units/update_rate.h"

enum { GRAIN = 256, ALL_SHIFTS = (1 << SHIFTS) - 1 };
_Static_assert(LONGEST_STRIDE / 2 <= SHIFTS, "every tick of a period has a shift");
enum { GAINS = 1, LOSES = 2 }; // in Job.changes

bool queues_reserve(Queues *queues, Memory *memory, uint32_t rows) {
    return rows <= queues->ticket_of.count || array_resize(memory, &queues->ticket_of, rows, 0xff);
}

void queues_take_back(Queues *queues, uint32_t index) {
    uint32_t unit = queues->tickets.at[index].unit;
    INVARIANT(queues->ticket_of.at[unit] == index);
    queues->tickets.at[index] = queues->tickets.at[--queues->tickets.count];
    queues->shifts.at[index] = queues->shifts.at[--queues->shifts.count];
    queues->ticket_of.at[queues->tickets.at[index].unit] = index;
    queues->ticket_of.at[unit] = NONE;
}

static bool follow_gate_numbers(Queues *queues, const Orders *orders) {
    const Nav *nav = orders->nav;
    size_t count = (size_t)nav->gates.list.count * (orders->units->now.last_slot + 1);
    if (queues->now.gate_revision == nav->state.gate_revision &&
        (count == queues->gates.count || array_resize(orders->memory, &queues->gates, count, 0)))
        return true;
    while (queues->tickets.count) queues_take_back(queues, queues->tickets.count - 1);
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
        while (queues->tickets.count) queues_take_back(queues, queues->tickets.count - 1);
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
        queues_note_run(queues, ticket);
        if (!ticket->run_length) queues_take_back(queues, i);
    }
}

void queues_expect(const void *context, Orders *orders) {
    const Queues *queues = context;
    const Units *units = orders->units;
    for (uint32_t i = 0;
         queues->now.gate_revision == orders->nav->state.gate_revision && i < queues->tickets.count; i++) {
        const Ticket *ticket = &queues->tickets.at[i];
        if (!(ticket->traits & TICKET_ON_THIN_ROUTE) && units->now.longest_stride > 1) continue;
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
    uint8_t *changes; // by index in Units.due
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

static void note_traits(const Units *units, Ticket *ticket) {
    ticket->traits = (units->path.at[ticket->unit].ribbon == NO_RIBBON ? TICKET_ON_THIN_ROUTE : 0) |
                     (units_shut_out(units, ticket->unit) ? TICKET_SHUT_OUT : 0);
}

// A ticket that the unit has is brought up to date. Returns its change.
static uint8_t scan(const Job *job, uint32_t unit) {
    Ticket *ticket = queues_ticket(job->queues, unit);
    job->orders->units->path.at[unit].has_turned = false;
    if (!ticket) return lookout_finds_gate(job->orders, unit) ? GAINS : 0;
    if (!lookout_scan(job->orders, unit, ticket)) return LOSES;
    queues_note_run(job->queues, ticket);
    return 0;
}

// In a large crowd, a turn of its lane is news only to one that measures its way by the next corner, or whose
// way out others have to keep clear of.
static bool has_turned(const Units *units, uint32_t unit, const Ticket *ticket) {
    bool minds_lane = units->now.longest_stride == 1 ||
                      (ticket && (ticket->phase == PHASE_FAR || ticket->turn != TURN_NONE));
    return units->path.at[unit].has_turned &
           (minds_lane ? TURNED_ON_ROUTE | TURNED_IN_LANE : TURNED_ON_ROUTE);
}

// Whose turn it is to scan cannot be foreseen, so they are listed without a branch.
static void look_out(const Job *job, uint32_t begin, uint32_t end) {
    const Units *units = job->orders->units;
    uint8_t *changes = job->changes;
    uint32_t period = update_rate_relaxed(units, 2 * SLOW_TICKS, 4), count = 0;
    uint8_t scanners[GRAIN] = {0}; // from `begin`
    bool has_tickets = job->queues->tickets.count > 0;
    memset(changes + begin, 0, end - begin);
    for (uint32_t i = begin; has_tickets && units->now.longest_stride > 1 && i < end; i++)
        queues_fetch_ticket(job->queues, units->due.at[i]);
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = units->due.at[i];
        Ticket *ticket = has_tickets ? queues_ticket(job->queues, unit) : NULL;
        if (!minds_gates(job->orders, unit)) {
            units->path.at[unit].has_turned = true;
            changes[i] = ticket ? LOSES : 0;
            continue;
        }
        if (ticket) note_traits(units, ticket);
        scanners[count] = (uint8_t)(i - begin);
        bool is_news = has_turned(units, unit, ticket);
        count +=
            is_news | update_rate_chore_is_due(units, units->update_rate.at[unit].steered_at, unit, period);
    }
    for (uint32_t i = 0; i < count; i++)
        changes[begin + scanners[i]] = scan(job, units->due.at[begin + scanners[i]]);
}

static void look_run(void *context, uint32_t begin, uint32_t end) {
    for (; begin < end; begin += GRAIN) look_out(context, begin, end - begin < GRAIN ? end : begin + GRAIN);
}

static void fill_in_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t i = begin; (i = marks_next(job->changes, i, end, GAINS)) < end; i++) {
        Ticket *ticket = queues_ticket(job->queues, job->orders->units->due.at[i]);
        if (!ticket) continue;
        lookout_scan(job->orders, ticket->unit, ticket);
        note_traits(job->orders->units, ticket);
        queues_note_run(job->queues, ticket);
    }
}

// For want of memory a unit goes without, and is still a solid body.
static void give_ticket(Queues *queues, Memory *memory, uint32_t unit) {
    if (!array_reserve(memory, &queues->shifts, (size_t)queues->shifts.count + 1) ||
        !array_push(memory, &queues->tickets, (Ticket){.unit = unit}))
        return;
    queues->shifts.at[queues->shifts.count++] = 0;
    queues->ticket_of.at[unit] = queues->tickets.count - 1;
}

static void change_tickets(Job *job) {
    Queues *queues = job->queues;
    const Orders *orders = job->orders;
    const Indices *due = &orders->units->due;
    uint32_t given = 0;
    for (uint32_t i = 0; (i = marks_next(job->changes, i, due->count, GAINS | LOSES)) < due->count; i++) {
        if (job->changes[i] == LOSES)
            queues_take_back(queues, queues->ticket_of.at[due->at[i]]);
        else
            give_ticket(queues, orders->memory, due->at[i]);
        given += job->changes[i] == GAINS;
    }
    if (given)
        workers_run(given > GRAIN / 8 ? orders->nav->workers : NULL, fill_in_run, job, due->count, GRAIN);
}

static void begin_round(Queues *queues, Memory *memory) {
    queues->now.round++;
    queues->now.served = 0;
    array_trim(memory, &queues->tickets, 0);
    array_trim(memory, &queues->shifts, 0);
    array_trim(memory, &queues->order, queues->tickets.count);
}

// A small crowd's gates are all served at once. Else the shifts follow each other, so that no tick bears all.
static void serve_next_shifts(Queues *queues, Orders *orders) {
    const UnitsState *now = &orders->units->now;
    bool at_once = now->longest_stride == 1;
    uint32_t period = queues->now.period = at_once ? QUICK_TICKS / 2 : now->longest_stride / 2;
    if (at_once && now->tick % period) return;
    if (queues->now.served == ALL_SHIFTS) begin_round(queues, orders->memory);
    uint32_t before = queues->now.served;
    queues->now.served = at_once ? ALL_SHIFTS : (((before + 1) << SHIFTS / period) - 1) & ALL_SHIFTS;
    queues_serve(queues, orders, (uint8_t)(queues->now.served & ~before));
}

void queues_run(Queues *queues, Orders *orders, uint8_t *scratch) {
    Job job = {queues, orders, scratch};
    Units *units = orders->units;
    if (!follow_gate_numbers(queues, orders) || !orders->nav->gates.list.count) return;
    workers_run(orders->nav->workers, look_run, &job, units->due.count, GRAIN);
    change_tickets(&job);
    if (units->now.has_ghosts && orders->nav->links.list.count) launch_ghosts(orders);
    serve_next_shifts(queues, orders);
    update_rate_follow_states(units, orders->nav->workers);
}
