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
    Vec way_out; // in which its front leaves the far mouth, on average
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

// ---- lookout.c

// Finds the unit's next gate. False if there is none near. It writes only the ticket.
bool lookout_scan(const Orders *orders, uint32_t unit, Ticket *ticket);

// Measures the way to the mouth. False once the unit has left by the far one.
bool lookout_measure(const Orders *orders, Ticket *ticket);

// ---- turns.c

void turns_register(Queues *queues, const Orders *orders, const Ticket *ticket);
void turns_register_flight(Queues *queues, const Orders *orders, const Flight *flight);
muster_sharing turns_sharing(const Gate *gate, const GateState *state);
void turns_admit(Queue *queue);

// ---- meter.c

// Paces each unit so that it comes to the mouth on its turn.
void queue_meter(const Queue *queue);

// Has the queue look for other ways when it faces a wait that its routes did not count on.
void queue_weigh_wait(const Queue *queue);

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
