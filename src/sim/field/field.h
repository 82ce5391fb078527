// The field: where bodies stand and how they move, in coarse cells. Searches pay for the parked crowds and
// the expected traffic that it shows, and steering passes its streams. Only cells with bodies take memory.
// Each layer has cells of its own, and ghostly bodies are in none.
#ifndef SIM_FIELD_FIELD_H
#define SIM_FIELD_FIELD_H

#include "sim/base/keys.h"
#include "sim/units/units.h"

STATE_BEGIN
// Those in one cell who prefer about one direction. It holds sums, and so has means at any time of a survey.
typedef struct Flow {
    Vec at_sum, velocity_sum;
    float area;            // of the bodies
    float top_speed;       // of the first
    float sight_sum;       // of the distances for which they keep that direction
    uint16_t count, gated; // the second are those that mind a gate. With a count of 0 the row is vacant
    uint32_t unit;         // one of them
    uint32_t cell;
    uint32_t next;   // in its bucket, or among the vacant; or NONE
    uint32_t stream; // NONE if its units were in none at the last survey
    uint32_t found;  // the stream that the present survey gives it, or how far that has got
} Flow;

// Flows that touch and move alike, whoever ordered them.
typedef struct Stream {
    Vec at, velocity;
    float xx, xy, yy; // the covariance of its bodies' positions
    float area, sight, top_speed;
    uint32_t count, gated, unit, layer;
} Stream;

// Those who are expected at one mouth of a gate.
typedef struct Demand {
    uint32_t round; // of counting; in any other there are none
    float count;
    float nearest; // on foot
} Demand;

typedef enum SurveyStage { SURVEY_DONE, SURVEY_GATHERS, SURVEY_FLOODS } SurveyStage;

typedef struct SurveyState {
    uint32_t stage;     // a SurveyStage
    uint32_t next;      // the row of a unit, or of a flow to flood from
    uint32_t spread;    // how many of Field.flooded have had their neighbours looked at
    uint32_t vacant;    // the first such flow, or NONE
    uint32_t done_tick; // of the last survey
} SurveyState;

typedef struct FieldState {
    SurveyState survey;
    float standing_cell[NO_LAYER + 1], moving_cell[NO_LAYER + 1]; // their sides, by layer; 0 if it has none
    uint32_t standing_tick, sleepers; // when those were last counted, and how many they were
    uint32_t demand_round;
} FieldState;
STATE_END

typedef struct Field {
    FieldState now;
    Keys standing;   // a hash table from cells to the area of the bodies at rest
    Indices buckets; // and one from cells to chains of flows
    ARRAY(Flow) flows;
    ARRAY(Stream) streams;
    ARRAY(Stream) found;   // by the survey that is under way
    Indices flooded;       // the flows of the next of those
    Indices flow_of;       // by unit; NONE if it was in none
    ARRAY(Demand) demands; // by layer slot, and then by twice the gate plus the side
} Field;

#define FIELD_PARTS(VALUE, LIST, SCRATCH)                                                                    \
    VALUE(field.now)                                                                                         \
    LIST(field.standing)                                                                                     \
    LIST(field.buckets)                                                                                      \
    LIST(field.flows)                                                                                        \
    LIST(field.streams) LIST(field.flow_of) LIST(field.demands) LIST(field.found) LIST(field.flooded)

// ---- Bodies at rest: parked.c

// Counts them again if they have changed. The more there are the less often, unless a search is waiting.
void field_count_parked(Field *field, Units *units, bool urgent);

static inline bool field_has_parked(const Field *field, uint32_t layer) {
    return field->standing.count && field->now.standing_cell[layer] > 0;
}

bool field_is_parked(const Field *field, uint32_t layer, Vec at);
bool field_may_be_parked(const Field *field, uint32_t layer, Box box);

// What a straight walk costs beyond its length, for the parked crowds on it.
float field_surcharge(const Field *field, uint32_t layer, Vec from, Vec to);

// ---- Bodies on their way: flows.c and streams.c

// A small crowd is surveyed at once. A large one takes several ticks, and meanwhile keeps its last streams.
void field_begin_survey(Field *field, const Units *units);

// Does a tick's share. True when that gives new streams; for want of memory there are none.
bool field_survey(Field *field, const Units *units);

// The first flow of the cell at a point, or NONE.
uint32_t field_flows_at(const Field *field, uint32_t layer, Vec at);

// From a flow on, the first of its bucket that is in a cell; or NONE.
static inline uint32_t field_flow_in(const Field *field, uint32_t cell, uint32_t flow) {
    while (flow != NONE && field->flows.at[flow].cell != cell) flow = field->flows.at[flow].next;
    return flow;
}

// Of the same cell, or NONE.
static inline uint32_t field_next_flow(const Field *field, uint32_t flow) {
    return field_flow_in(field, field->flows.at[flow].cell, field->flows.at[flow].next);
}

static inline Vec flow_middle(const Flow *flow) {
    return scale(flow->at_sum, 1 / (float)flow->count);
}

static inline Vec flow_velocity(const Flow *flow) {
    return scale(flow->velocity_sum, 1 / (float)flow->count);
}

// How many walk in its stream.
static inline uint32_t field_company(const Field *field, const Flow *flow) {
    return flow->stream == NONE ? 0 : field->streams.at[flow->stream].count;
}

static inline uint32_t field_stream_of(const Field *field, uint32_t unit) {
    uint32_t flow = unit < field->flow_of.count ? field->flow_of.at[unit] : NONE;
    return flow == NONE ? NONE : field->flows.at[flow].stream;
}

// Whether two that go one way walk together, or one overtakes.
static inline bool speeds_are_alike(float a, float b) {
    return greater(a, b) < OVERTAKING * lesser(a, b);
}

static inline float stream_radius(const Stream *stream) {
    return sqrtf(stream->area / (float)stream->count / 3.1415927f);
}

// From its middle to its edge, in a direction.
static inline float stream_reach(const Stream *stream, Vec way) {
    float variance =
        stream->xx * squared(way.x) + 2 * stream->xy * way.x * way.y + stream->yy * squared(way.y);
    return STREAM_REACH * sqrtf(greater(variance, 0)) + stream_radius(stream);
}

// ---- Expected traffic

static inline Demand field_demand(const Field *field, uint32_t mouth) {
    bool counted = mouth < field->demands.count && field->demands.at[mouth].round == field->now.demand_round;
    return counted ? field->demands.at[mouth] : (Demand){.nearest = FAR_AWAY};
}

static inline void field_expect(Field *field, uint32_t mouth, float count, float away) {
    if (mouth >= field->demands.count) return;
    Demand known = field_demand(field, mouth);
    field->demands.at[mouth] =
        (Demand){field->now.demand_round, known.count + count, lesser(known.nearest, away)};
}

#endif
