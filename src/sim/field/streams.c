// The field's part for bodies on their way. It goes by what they prefer, so a queue still shows its
// direction.
#include "sim/field/cells.h"
#include "sim/field/field.h"

uint32_t field_flows_at(const Field *field, uint32_t layer, Vec at) {
    float side = field->now.moving_cell[layer];
    uint64_t entry =
        field->moving.count && side > 0 ? *cells_find(&field->moving, cell_at(layer, at, side)) : 0;
    return entry ? key_index(entry) : NONE;
}

static bool go_alike(const Flow *flow, Vec velocity, float top_speed) {
    float along = dot(flow->velocity, velocity);
    return along > 0 &&
           squared(along) >
               squared(STREAM_COSINE) * length_squared(flow->velocity) * length_squared(velocity) &&
           speeds_are_alike(flow->top_speed, top_speed);
}

// A flow holds sums until all its units are in.
static bool add_to_flow(Field *field, const Units *units, uint32_t unit) {
    const PathCursor *path = &units->path.at[unit];
    Vec at = units->position.at[unit], velocity = units->preferred.at[unit];
    if (path->ribbon != NO_RIBBON && !is_zero(path->sight))
        velocity = scale(normalized(path->sight), length(velocity));
    float top_speed = units_speed(units, unit);
    uint32_t layer = units->layer.at[unit], cell = cell_at(layer, at, field->now.moving_cell[layer]);
    uint64_t *entry = cells_find(&field->moving, cell);
    uint32_t first = *entry ? key_index(*entry) : NONE, index = first;
    while (index != NONE && !go_alike(&field->flows.at[index], velocity, top_speed))
        index = field->flows.at[index].next;
    if (index == NONE) {
        index = field->flows.count;
        if (!array_push(
                units->memory, &field->flows,
                (Flow){.top_speed = top_speed, .unit = unit, .next = first, .stream = NONE, .layer = layer}))
            return false;
        *entry = key_of_whole(cell, index);
    }
    Flow *flow = &field->flows.at[field->flow_of.at[unit] = index];
    flow->at = add(flow->at, at);
    flow->velocity = add(flow->velocity, velocity);
    flow->area += 3.1415927f * squared(units->radius.at[unit]);
    flow->sight += greater(distance(at, path->aim), length(path->sight));
    flow->gated += units->wait.at[unit].minds_gate;
    flow->count++;
    return true;
}

static void size_cells(Field *field, const Units *units) {
    Radii radii[LAYERS];
    memset(radii, 0, (units->now.highest_layer + 1) * sizeof *radii);
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        if (units_is_ghostly(units, unit)) continue;
        radii[units->layer.at[unit]].sum += units->radius.at[unit];
        radii[units->layer.at[unit]].count++;
    }
    for (uint32_t layer = 0; layer <= units->now.highest_layer; layer++)
        field->now.moving_cell[layer] = radii_cell(radii[layer]);
}

static bool gather_flows(Field *field, const Units *units) {
    size_cells(field, units);
    if (!cells_reset(&field->moving, units->memory, units->awake.count) ||
        !array_reset(units->memory, &field->flow_of, units->slots.counts.rows, 0xff))
        return false;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        if (units->state.at[unit] != MUSTER_YIELDING && !is_zero(units->preferred.at[unit]) &&
            !units_is_ghostly(units, unit) && !add_to_flow(field, units, unit))
            return false;
    }
    for (Flow *flow = field->flows.at; flow < field->flows.at + field->flows.count; flow++) {
        flow->at = scale(flow->at, 1 / (float)flow->count);
        flow->velocity = scale(flow->velocity, 1 / (float)flow->count);
        flow->sight /= (float)flow->count;
    }
    return array_reserve(units->memory, &field->open, units->awake.count);
}

// Lists the flows of the seed's stream in Field.open.
static void flood_stream(Field *field, uint32_t seed) {
    Flow *flows = field->flows.at;
    Vec velocity = flows[seed].velocity;
    uint32_t layer = flows[seed].layer;
    flows[seed].stream = field->streams.count;
    field->open.at[0] = seed;
    field->open.count = 1;
    for (uint32_t next = 0; next < field->open.count; next++) {
        Vec at = flows[field->open.at[next]].at;
        for (int row = -1; row <= 1; row++)
            for (int column = -1; column <= 1; column++)
                for (uint32_t flow = field_flows_at(
                         field, layer,
                         add_scaled(at, vec((float)column, (float)row), field->now.moving_cell[layer]));
                     flow != NONE; flow = flows[flow].next) {
                    if (flows[flow].stream != NONE ||
                        !go_alike(&flows[flow], velocity, flows[seed].top_speed))
                        continue;
                    flows[flow].stream = field->streams.count;
                    field->open.at[field->open.count++] = flow;
                }
    }
}

static Stream measure_stream(const Field *field) {
    const Flow *seed = &field->flows.at[field->open.at[0]];
    Stream stream = {.top_speed = seed->top_speed, .layer = seed->layer};
    for (uint32_t i = 0; i < field->open.count; i++) {
        const Flow *flow = &field->flows.at[field->open.at[i]];
        float share = (float)flow->count / (float)(stream.count += flow->count);
        stream.at = mix(stream.at, flow->at, share);
        stream.velocity = mix(stream.velocity, flow->velocity, share);
        stream.sight += share * (flow->sight - stream.sight);
        stream.area += flow->area;
        stream.gated += flow->gated;
    }
    for (uint32_t i = 0; i < field->open.count; i++) {
        const Flow *flow = &field->flows.at[field->open.at[i]];
        Vec offset = sub(flow->at, stream.at);
        float share = (float)flow->count / (float)stream.count;
        if (dot(offset, stream.velocity) >= 0 || !i) stream.unit = flow->unit;
        stream.xx += share * offset.x * offset.x;
        stream.xy += share * offset.x * offset.y;
        stream.yy += share * offset.y * offset.y;
    }
    return stream;
}

static bool gather_streams(Field *field, Memory *memory) {
    for (uint32_t seed = 0; seed < field->flows.count; seed++) {
        if (field->flows.at[seed].stream != NONE) continue;
        flood_stream(field, seed);
        if (!array_push(memory, &field->streams, measure_stream(field))) return false;
    }
    return true;
}

void field_survey(Field *field, const Units *units) {
    field->flows.count = field->streams.count = 0;
    if (!units->awake.count || !gather_flows(field, units) || !gather_streams(field, units->memory))
        field->moving.count = field->flows.count = field->streams.count = field->flow_of.count = 0;
}
