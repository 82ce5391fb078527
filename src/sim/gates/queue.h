// The tickets for one mouth of a gate, in order of their distance from it, and the rules that serve them.
#ifndef SIM_GATES_QUEUE_H
#define SIM_GATES_QUEUE_H

#include "sim/gates/queues.h"

typedef struct Queue {
    Queues *queues;
    Orders *orders;
    const Gate *gate;
    GateState *states; // of its layer, by gate
    GateState *state;
    uint32_t number; // of its mouth
    Mouth mouth;
    const uint64_t *keys;
    uint32_t count;
    // Set by the gate's turns:
    float hold;        // those that are not admitted stay this far back; 0 if they may come on
    uint32_t held_for; // a unit of the other side
} Queue;

static inline Ticket *queue_ticket(const Queue *queue, uint32_t place) {
    return &queue->queues->tickets.at[key_index(queue->keys[place])];
}

// Of two units, either of which may be NONE, the one that got on last.
static inline uint32_t fresher_of(const Units *units, uint32_t a, uint32_t b) {
    return a == NONE || (b != NONE && units->clocks.at[b].progress >= units->clocks.at[a].progress) ? b : a;
}

// ---- queues.c

void queues_take_back(Queues *queues, uint32_t index); // of a ticket

// After its run has changed.
static inline void queues_note_run(const Queues *queues, const Ticket *ticket) {
    uint8_t shifts = 0, *known = &queues->shifts.at[ticket - queues->tickets.at];
    for (uint32_t step = 0; step < ticket->run_length; step++) shifts |= gate_shift(ticket->run[step] / 2);
    if (*known != shifts) *known = shifts; // threads share these lines of the cache
}

// ---- serving.c

// Serves the gates of some shifts.
void queues_serve(Queues *queues, Orders *orders, uint8_t shifts);

// ---- lookout.c

// Whether a gate is near on the route of a unit that has no ticket.
bool lookout_finds_gate(const Orders *orders, uint32_t unit);

// Finds the unit's next gate. False if there is none near. It writes only the ticket.
bool lookout_scan(const Orders *orders, uint32_t unit, Ticket *ticket);

// The mouth that was last measured to, since the next ticket is mostly for the same.
typedef struct KnownMouth {
    uint32_t number; // or NONE
    Mouth mouth;
} KnownMouth;

// Measures the way to the mouth. False once the unit has left by the far one.
bool lookout_measure(const Orders *orders, Ticket *ticket, KnownMouth *known);

// ---- turns.c

// Counts a queue into the gates of its runs. Those of other shifts keep their counts, and only take note of
// it.
void turns_register(const Queue *queue, uint8_t shifts);
void turns_register_flight(Queues *queues, const Orders *orders, const Flight *flight);
muster_sharing turns_sharing(const Gate *gate, const GateState *state);
void turns_admit(Queue *queue);

// ---- meter.c

// Paces each unit so that it comes to the mouth on its turn.
void queue_meter(const Queue *queue);

// Whether the queue faces a wait that its routes did not count on.
bool queue_weigh_wait(const Queue *queue);

// Has it ask for other ways. This writes what other queues share.
void queue_look_for_ways(const Queue *queue);

// ---- aside.c

// Moves the queue out of the way of those who leave by its mouth, in that direction.
void queue_stand_aside(const Queue *queue, Vec way_out);

// ---- launch.c

// Lets the first in the queue for a link take off, if it is there and the air is clear. Returns whether it
// did.
bool queue_launch(const Queue *queue);

// Those that are due take off as they come.
void launch_ghosts(Orders *orders);

#endif
