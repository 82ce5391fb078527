// Counts units into flows. It goes by what they prefer, so a queue still shows its direction.
#include "sim/field/flows.h"

#include "sim/base/wide_scalars.h"
#include "sim/units/update_rate.h"

enum { BATCH = 64, LEAST_BUCKETS = 16 };

// What a batch of units adds to their flows.
typedef struct Samples {
    uint32_t count;
    uint32_t unit[BATCH], cell[BATCH];
    float velocity_x[BATCH], velocity_y[BATCH], sight[BATCH];
} Samples;

uint32_t field_flows_at(const Field *field, uint32_t layer, Vec at) {
    float side = field->now.moving_cell[layer];
    if (!field->buckets.count || side == 0) return NONE;
    uint32_t cell = cell_at(layer, at, side);
    return field_flow_in(field, cell, *flows_bucket(field, cell));
}

void flows_clear(Field *field) {
    field->buckets.count = field->flows.count = field->streams.count = field->flow_of.count = 0;
}

static void link_flow(const Field *field, uint32_t index) {
    uint32_t *bucket = flows_bucket(field, field->flows.at[index].cell);
    field->flows.at[index].next = *bucket;
    *bucket = index;
}

// Returns whether any side has changed.
static bool size_cells(Field *field, const Units *units) {
    Radii radii[LAYERS], run = {0};
    memset(radii, 0, (units->now.highest_layer + 1) * sizeof *radii);
    Sweep sweep = update_rate_sweep(units);
    uint32_t layer = 0;
    for (uint32_t i = 0, unit; i < sweep.count; i++) {
        if (!sweep_finds(sweep, i, &unit) || units_is_ghostly(units, unit)) continue;
        if (units->layer.at[unit] != layer) {
            radii[layer] = run;
            run = radii[layer = units->layer.at[unit]];
        }
        run.sum += units->radius.at[unit];
        run.count++;
    }
    radii[layer] = run;
    bool has_changed = false;
    for (layer = 0; layer <= units->now.highest_layer; layer++) {
        has_changed |= field->now.moving_cell[layer] != radii_cell(radii[layer]);
        field->now.moving_cell[layer] = radii_cell(radii[layer]);
    }
    return has_changed;
}

bool flows_fit_cells(Field *field, const Units *units) {
    uint32_t size = LEAST_BUCKETS, rows = units->slots.counts.rows;
    while (4 * size < units->awake.count) size *= 2;
    if (!field->flows.count) field->now.survey.vacant = NONE;
    if (!array_resize(units->memory, &field->flow_of, rows, 0xff)) return false;
    if (!size_cells(field, units) && size == field->buckets.count) return true;
    if (!array_reset(units->memory, &field->buckets, size, 0xff)) return false;
    for (uint32_t index = 0; index < field->flows.count; index++) {
        Flow *flow = &field->flows.at[index];
        if (!flow->count) continue;
        uint32_t layer = cell_layer(flow->cell);
        if (field->now.moving_cell[layer] > 0)
            flow->cell = cell_at(layer, flow_middle(flow), field->now.moving_cell[layer]);
        link_flow(field, index);
    }
    return true;
}

static bool is_on_its_way(const Field *field, const Units *units, uint32_t unit) {
    return units->state.at[unit] != MUSTER_YIELDING && !is_zero(units->preferred.at[unit]) &&
           !units_is_ghostly(units, unit) && field->now.moving_cell[units->layer.at[unit]] > 0;
}

// As one coordinate of cell_at.
WIDE WideInt cells_along(Wide coordinate, Wide side) {
    return __builtin_convertvector(wide_clamp(coordinate / side, wide_of(0), wide_of(CELL_MASK - 1)),
                                   WideInt) +
           1;
}

static void take_samples(const Field *field, const Units *units, Samples *samples) {
    for (uint32_t first = 0; first < samples->count; first += WIDE_LANES) {
        uint32_t four[WIDE_LANES];
        const PathCursor *paths[WIDE_LANES];
        wide_indices(first, samples->count, four);
        FOR_EACH_LANE (lane) paths[lane] = &units->path.at[four[lane] = samples->unit[four[lane]]];
        const uint8_t *layers = units->layer.at;
        uint32_t layer[] = {layers[four[0]], layers[four[1]], layers[four[2]], layers[four[3]]};
        WideVec at = wide_vecs_at(units->position.at, four),
                velocity = wide_vecs_at(units->preferred.at, four), sight = WIDE_VEC_MEMBER(paths, sight);
        WideInt ribbon = {paths[0]->ribbon, paths[1]->ribbon, paths[2]->ribbon, paths[3]->ribbon};
        velocity = wide_pick_vec((ribbon != NO_RIBBON) & ~wide_is_zero(sight),
                                 wide_scale(wide_normalized(sight), wide_length(velocity)), velocity);
        Wide side = wide_floats_at(field->now.moving_cell, layer);
        wide_store_ints(samples->cell + first,
                        (WideInt){(int32_t)layer[0], (int32_t)layer[1], (int32_t)layer[2], (int32_t)layer[3]}
                                << 2 * CELL_BITS |
                            cells_along(at.y, side) << CELL_BITS | cells_along(at.x, side));
        wide_store(samples->velocity_x + first, velocity.x);
        wide_store(samples->velocity_y + first, velocity.y);
        wide_store(samples->sight + first,
                   wide_greater(wide_length(wide_sub(at, WIDE_VEC_MEMBER(paths, aim))), wide_length(sight)));
    }
}

// One that has been counted, or else one to count afresh. There is room for another.
static uint32_t flow_for(Field *field, uint32_t cell, Vec velocity, float top_speed) {
    uint32_t stale = NONE;
    for (uint32_t index = *flows_bucket(field, cell); index != NONE; index = field->flows.at[index].next) {
        const Flow *flow = &field->flows.at[index];
        if (flow->cell != cell || !flow_goes_like(flow, velocity, top_speed) || flow->count == UINT16_MAX)
            continue;
        if (flow->found == FLOW_COUNTED) return index;
        stale = index;
    }
    if (stale != NONE) return stale;
    uint32_t *vacant = &field->now.survey.vacant, index = *vacant != NONE ? *vacant : field->flows.count++;
    Flow *flow = &field->flows.at[index];
    if (*vacant != NONE) *vacant = flow->next;
    flow->cell = cell;
    flow->stream = NONE;
    flow->found = FLOW_STALE;
    link_flow(field, index);
    return index;
}

// Until the survey is done, a new flow stays in the stream that its units were in.
static void count_sample(Field *field, const Units *units, const Samples *samples, uint32_t i) {
    uint32_t unit = samples->unit[i], stream = field_stream_of(field, unit);
    Vec velocity = vec(samples->velocity_x[i], samples->velocity_y[i]);
    float top_speed = units_speed(units, unit);
    Flow *flow =
        &field->flows.at[field->flow_of.at[unit] = flow_for(field, samples->cell[i], velocity, top_speed)];
    if (flow->found == FLOW_STALE) {
        flow->at_sum = flow->velocity_sum = vec(0, 0);
        flow->area = flow->sight_sum = 0;
        flow->count = flow->gated = 0;
        flow->top_speed = top_speed;
        flow->unit = unit;
        flow->found = FLOW_COUNTED;
    }
    flow->stream = stream != NONE ? stream : flow->stream;
    flow->at_sum = add(flow->at_sum, units->position.at[unit]);
    flow->velocity_sum = add(flow->velocity_sum, velocity);
    flow->area += 3.1415927f * squared(units->radius.at[unit]);
    flow->sight_sum += samples->sight[i];
    flow->gated = (uint16_t)(flow->gated + units->wait.at[unit].minds_gate);
    flow->count++;
}

static bool count_sweep(Field *field, const Units *units, Sweep sweep, uint32_t next) {
    Samples samples;
    while (next < sweep.count) {
        uint32_t count = 0, unit;
        for (; next < sweep.count && count < BATCH; next++)
            if (sweep_finds(sweep, next, &unit) && is_on_its_way(field, units, unit))
                samples.unit[count++] = unit;
            else
                field->flow_of.at[unit] = NONE;
        samples.count = count;
        if (!array_reserve(units->memory, &field->flows, (size_t)field->flows.count + count)) return false;
        take_samples(field, units, &samples);
        for (uint32_t i = 0; i < count; i++) count_sample(field, units, &samples, i);
    }
    return true;
}

bool flows_count_awake(Field *field, const Units *units) {
    return count_sweep(field, units, update_rate_sweep(units), 0);
}

bool flows_count_rows(Field *field, const Units *units, uint32_t first, uint32_t end) {
    return count_sweep(field, units, (Sweep){end, true, units->awake.at, units->listed.at}, first);
}

// The lowest rows are used again first, so that the highest fall out of use when the crowd shrinks.
void flows_drop_stale(Field *field) {
    memset(field->buckets.at, 0xff, field->buckets.count * sizeof *field->buckets.at);
    while (field->flows.count && array_last(&field->flows).found == FLOW_STALE) field->flows.count--;
    field->now.survey.vacant = NONE;
    for (uint32_t index = field->flows.count; index-- > 0;) {
        Flow *flow = &field->flows.at[index];
        if (flow->found != FLOW_STALE) {
            link_flow(field, index);
            continue;
        }
        flow->count = 0;
        flow->next = field->now.survey.vacant;
        field->now.survey.vacant = index;
    }
}
