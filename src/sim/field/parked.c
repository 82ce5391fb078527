// The field's part for bodies at rest. Blocks of cells that hold a parked crowd are marked, so that a search
// over empty ground looks at no cells.
#include "sim/base/wide_vec.h"
#include "sim/field/cells.h"
#include "sim/field/field.h"

#define BLOCK_MARK 0x80000000u

enum { BLOCK_CELLS = 8, COUNTED_A_TICK = 100, COUNTED_AN_URGENT_TICK = 2000 };

static uint32_t standing_cell_at(const Field *field, uint32_t layer, Vec at) {
    return cell_at(layer, at, field->now.standing_cell[layer]);
}

static uint32_t block_at(const Field *field, uint32_t layer, Vec at) {
    return cell_at(layer, at, BLOCK_CELLS * field->now.standing_cell[layer]) | BLOCK_MARK;
}

static bool is_crowd(const Field *field, uint32_t layer, uint64_t entry) {
    return (float)key_index(entry) >= PARKED_DENSITY * squared(field->now.standing_cell[layer]);
}

// Between two counts, a crowd must not be routed out of where it has just been standing.
static void forget_those_who_set_off(Field *field, const Units *units) {
    for (uint32_t i = 0;
         field->standing.count && units->now.in_state[MUSTER_PLANNING] && i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        if (units->state.at[unit] != MUSTER_PLANNING ||
            units->progress.at[unit].started_tick + 1 < units->now.tick ||
            !field_has_parked(field, units->layer.at[unit]))
            continue;
        uint64_t *entry = cells_find(
            &field->standing, standing_cell_at(field, units->layer.at[unit], units->position.at[unit]));
        *entry = key_of_whole(key_whole(*entry), 0);
    }
}

void field_count_parked(Field *field, Units *units, bool urgent) {
    uint32_t period = urgent ? field->now.sleepers / COUNTED_AN_URGENT_TICK
                             : SLOW_TICKS + field->now.sleepers / COUNTED_A_TICK;
    if (!units->now.sleepers_changed) return;
    if (units->now.tick < field->now.standing_tick + period) {
        if (urgent) forget_those_who_set_off(field, units);
        return;
    }
    const Disc *discs = units->sleepers.discs.at, *end = discs + units->slots.counts.rows;
    uint32_t count = 0;
    Radii radii[LAYERS];
    memset(radii, 0, (units->now.highest_layer + 1) * sizeof *radii);
    for (const Disc *disc = discs; disc < end; disc++) {
        if (disc->radius == 0 || disc->layer == NO_LAYER) continue;
        radii[disc->layer].sum += disc->radius;
        radii[disc->layer].count++;
        count++;
    }
    // A block takes an entry only with a crowd, whose bodies then have fewer cells than they are, or are
    // large.
    if (!cells_reset(&field->standing, units->memory, 2 * count)) return;
    for (uint32_t layer = 0; layer <= units->now.highest_layer; layer++)
        field->now.standing_cell[layer] = radii_cell(radii[layer]);
    field->now.standing_tick = units->now.tick;
    field->now.sleepers = count;
    units->now.sleepers_changed = false;
    for (const Disc *disc = discs; disc < end; disc++) {
        if (disc->radius == 0 || disc->layer == NO_LAYER) continue;
        uint32_t cell = standing_cell_at(field, disc->layer, disc->at);
        uint64_t *entry = cells_find(&field->standing, cell);
        *entry = key_of_whole(cell, key_index(*entry) + (uint32_t)(3.1415927f * squared(disc->radius)));
        if (!is_crowd(field, disc->layer, *entry)) continue;
        uint32_t block = block_at(field, disc->layer, disc->at);
        *cells_find(&field->standing, block) = key_of_whole(block, 0);
    }
}

bool field_is_parked(const Field *field, uint32_t layer, Vec at) {
    return field_has_parked(field, layer) &&
           is_crowd(field, layer, *cells_find(&field->standing, standing_cell_at(field, layer, at)));
}

bool field_may_be_parked(const Field *field, uint32_t layer, Box box) {
    if (!field_has_parked(field, layer)) return false;
    uint32_t first = block_at(field, layer, box.low), last = block_at(field, layer, box.high);
    for (uint32_t row = first; row <= last; row += CELL_ROW)
        for (uint32_t block = row; (block & CELL_MASK) <= (last & CELL_MASK); block++)
            if (*cells_find(&field->standing, block)) return true;
    return false;
}

// cell_at, for each lane.
static WideInt cells_at(uint32_t layer, WideVec at, float side) {
    Wide column = wide_clamp(at.x / side, wide_of(0), wide_of(CELL_MASK - 1)),
         row = wide_clamp(at.y / side, wide_of(0), wide_of(CELL_MASK - 1));
    return wide_int_of(layer << 2 * CELL_BITS) | (__builtin_convertvector(row, WideInt) + 1) << CELL_BITS |
           (__builtin_convertvector(column, WideInt) + 1);
}

// field_is_parked at even steps along a line, four at a time.
static uint32_t count_parked_looks(const Field *field, uint32_t layer, Vec start, Vec end, float looks) {
    uint32_t parked = 0;
    for (uint32_t first = 0; (float)first < looks; first += WIDE_LANES) {
        Wide look = (float)first + (Wide){0, 1, 2, 3}, share = (look + 0.5f) / looks;
        WideVec at = {start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share};
        WideInt cells = cells_at(layer, at, field->now.standing_cell[layer]);
        uint32_t crowds = 0;
        FOR_EACH_LANE (lane)
            crowds |= (uint32_t)is_crowd(field, layer, *cells_find(&field->standing, (uint32_t)cells[lane]))
                      << lane;
        parked += wide_count(crowds & wide_bits(look < looks));
    }
    return parked;
}

float field_surcharge(const Field *field, uint32_t layer, Vec from, Vec to) {
    if (!field_has_parked(field, layer)) return 0;
    float length = distance(from, to), parked = 0, side = field->now.standing_cell[layer];
    float blocks = ceilf(length / (BLOCK_CELLS * side)), looks = ceilf(2 * length / blocks / side);
    for (int block = 0; (float)block < blocks; block++) {
        Vec start = mix(from, to, (float)block / blocks), end = mix(from, to, (float)(block + 1) / blocks);
        if (!field_may_be_parked(field, layer, box_of(start, end))) continue;
        parked += (float)count_parked_looks(field, layer, start, end, looks);
    }
    return parked > 0 ? (PARKED_COST - 1) * length * parked / (blocks * looks) : 0;
}
