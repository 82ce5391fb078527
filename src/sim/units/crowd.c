// Shapes the grids, and sorts the awake units into their cells.
#include "sim/units/crowd.h"
#include "sim/base/cell_sort.h"
#include "sim/base/shared.h"
#include "sim/base/wide.h"
#include <string.h>

#define GOLDEN_SKEW 0.382f // of a row: laps of a long crowd then fall between each other

enum { LEAST_SIDE = 16, LEAST_OTHER_SIDE = 4, LARGEST_PLAIN_SIDE = 32, GRAIN = 2048 };

static const float LARGEST_REACH[CROWD_TIERS - 1] = {28, 90};

typedef struct TierCount {
    uint32_t units;
    union {
        float reach;
        uint32_t reach_bits; // which are in the same order, since it is positive
    };
    CrowdTier *tier;
} TierCount;

typedef struct Job {
    Crowd *crowd;
    const Units *units;
    uint32_t *cells;                  // by index in Units.awake, before the sort
    TierCount (*counts)[CROWD_TIERS]; // by layer slot
} Job;

// One tier of all the units fits, and beside it the least of every other.
static uint32_t most_cells(uint32_t count) {
    uint32_t cells = 1, other_tiers = count < LAYERS * CROWD_TIERS ? count : LAYERS * CROWD_TIERS;
    while (cells <= count) cells *= 2;
    return cells + CROWD_TIERS * LARGEST_PLAIN_SIDE * LARGEST_PLAIN_SIDE +
           other_tiers * LEAST_OTHER_SIDE * LEAST_OTHER_SIDE;
}

bool crowd_reserve(Crowd *crowd, Memory *memory, uint32_t count) {
    size_t cells = most_cells(count) + 3, padded = (size_t)count + MOST_LANES;
    return array_reserve(memory, &crowd->cell_start, cells) && array_resize(memory, &crowd->x, padded, 0) &&
           array_resize(memory, &crowd->y, padded, 0) && array_resize(memory, &crowd->reach, padded, 0) &&
           array_resize(memory, &crowd->bodies, padded, 0) &&
           array_resize(memory, &crowd->velocity, padded, 0);
}

void crowd_free(Crowd *crowd, Memory *memory) {
    array_free(memory, &crowd->cell_start);
    array_free(memory, &crowd->x);
    array_free(memory, &crowd->y);
    array_free(memory, &crowd->reach);
    array_free(memory, &crowd->bodies);
    array_free(memory, &crowd->velocity);
}

static int tier_of(float reach) {
    return (reach > LARGEST_REACH[0]) + (reach > LARGEST_REACH[1]);
}

static uint32_t slot_of(const Units *units, uint32_t unit) {
    return !units->now.last_slot && !units->now.has_ghosts ? 0 : crowd_slot_of(units, unit);
}

static void count_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->units;
    const uint32_t *awake = units->awake.at;
    for (uint32_t first = begin, next; first < end; first = next) {
        uint32_t slot = slot_of(units, awake[first]);
        float reach = units->update_rate.at[awake[first]].reach;
        int tier = tier_of(reach);
        for (next = first + 1; next < end; next++) {
            float its = units->update_rate.at[awake[next]].reach;
            if (slot_of(units, awake[next]) != slot || (its != reach && tier_of(its) != tier)) break;
            reach = its > reach ? its : reach;
        }
        TierCount *count = &job->counts[slot][tier];
        shared_add(&count->units, next - first);
        shared_raise(&count->reach_bits, (TierCount){.reach = reach}.reach_bits);
    }
}

// A large tier has narrower cells, so that a search reads fewer units than one vector holds, and a skew, so
// that a long front does not wrap onto itself.
static CrowdTier shape_tier(uint32_t count, float reach, uint32_t least_side) {
    uint32_t side = least_side;
    while (2 * side * side < count) side *= 2;
    CrowdTier tier = {.columns = side,
                      .rows = side,
                      .reach = reach,
                      .cells_per_unit = vec(1 / (2 * reach), 1 / (2 * reach))};
    if (side > LARGEST_PLAIN_SIDE) {
        for (tier.rows = side / 2; tier.rows * tier.columns <= count;) tier.columns *= 2;
        tier.cells_per_unit.x *= 2;
        tier.skew = (uint32_t)(GOLDEN_SKEW * (float)tier.columns);
    }
    tier.row_bits = (uint32_t)__builtin_ctz(tier.rows);
    return tier;
}

// Returns the number of cells. The last is for the ghostly. A tier has at most twice as many cells as units,
// or as many if `coarseness` is 1.
static uint32_t shape_grids(const Job *job, uint32_t coarseness, CrowdTier *ghostly) {
    uint32_t cells = 0, placed = 0, slot = 0;
    for (; slot <= job->units->now.last_slot; slot++) {
        CrowdGrid *grid = &job->crowd->grids[slot];
        grid->first = placed;
        grid->tier_count = 0;
        for (TierCount *count = job->counts[slot]; count < job->counts[slot] + CROWD_TIERS; count++) {
            if (!count->units) continue;
            CrowdTier *tier = count->tier = &grid->tiers[grid->tier_count++];
            *tier =
                shape_tier(count->units >> coarseness, count->reach, slot ? LEAST_OTHER_SIDE : LEAST_SIDE);
            tier->count = count->units;
            tier->first_cell = cells;
            cells += tier->rows * tier->columns;
            placed += tier->count;
        }
        grid->end = placed;
    }
    *ghostly = (CrowdTier){.first_cell = cells, .columns = 1, .rows = 1};
    for (int tier = 0; tier < CROWD_TIERS; tier++) job->counts[slot][tier].tier = ghostly;
    job->crowd->grids[slot] = (CrowdGrid){.first = placed, .end = job->units->awake.count};
    return cells + 1;
}

static const CrowdTier *tier_holding(const Job *job, uint32_t unit) {
    return job->counts[slot_of(job->units, unit)][tier_of(job->units->update_rate.at[unit].reach)].tier;
}

// Where one tier holds them all, it is looked up only once.
static void locate_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->units;
    for (uint32_t i = begin; i < end;) {
        const CrowdTier tier = *tier_holding(job, units->awake.at[i]);
        for (uint32_t last = tier.count == units->awake.count ? end : i + 1; i < last; i++) {
            Vec at = units->position.at[units->awake.at[i]];
            uint32_t row = crowd_row_of(&tier, at.y);
            job->cells[i] =
                crowd_row_start(&tier, row) + crowd_place_in_row(&tier, row, crowd_column_of(&tier, at.x));
        }
    }
}

static void copy_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->units;
    Crowd *crowd = job->crowd;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = units->awake.at[i];
        Vec at = units->position.at[unit];
        crowd->x.at[i] = at.x;
        crowd->y.at[i] = at.y;
        crowd->reach.at[i] = units->update_rate.at[unit].reach;
        crowd->bodies.at[i] = (Body){units->avoidance.at[unit], units->radius.at[unit], unit};
        crowd->velocity.at[i] = units->velocity.at[unit];
    }
}

void crowd_sort(Crowd *crowd, Units *units, Workers *workers) {
    TierCount counts[LAYERS + 1][CROWD_TIERS];
    CrowdTier ghostly;
    memset(counts, 0, (units->now.last_slot + 2) * sizeof *counts);
    // The bodies are written last, so until then their room holds the cells.
    Job job = {crowd, units, (uint32_t *)crowd->bodies.at, counts};
    workers_run(workers, count_run, &job, units->awake.count, GRAIN);
    uint32_t cell_count = shape_grids(&job, 0, &ghostly);
    if (cell_count > most_cells(units->slots.counts.rows)) cell_count = shape_grids(&job, 1, &ghostly);
    if (!units->awake.count) return;
    workers_run(workers, locate_run, &job, units->awake.count, GRAIN);
    cell_sort(&(CellSort){units->awake.at, job.cells, units->awake.count, cell_count, units->due.at,
                          crowd->cell_start.at},
              workers);
    units->due.count = units->awake.count;
    SWAP(Indices, units->awake, units->due);
    workers_run(workers, copy_run, &job, units->awake.count, GRAIN);
}
