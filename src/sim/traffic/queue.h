// The units bound for one mouth of a gate, in order of their distance from it.
#ifndef SIM_TRAFFIC_QUEUE_H
#define SIM_TRAFFIC_QUEUE_H

#include "sim/base/keys.h"
#include "sim/traffic/approach.h"
#include "sim/traffic/rank.h"

#define PITCH_RADII 2.25f // from one body to the next in a file

typedef struct Queue {
    Traffic *traffic;
    Orders *orders;
    uint32_t gate, side;
    const uint64_t *keys;
    uint32_t count;
    Mouth mouth;
    float radius; // the largest near the front
    Vec way_in;   // from the mouth toward those that it sees, on average
    Vec way_out;  // in which its front leaves the far mouth, on average
    // Set by the gate's turns:
    float low, high;                 // the part of the mouth that it may use, from its middle to the right
    float hold;                      // those that are not admitted stay this far back; 0 if they may come on
    float hold_seconds;              // about how long for
    uint32_t served_tick, waits_for; // of those that it is held for
} Queue;

Queue queue_describe(Traffic *traffic, Orders *orders, uint32_t gate, uint32_t side, const uint64_t *keys,
                     uint32_t count);

static inline uint32_t queue_unit(const Queue *queue, uint32_t place) {
    return key_index(queue->keys[place]);
}

static inline Passage *queue_passage(const Queue *queue, uint32_t place) {
    return &queue->traffic->passages.at[queue_unit(queue, place)];
}

static inline GateFlow *queue_flow(const Queue *queue) {
    return &queue->traffic->flows.at[queue->gate];
}
static inline const Gate *queue_gate(const Queue *queue) {
    return &queue->orders->nav->gates.list.at[queue->gate];
}

// Decides how the two queues of a gate share it, and applies all that follows to both.
void gate_serve(Queue queues[2]);

// Aims each unit at its own part of the mouth, and paces it so that it comes there on its turn.
void queue_meter(const Queue *queue);

// Moves the queue out of the way of those who leave by its mouth. `flank` is 1 for the queue's own right, -1
// for its left, and 0 for whichever is nearer to each unit.
void queue_stand_aside(const Queue *queue, Vec way_out, float flank);

// Prices the wait, and has the back of a long queue look for another way.
void queue_offer_detours(const Queue *queue);

// Lets the first in the queue for a link take off, if it is there and the air is clear. Returns whether it
// did.
bool queue_launch(const Queue *queue);

// Records that the gate slows a unit, for whom, and when that one last got on.
void queue_note_wait(const Queue *queue, uint32_t unit, uint32_t waits_for, uint32_t served_tick,
                     muster_reason reason);

// How many bodies of a radius pass abreast.
float queue_lanes(const Queue *queue, float radius);

#endif
