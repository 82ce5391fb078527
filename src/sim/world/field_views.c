// The views of muster_inspect.h for the field: parked crowds, flows, and how streams get past each other.
#include "muster_inspect.h"
#include "sim/field/cells.h"
#include "sim/orders/path.h"
#include "sim/world/world.h"

#define LEAST_SKIRTED_CELLS 1.5f // a straight way that only clips a parked crowd explains no bend
#define LEAST_VEER 0.02f         // less cannot be seen

enum { MOST_SKIRT_LOOKS = 48 };

bool muster_inspect_skirts_parked(const muster_world *world, const muster_vec *points, uint32_t count,
                                  float radius) {
    const Field *field = &world->field;
    float paid = 0, least = LEAST_SKIRTED_CELLS * (PARKED_COST - 1) * field->now.standing_cell[0];
    for (uint32_t i = 1; field_has_parked(field, 0) && i < count && i < MOST_SKIRT_LOOKS; i++) {
        paid += field_surcharge(field, 0, points[i - 1], points[i]);
        if (i > 1 && walls_passable(&world->nav.walls, points[0], points[i], radius) &&
            field_surcharge(field, 0, points[0], points[i]) > 2 * paid + least)
            return true;
    }
    return false;
}

static muster_parked_cell describe_parked(const Field *field, uint32_t layer, Vec middle) {
    static const Vec SIDES[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    float side = field->now.standing_cell[layer];
    Box square = box_around(middle, side / 2);
    muster_parked_cell cell = {square.low, square.high, 0};
    for (uint32_t i = 0; i < 4; i++) {
        Vec beside = add_scaled(middle, SIDES[i], side);
        if (beside.x < 0 || beside.y < 0 || !field_is_parked(field, layer, beside))
            cell.open_sides |= 1u << i;
    }
    return cell;
}

void muster_inspect_parked(const muster_world *world, muster_vec low, muster_vec high,
                           void (*visit)(void *context, const muster_parked_cell *cell), void *context) {
    const Field *field = &world->field;
    for (uint32_t slot = 0; slot < field->standing.count; slot++) {
        uint64_t entry = field->standing.at[slot];
        if (!key_index(entry)) continue; // empty, or the mark of a block
        uint32_t layer = cell_layer(key_whole(entry));
        float side = field->now.standing_cell[layer];
        Vec middle = cell_middle(key_whole(entry), side);
        if (!boxes_touch((Box){low, high}, box_around(middle, side / 2)) ||
            !field_is_parked(field, layer, middle))
            continue;
        muster_parked_cell cell = describe_parked(field, layer, middle);
        visit(context, &cell);
    }
}

float muster_inspect_flow_cell(const muster_world *world) {
    const Field *field = &world->field;
    return field->flows.count ? field->now.moving_cell[cell_layer(field->flows.at[0].cell)] : 0;
}

void muster_inspect_flows(const muster_world *world, muster_vec low, muster_vec high,
                          void (*visit)(void *context, const muster_flow *flow), void *context) {
    for (uint32_t i = 0; i < world->field.flows.count; i++) {
        const Flow *flow = &world->field.flows.at[i];
        if (!flow->count || flow->stream == NONE) continue;
        Vec at = flow_middle(flow);
        if (boxes_touch((Box){low, high}, (Box){at, at}))
            visit(context, &(muster_flow){at, flow_velocity(flow), flow->count, flow->stream});
    }
}

static Dodge dodge_of(const muster_world *world, uint32_t stream) {
    Dodge dodge = stream < world->steering.dodges.count ? world->steering.dodges.at[stream] : NO_DODGE;
    if (fabsf(dodge.veer) < LEAST_VEER) dodge.veer = 0;
    if (dodge.pace > 1 - LEAST_VEER) dodge.pace = 1;
    return dodge;
}

bool muster_inspect_stream(const muster_world *world, uint32_t number, muster_stream *stream) {
    if (number >= world->field.streams.count) return false;
    const Stream *own = &world->field.streams.at[number];
    Dodge dodge = dodge_of(world, number);
    Vec way = normalized(own->velocity);
    *stream = (muster_stream){.at = own->at,
                              .velocity = own->velocity,
                              .reach = {stream_reach(own, vec(1, 0)), stream_reach(own, vec(0, 1))},
                              .count = own->count,
                              .is_crowd = own->count >= LEAST_CROWD,
                              .veer = dodge.veer,
                              .pace = dodge.pace};
    if (dodge.stops_for == NONE) return true;
    // Streams stop only for those that cross them steeply, so the way does meet the line.
    float ahead = dot(sub(own->at, dodge.stop), dodge.before) / greater(-dot(way, dodge.before), STEEPEST);
    Vec middle = add_scaled(own->at, way, ahead),
        flank = scale(right_of(dodge.before), stream_reach(own, right_of(dodge.before)));
    stream->stops_for = world->units.id.at[dodge.stops_for];
    stream->stop[0] = add(middle, flank);
    stream->stop[1] = sub(middle, flank);
    return true;
}

uint32_t muster_inspect_bands(const muster_world *world, muster_bands *bands, uint32_t capacity) {
    uint32_t count = 0;
    // They are cleared away at a survey, and there is none once all are at rest.
    for (; world->field.flows.count && count < world->steering.bands.count && count < capacity; count++) {
        const Bands *own = &world->steering.bands.at[count];
        bands[count] = (muster_bands){own->origin, own->way, own->half_size, own->period / 2};
    }
    return count;
}

// The conditions are those of veering_apply.
bool muster_inspect_passing(const muster_world *world, muster_unit_id id, muster_passing *passing) {
    const Units *units = &world->units;
    uint32_t unit = slots_find(&units->slots, id.serial), stream = field_stream_of(&world->field, unit);
    if (stream == NONE || !state_is_awake(units->state.at[unit]) ||
        units->state.at[unit] == MUSTER_YIELDING || is_zero(units->preferred.at[unit]))
        return false;
    bool veers = fabsf(world->steering.veers.at[unit]) >= LEAST_VEER,
         has_ribbon = units->path.at[unit].ribbon != NO_RIBBON;
    *passing = (muster_passing){.stream = stream,
                                .pace = 1,
                                .rounds_obstacle = veers && has_ribbon,
                                .keeps_right = veers && !has_ribbon};
    if (units->journey.at[unit].formation_status) return true;
    Vec at = units->position.at[unit];
    float radius = units->radius.at[unit], left = units_route_left(units, unit);
    Dodge dodge = dodge_of(world, stream);
    if (dodge.stops_for != NONE && dot(sub(at, dodge.stop), dodge.before) > -PITCH_RADII * radius)
        passing->stops_for = units->id.at[dodge.stops_for];
    if (units->wait.at[unit].minds_gate) return true;
    const Bands *bands =
        world->steering.bands.count
            ? bands_at(&world->steering, units_body_layer(units, unit), at, units->preferred.at[unit])
            : NULL;
    passing->is_in_band = bands && left > bands->period / 2 && units_ticks_stuck(units, unit) < STUCK_TICKS;
    passing->veer = overtaking_veer(&dodge.overtakes, &world->orders, unit);
    if (passing->is_in_band || dodge.away >= left - NEAR_RADII * radius) return true;
    passing->veer += dodge.veer;
    passing->pace = dodge.pace;
    return true;
}
