// The stages of a survey that make flows. They are rebuilt in place: a flow stands as it was until the first
// unit is counted into it again, and is dropped if none is.
#ifndef SIM_FIELD_FLOWS_H
#define SIM_FIELD_FLOWS_H

#include "sim/field/cells.h"
#include "sim/field/field.h"

// In Flow.found.
#define FLOW_STALE NONE
#define FLOW_COUNTED (NONE - 1)

// Cells that lie side by side have buckets that do. The table is not of size 0.
static inline uint32_t *flows_bucket(const Field *field, uint32_t cell) {
    uint32_t row_start = (cell >> CELL_BITS) * 0x9e3779b1u >> CELL_BITS;
    return &field->buckets.at[(row_start + (cell & CELL_MASK)) & (field->buckets.count - 1)];
}

static inline bool flow_goes_like(const Flow *flow, Vec velocity, float top_speed) {
    float along = dot(flow->velocity_sum, velocity);
    float least = squared(STREAM_COSINE) * length_squared(flow->velocity_sum) * length_squared(velocity);
    return along > 0 && squared(along) > least && speeds_are_alike(flow->top_speed, top_speed);
}

void flows_clear(Field *field);

// These are false for want of memory.
bool flows_fit_cells(Field *field, const Units *units); // to those who are awake
bool flows_count_awake(Field *field, const Units *units);
bool flows_count_rows(Field *field, const Units *units, uint32_t first, uint32_t end);

void flows_drop_stale(Field *field);

#endif
