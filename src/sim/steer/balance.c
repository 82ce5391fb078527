// Lanes are dealt out at the start, but the inner ones gain at every corner and a crowd is thinner at its
// ends. So each stretch deals them out again, in the order that they have. A sparse head or tail then cuts
// its corners, and a stretch that has jammed spreads out.
#include "sim/base/invariant.h"
#include "sim/base/shared.h"
#include "sim/steer/steering.h"
#include "sim/units/update_rate.h"

// A large crowd takes a fixed number of rows on each tick, or more if it would else take too many.
enum { ROWS_A_TICK = 12288, MOST_TICKS = 8 };
enum { GRAIN = 2048, OWN_COUNTS = 512 };

typedef struct Job {
    const Steering *steering;
    const Orders *orders;
    Sweep sweep;
    uint32_t first; // of that
} Job;

// What one thread has counted in a bin of a stretch.
typedef struct BinCount {
    uint32_t bin, count;
} BinCount;

// NONE for a unit that walks no lane.
__attribute__((always_inline)) static inline uint32_t stretch_of(const Job *job, uint32_t unit) {
    const Orders *orders = job->orders;
    const PathCursor *path = &orders->units->path.at[unit];
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
    if (!ribbon || path->in_ranks || path->section >= ribbon->sections.count ||
        path->ribbon > job->steering->stretches_of.count)
        return NONE;
    const Stretches *all = &job->steering->stretches_of.at[path->ribbon - 1];
    if (!all->span.count || all->crowd != ribbon->crowd) return NONE;
    const Section *own = ribbon_sections(&orders->ribbons, ribbon) + path->section;
    float behind = own->left - section_past(own, orders->units->position.at[unit]) - all->front_left;
    return all->span.first + (uint32_t)lesser(greater(behind / all->length, 0), (float)(all->span.count - 1));
}

static bool lay_stretches(Steering *steering, const Orders *orders) {
    const Ribbons *ribbons = &orders->ribbons;
    if (!array_reset(orders->memory, &steering->stretches_of, ribbons->list.count, 0)) return false;
    uint32_t total = 0;
    for (uint32_t row = 0; row < ribbons->list.count; row++) {
        const Ribbon *ribbon = &ribbons->list.at[row];
        if (!ribbon->walkers) continue;
        const Section *sections = ribbon_sections(ribbons, ribbon);
        float length =
            greater(2 * CELL_RADII * ribbon->radius, crowd_width((float)ribbon->members, ribbon->radius) / 4);
        float front = sections[ribbon->front].left;
        uint32_t count = 4 + (uint32_t)((sections[ribbon->rear].left - front) / length);
        steering->stretches_of.at[row] = (Stretches){{total, count}, length, front, ribbon->crowd};
        total += count;
    }
    return total && array_reset(orders->memory, &steering->stretches, total, 0);
}

static uint32_t bin_of(float lane) {
    INVARIANT(lane >= 0 && lane <= 1 + 1e-5f);
    return (uint32_t)lesser(lane * LANE_BINS, LANE_BINS - 1);
}

static void hand_in(const Steering *steering, BinCount own) {
    if (own.count)
        shared_add(&steering->stretches.at[own.bin / LANE_BINS].below[own.bin % LANE_BINS + 1], own.count);
}

static void count_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->orders->units;
    BinCount counts[OWN_COUNTS] = {{0}};
    for (uint32_t i = begin, unit; i < end; i++) {
        uint32_t stretch = sweep_finds(job->sweep, job->first + i, &unit) ? stretch_of(job, unit) : NONE;
        if (stretch == NONE) continue;
        uint32_t bin = stretch * LANE_BINS + bin_of(units->path.at[unit].lane);
        BinCount *own = &counts[bin % OWN_COUNTS];
        if (own->count && own->bin != bin) {
            hand_in(job->steering, *own);
            own->count = 0;
        }
        own->bin = bin;
        own->count++;
    }
    for (int i = 0; i < OWN_COUNTS; i++) hand_in(job->steering, counts[i]);
}

static void deal_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->orders->units;
    for (uint32_t i = begin, unit; i < end; i++) {
        uint32_t stretch = sweep_finds(job->sweep, job->first + i, &unit) ? stretch_of(job, unit) : NONE;
        if (stretch == NONE) continue;
        PathCursor *path = &units->path.at[unit];
        const uint32_t *below = job->steering->stretches.at[stretch].below;
        if (!below[LANE_BINS]) continue; // it has walked on since the count
        uint32_t bin = bin_of(path->lane);
        float count = (float)below[LANE_BINS], within = path->lane * LANE_BINS - (float)bin;
        float rank = (float)below[bin] + within * (float)(below[bin + 1] - below[bin]);
        float width = LANE_LOOSENESS * count *
                      squared(PITCH_RADII * ribbons_of(&job->orders->ribbons, path)->radius) /
                      job->steering->stretches_of.at[path->ribbon - 1].length;
        path->lane += BALANCING * (rank / count - path->lane);
        path->width += BALANCING * (width - path->width);
    }
}

void lanes_begin_balancing(Steering *steering, const Orders *orders) {
    steering->balancing = (Balancing){lay_stretches(steering, orders) ? BALANCING_COUNTS : BALANCING_DONE, 0};
}

// Returns whether there are any walkers.
static bool sum_bins(const Steering *steering) {
    bool any = false;
    for (Stretch *stretch = steering->stretches.at;
         stretch < steering->stretches.at + steering->stretches.count; stretch++) {
        for (int bin = 0; bin < LANE_BINS; bin++) stretch->below[bin + 1] += stretch->below[bin];
        any |= stretch->below[LANE_BINS] > 0;
    }
    return any;
}

// Takes from the rows that are left for this tick, and returns whether the pass is complete. One that lasts
// several ticks has to go by row, since the awake change their order.
static bool run_pass(Steering *steering, const Orders *orders, Task task, uint32_t *rows) {
    Job job = {steering, orders, update_rate_sweep(orders->units), steering->balancing.next};
    if (job.first || job.sweep.count > *rows) {
        job.sweep.by_row = true;
        job.sweep.count = orders->units->slots.counts.rows;
    }
    uint32_t left = job.sweep.count - job.first, count = left < *rows ? left : *rows;
    workers_run(orders->nav->workers, task, &job, count, GRAIN);
    *rows -= count;
    steering->balancing.next = count < left ? job.first + count : 0;
    return count == left;
}

void lanes_balance(Steering *steering, const Orders *orders) {
    const Units *units = orders->units;
    uint32_t *stage = &steering->balancing.stage, rows = units->slots.counts.rows / MOST_TICKS + 1;
    rows = units->now.longest_stride == 1 ? UINT32_MAX : rows < ROWS_A_TICK ? ROWS_A_TICK : rows;
    if (*stage == BALANCING_COUNTS && run_pass(steering, orders, count_run, &rows))
        *stage = sum_bins(steering) ? BALANCING_DEALS : BALANCING_DONE;
    if (*stage == BALANCING_DEALS && run_pass(steering, orders, deal_run, &rows)) *stage = BALANCING_DONE;
}
