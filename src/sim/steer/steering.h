// From a unit's route, the field and its gate to the velocity that it asks for.
//
// The preferred velocity is what it would have with nobody in its way. The regulated one is that after the
// rules of traffic: the pace of its queue, and the way past other streams.
#ifndef SIM_STEER_STEERING_H
#define SIM_STEER_STEERING_H

#include "sim/gates/queues.h"
#include "sim/route/rows.h"

STATE_BEGIN
// A slower stream ahead, as it was at the last survey.
typedef struct Overtaking {
    Vec at, velocity;
    Vec half_size; // along its way and across; zero if there is none
} Overtaking;

// How a stream gets past the others.
typedef struct Dodge {
    float veer; // sideways over forward, to the right
    float pace; // a share of its speed
    float away; // how far it walks until they meet
    // Where their ways cross and there is no getting round, it stops for the other:
    Vec stop, before;   // a point of the line that it stops at, and the direction back from that
    uint32_t stops_for; // a unit of the other stream, or NONE
    Overtaking overtakes;
} Dodge;

#define NO_DODGE ((Dodge){.pace = 1, .away = FAR_AWAY, .stops_for = NONE})

// Where two streams meet head-on and are too wide to get round each other, they pass in alternate bands.
typedef struct Bands {
    Vec origin, way; // those who walk this way have the band to the right of the origin
    Vec half_size;   // along it and across
    float period;    // a band of each
    uint32_t until;  // a tick
    uint32_t layer;
} Bands;

enum { LANE_BINS = 8, STEERING_BATCH = 64 };

// Units whose velocities the rules of passing may change.
typedef struct Passers {
    uint32_t count;
    uint32_t unit[STEERING_BATCH];
    float left[STEERING_BATCH]; // of its route
} Passers;

// A short length of a ribbon.
typedef struct Stretch {
    uint32_t below[LANE_BINS + 1]; // how many of its walkers have lanes below each eighth
} Stretch;

// Those of one ribbon, from its front on.
typedef struct Stretches {
    Span span;
    float length;     // of each
    float front_left; // to the ribbon's end
    uint32_t crowd;   // since its row may pass to another ribbon
} Stretches;

typedef enum BalancingStage { BALANCING_DONE, BALANCING_COUNTS, BALANCING_DEALS } BalancingStage;

typedef struct Balancing {
    uint32_t stage; // a BalancingStage
    uint32_t next;  // the row of a unit
} Balancing;
STATE_END

// What a member of a corridor asks for, and then what it has been granted.
typedef struct Reservation {
    uint32_t row, file, position; // the last is among Ribbons.positions
    float shift;
    uint8_t wishes; // see ranks.c
} Reservation;

typedef struct Steering {
    ARRAY(float) veers;  // by unit: for the walls beside it
    ARRAY(Dodge) dodges; // by stream; empty if none has to do anything
    ARRAY(Bands) bands;
    ARRAY(float) band_lines; // by unit, once there have been bands: where it walks across them
    Indices rows;            // by unit, once there has been a corridor: of the position that it has reserved
    ARRAY(Stretches) stretches_of; // by ribbon
    ARRAY(Stretch) stretches;
    Balancing balancing;
    ARRAY(uint8_t) chores;           // scratch: by index in Units.due
    ARRAY(Reservation) reservations; // scratch: for a part of Units.due
} Steering;

#define STEERING_PARTS(VALUE, LIST, SCRATCH)                                                                 \
    LIST(steering.veers)                                                                                     \
    LIST(steering.dodges)                                                                                    \
    LIST(steering.bands)                                                                                     \
    LIST(steering.band_lines)                                                                                \
    LIST(steering.rows)                                                                                      \
    SCRATCH(steering.chores)                                                                                 \
    SCRATCH(steering.reservations)                                                                           \
    LIST(steering.stretches_of) LIST(steering.stretches) VALUE(steering.balancing)

bool steering_reserve(Steering *steering, Memory *memory, uint32_t rows);

// Writes the preferred velocity of each unit that is due, and the regulated one as a copy of it.
void steering_prefer(Steering *steering, Orders *orders);

// ---- regulation.c

// Applies the rules of traffic, ranks the units, and says when each steers next.
void steering_regulate(Steering *steering, Queues *queues, Orders *orders);

// ---- passing.c

// Decides how the field's streams get past each other in the open.
void passing_plan(Steering *steering, const Orders *orders);

// NULL if its stream has none.
static inline const Dodge *passing_dodge_of(const Steering *steering, const Field *field, uint32_t unit) {
    uint32_t stream = steering->dodges.count ? field_stream_of(field, unit) : NONE;
    return stream < steering->dodges.count ? &steering->dodges.at[stream] : NULL;
}

// ---- veering.c

// Changes regulated velocities for the streams' dodges, and for the small obstacles that crowds flow around.
void veering_apply(const Steering *steering, const Orders *orders, const Passers *passers);

// ---- overtaking.c

void overtaking_plan(const Stream *own, const Stream *slower, Dodge *dodge);
float overtaking_veer(const Overtaking *slower, const Orders *orders, uint32_t unit); // sideways over forward

// ---- bands.c

void bands_open(Steering *steering, const Orders *orders, Bands bands);
void bands_expire(Steering *steering, uint32_t tick);

static inline bool bands_hold_for(const Bands *bands, Vec at, Vec velocity) {
    Vec offset = sub(at, bands->origin);
    return fabsf(dot(offset, bands->way)) < bands->half_size.x &&
           fabsf(cross(bands->way, offset)) < bands->half_size.y &&
           squared(dot(velocity, bands->way)) > length_squared(velocity) / 2;
}

// The bands that hold for one at a point with this velocity, or NULL.
static inline const Bands *bands_at(const Steering *steering, uint32_t layer, Vec at, Vec velocity) {
    for (uint32_t i = 0; i < steering->bands.count; i++)
        if (steering->bands.at[i].layer == layer && bands_hold_for(&steering->bands.at[i], at, velocity))
            return &steering->bands.at[i];
    return NULL;
}

// Turns each unit's regulated velocity into its band.
void bands_apply(const Steering *steering, const Units *units, const uint32_t *listed,
                 const Bands *const *bands, uint32_t count);

// ---- balance.c

// Spreads each stretch of a crowd evenly over the lanes, and has it take as much width as it needs.
void lanes_begin_balancing(Steering *steering, const Orders *orders);

// Does a tick's share of that.
void lanes_balance(Steering *steering, const Orders *orders);

// ---- two_way.c

// Has each ribbon leave one side of its sections to a stream that comes the other way.
void two_way_share(Orders *orders);

// For one on a thin route: how steeply it veers to the right, to leave an oncoming walker room by the wall.
float two_way_veer(const Orders *orders, uint32_t unit);

// ---- ranks.c

// Has the members of corridors that are due reserve their next positions, or fall out.
void ranks_reserve(Steering *steering, Orders *orders);

#endif
