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

// Where two streams meet head-on and are too wide to get round each other, they pass in alternate bands.
typedef struct Bands {
    Vec origin, way; // those who walk this way have the band to the right of the origin
    Vec half_size;   // along it and across
    float period;    // a band of each
    uint32_t until;  // a tick
    uint32_t layer;
} Bands;

STATE_END

enum { LANE_BINS = 8 };

// A short length of a ribbon.
typedef struct Stretch {
    uint32_t below[LANE_BINS + 1]; // how many of its walkers have lanes below each eighth
} Stretch;

typedef struct Steering {
    ARRAY(float) veers;  // by unit: for the walls beside it
    ARRAY(Dodge) dodges; // by stream
    ARRAY(Bands) bands;
    ARRAY(float) band_lines;  // by unit, once there have been bands: where it walks across them
    Indices rows;             // by unit, once there has been a corridor: of the position that it has reserved
    Indices first_stretch;    // scratch: by ribbon
    ARRAY(Stretch) stretches; // scratch
    ARRAY(uint8_t) chores;    // scratch: by index in Units.due
} Steering;

#define STEERING_PARTS(LIST, SCRATCH)                                                                        \
    LIST(steering.veers)                                                                                     \
    LIST(steering.dodges)                                                                                    \
    LIST(steering.bands)                                                                                     \
    LIST(steering.band_lines)                                                                                \
    LIST(steering.rows) SCRATCH(steering.chores) SCRATCH(steering.first_stretch) SCRATCH(steering.stretches)

bool steering_reserve(Steering *steering, Memory *memory, uint32_t rows);

// Writes the preferred velocity of each unit that is due, and the regulated one as a copy of it.
void steering_prefer(Steering *steering, Orders *orders);

// ---- regulation.c

// Applies the rules of traffic, ranks the units, and says when each steers next.
void steering_regulate(Steering *steering, Queues *queues, Orders *orders);

// ---- passing.c

// Decides how the field's streams get past each other in the open.
void passing_plan(Steering *steering, const Orders *orders);

// Changes a unit's velocity for its stream's dodge, and for the small obstacles that its crowd flows around.
Vec passing_apply(const Steering *steering, const Orders *orders, uint32_t unit, Vec velocity);

// ---- overtaking.c

void overtaking_plan(const Stream *own, const Stream *slower, Dodge *dodge);
float overtaking_veer(const Overtaking *slower, const Orders *orders, uint32_t unit); // sideways over forward

// ---- bands.c

void bands_open(Steering *steering, const Units *units, Bands bands);
void bands_expire(Steering *steering, uint32_t tick);

// The bands that hold for one at a point with this velocity, or NULL.
const Bands *bands_at(const Steering *steering, uint32_t layer, Vec at, Vec velocity);

Vec bands_apply(const Steering *steering, const Bands *bands, const Units *units, uint32_t unit,
                Vec velocity);

// ---- balance.c

// Spreads each stretch of a crowd evenly over the lanes, and has it take as much width as it needs.
void lanes_balance(Steering *steering, const Orders *orders);

// ---- two_way.c

// Has each ribbon leave one side of its sections to a stream that comes the other way.
void two_way_share(const Orders *orders);

// For one on a thin route: how steeply it veers to the right, to leave an oncoming walker room by the wall.
float two_way_veer(const Orders *orders, uint32_t unit);

// ---- ranks.c

// Has the members of corridors that are due reserve their next positions, or fall out.
void ranks_reserve(Steering *steering, Orders *orders);

#endif
