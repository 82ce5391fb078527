// Queues and turns at gates. A unit that is bound for a gate holds a ticket; the others carry no gate state.
// Every few ticks a gate's tickets are sorted by mouth and distance, and each is told its pace. In a large
// crowd the gates are served in shifts, some on each tick. Each layer has its own queues and turns, and
// ghosts have none.
#ifndef SIM_GATES_QUEUES_H
#define SIM_GATES_QUEUES_H

#include "muster_inspect.h"
#include "sim/orders/orders.h"

typedef enum Phase {
    PHASE_FAR,      // a corner hides the mouth
    PHASE_IN_SIGHT, // it walks straight at the mouth
    PHASE_INSIDE,
} Phase;

typedef enum Turn {
    TURN_NONE, // its gates are not contested
    TURN_HELD,
    TURN_OWN,
} Turn;

enum { LONGEST_RUN = 8, SHIFTS = 8 };

enum { TICKET_ON_THIN_ROUTE = 1, TICKET_SHUT_OUT = 2 };

STATE_BEGIN
typedef struct Ticket {
    uint32_t unit;
    uint32_t run[LONGEST_RUN]; // its mouth, and those of the narrow gates that follow closely
    float run_distance;        // from its mouth to the end of the run
    Vec via;                   // while far: the next corner,
    float beyond;              // and the route from there to the mouth
    Vec way_out;               // the direction in which it will leave the far mouth
    float distance;            // to the mouth; negative inside
    uint32_t waits_since;      // one more than a tick, or 0
    uint8_t run_length, phase;
    uint8_t admitted; // it may enter, even if the turn passes to the other side
    // What the gate last told it:
    uint8_t turn;
    float route_left; // as if it went on as the first of its queue does, so that its rank follows its place
    float pace;       // the most speed
    Vec aside;        // the velocity that clears the way out
    uint32_t waits_for;
    uint16_t ahead;
    uint8_t reason;
    uint8_t traits; // as the unit was when it last steered, so that serving need not read its route
} Ticket;

// One direction of a gate.
typedef struct GateSide {
    uint32_t count, queued; // in its own queue
    uint32_t users, inside; // users are inside, or admitted to a run that it is part of
    uint32_t waits_since;   // the earliest of those that wait for such a run, or NONE
    uint32_t first;         // the user that last got on, or else the next to come
    float due_in;           // seconds until that one is there
    float radius, speed;    // the largest and fastest
    float weighed;          // the wait for which its queue last looked for other ways, in seconds
} GateSide;

typedef struct GateState {
    uint32_t round;     // the last with anyone bound for it; in a later one the rest is out of date
    uint32_t in_run;    // the last round in which it was part of a run of several gates
    float flow;         // units a second that enter, lately
    uint8_t obstructed; // a standing body is in or near it
    uint8_t turn;       // the side that it serves
    uint8_t disputed;   // both sides are using it
    uint8_t sharing;    // a muster_sharing
    GateSide sides[2];
} GateState;

typedef struct QueuesState {
    uint32_t gate_revision, gate_count;
    uint32_t round;  // of serving
    uint32_t period; // ticks from one to the next
    uint32_t served; // a bit for each shift that has been served in this round
} QueuesState;
STATE_END

typedef ARRAY(GateState) GateStates;

// The tickets for one gate in a serving.
typedef struct GateVisit {
    uint32_t gate;     // among Queues.gates
    uint32_t first;    // in Queues.order
    uint32_t count[2]; // by side
    bool is_due;       // else its tickets are here only for later gates of their runs
    bool is_alone;     // it shares no run or flight with others, so any thread may serve it
    bool looks[2];     // for other ways
} GateVisit;

typedef struct Queues {
    QueuesState now;
    ARRAY(Ticket) tickets;
    ARRAY(uint8_t) shifts;   // by ticket: a bit for the shift of each gate in its run
    Indices ticket_of;       // by unit; NONE if it has none
    GateStates gates;        // by layer slot and gate
    Keys order;              // scratch: the tickets of a serving by mouth and distance
    Indices places;          // scratch: by mouth of each layer; 0 between servings
    ARRAY(GateVisit) visits; // scratch
} Queues;

#define QUEUE_PARTS(VALUE, LIST, SCRATCH)                                                                    \
    VALUE(queues.now)                                                                                        \
    LIST(queues.tickets)                                                                                     \
    LIST(queues.shifts)                                                                                      \
    LIST(queues.ticket_of)                                                                                   \
    LIST(queues.gates) SCRATCH(queues.order) SCRATCH(queues.places) SCRATCH(queues.visits)

bool queues_reserve(Queues *queues, Memory *memory, uint32_t rows);

// Gives out and takes back tickets, and serves the gates when that is due. `scratch` has a byte for each
// unit that is due.
void queues_run(Queues *queues, Orders *orders, uint8_t *scratch);

// After a change of the map, the gates that it left alone keep their queues and turns.
void queues_follow_map(Queues *queues, const Orders *orders);

// A PlannerHooks.expect_queues. Those on ribbons are in the field already.
void queues_expect(const void *context, Orders *orders);

// NULL if the unit has none.
static inline Ticket *queues_ticket(const Queues *queues, uint32_t unit) {
    return queues->ticket_of.at[unit] == NONE ? NULL : &queues->tickets.at[queues->ticket_of.at[unit]];
}

// The same, for one that is about to be read.
static inline Ticket *queues_fetch_ticket(const Queues *queues, uint32_t unit) {
    Ticket *ticket = queues_ticket(queues, unit);
    if (!ticket) return NULL;
    __builtin_prefetch(ticket);
    __builtin_prefetch(&ticket->traits);
    return ticket;
}

// By gate, for a unit's layer.
static inline GateState *queues_gates_of(const Queues *queues, const Units *units, uint32_t unit) {
    return queues->gates.at + (size_t)units_layer_slot(units, unit) * queues->now.gate_count;
}

static inline bool queues_is_contested(const Queues *queues, const Units *units, const Ticket *ticket) {
    return queues_gates_of(queues, units, ticket->unit)[ticket->run[0] / 2].sharing != MUSTER_SHARING_NONE;
}

// A bit.
static inline uint8_t gate_shift(uint32_t gate) {
    return (uint8_t)(1u << gate % SHIFTS);
}

// In which a gate was last served, or would have been. It is never 0.
static inline uint32_t queues_round_of(const Queues *queues, uint32_t gate) {
    return queues->now.round + (queues->now.served & gate_shift(gate) ? 2 : 1);
}

// Of the first layer in which anybody was bound for it at the last serving; or NULL.
static inline const GateState *queues_gate(const Queues *queues, uint32_t gate) {
    for (uint32_t at = gate; gate < queues->now.gate_count && at < queues->gates.count;
         at += queues->now.gate_count)
        if (queues->gates.at[at].round == queues_round_of(queues, gate)) return &queues->gates.at[at];
    return NULL;
}

#endif
