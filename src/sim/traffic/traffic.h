// The rules that keep jams from forming: queues and turns at gates, and lanes in the open.
// They change each awake unit's `regulated` velocity, and give it its rank.
#ifndef SIM_TRAFFIC_TRAFFIC_H
#define SIM_TRAFFIC_TRAFFIC_H

#include "muster_inspect.h"
#include "sim/orders/orders.h"

typedef enum Phase {
    PHASE_FAR,      // a corner hides the mouth
    PHASE_IN_SIGHT, // it walks straight at the mouth
    PHASE_INSIDE,
} Phase;

enum { LONGEST_RUN = 7, MOST_MEETINGS = 8 };

STATE_BEGIN
// The corner that a unit is rounding with its stream.
typedef struct Corner {
    Vec at, outward, onward;
    float lane;   // how far it stands from its stream's inner edge
    float offset; // how far out it will pass
    uint32_t turns_right;
    uint32_t revision; // of the unit's order
} Corner;

// A unit's dealings with the next gate on its route, and with streams.
typedef struct Passage {
    uint32_t gate;             // NONE if there is none near
    Vec scanned_aim;           // the route is scanned again when the aim changes
    Vec via;                   // while far: the next corner,
    float beyond;              // and the route from there to the mouth
    Vec way_out;               // the direction in which it will leave the far mouth
    float distance;            // to the mouth; negative inside
    uint32_t run[LONGEST_RUN]; // the narrow gates that follow closely: twice the gate, plus the side
    uint16_t run_length;
    uint16_t ahead;       // of it in its queue
    float run_distance;   // from its mouth to the end of the run
    uint32_t waits_since; // a tick, or 0
    uint32_t detour_tick;
    uint32_t unmetered_until; // a tick; its queue was stuck, so it closes up
    float veer;               // in the open: sideways speed over forward speed, to the right
    float stop_at;            // the route left at which it stops for a stream that crosses its way,
    uint32_t stops_for;       // and a unit of that stream; NONE if there is none
    Corner corner;
    uint32_t rounds_corner;
    uint8_t side, phase;
    uint8_t admitted; // it may enter, even if the turn passes to the other side
    uint8_t precedence;
    // What the gate last told it, which holds until the gates are served again:
    Vec metered;
    uint8_t is_metered, metered_reason, metered_precedence;
    uint8_t has_band;
    float band; // where it is to walk in a meeting of two crowds, to the right of its axis
} Passage;

// One direction of a gate.
typedef struct GateSide {
    uint32_t count, queued;      // in its own queue
    uint32_t users, inside;      // users are inside, or admitted to a run that it is part of
    uint32_t waits_since;        // the earliest of those that wait for such a run, or NONE
    uint32_t first, served_tick; // a user that is getting on, or else the next to come
    float due_in;                // seconds until that one is there
    float radius, speed;         // the largest and fastest
    float toll;                  // the wait at the back of its queue, as a distance
    uint32_t next_detour_tick, detour_period;
    uint32_t scout; // a unit that last asked for a detour
} GateSide;

typedef struct GateFlow {
    uint32_t round;      // the last with anyone bound for it; in a later one the rest is out of date
    uint32_t obstructed; // a standing body is in or near it
    float flow;          // units a second that enter, lately
    uint8_t turn;        // the side that it serves
    uint8_t disputed;    // both sides are using it
    uint8_t sharing;     // a muster_sharing
    uint8_t left_handed;
    GateSide sides[2];
} GateFlow;

// Two large crowds, of which the first walks along the axis. Head-on, they pass through each other in
// alternate bands. If their ways cross, the second waits for the first.
typedef struct Meeting {
    Vec origin, axis, second_way;
    uint32_t crosser; // a walker of the first, if their ways cross; else NONE
    float band_width, widening;
    Box extents[2]; // of the two, along the axis and to its right
} Meeting;

typedef struct TrafficState {
    uint32_t meeting_count;
    Meeting meetings[MOST_MEETINGS];
    uint32_t gate_revision;
    uint32_t round, last_round; // one more than the tick on which the gates were served, and the time before
    uint32_t stream_side;       // of the grid of walkers, in cells
    float stream_cell;
    uint32_t stream_tick;   // when it was filled
    uint32_t stream_orders; // a bit for each order that has walkers
} TrafficState;
STATE_END

typedef ARRAY(GateFlow) GateFlows;

typedef struct Traffic {
    TrafficState now;
    ARRAY(Passage) passages; // by unit
    ARRAY(uint8_t) has_gate; // by unit; spares a look at every passage
    GateFlows flows;         // by gate
    Keys queues;             // scratch: units by gate, side and distance
    Indices walkers;         // a grid of walking units
    Keys headings;           // a coarse grid of the directions that are walked
    Toll toll;
} Traffic;

#define TRAFFIC_PARTS(VALUE, LIST, SCRATCH)                                                                  \
    VALUE(traffic.now)                                                                                       \
    LIST(traffic.passages)                                                                                   \
    LIST(traffic.flows)                                                                                      \
    SCRATCH(traffic.queues) LIST(traffic.walkers) LIST(traffic.headings) LIST(traffic.has_gate)

bool traffic_reserve(Traffic *traffic, Memory *memory, uint32_t rows);
void traffic_run(Traffic *traffic, Orders *orders);

// After a change of the map, the gates that it left alone keep their queues and turns.
void traffic_follow_map(Traffic *traffic, const Orders *orders, const Gates *former);

// Prices each gate by its queue, for a search that runs from the destination back.
const Toll *traffic_toll(Traffic *traffic);

// The gate's state, or NULL if nobody was bound for it in the last tick.
const GateFlow *traffic_flow(const Traffic *traffic, uint32_t gate);

// Ticks from the last serving of the gates to this one.
static inline uint32_t traffic_ticks(const Traffic *traffic) {
    return traffic->now.round - traffic->now.last_round;
}

#endif
