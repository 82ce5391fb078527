// The kernels, for the width of wide.h. KERNELS names their table.
#include "sim/base/wide.h"

#include "sim/avoid/kernels.h"
#include "sim/units/update_rate.h"

#define FIXED_POINT 256.0f // sums across lanes are of whole numbers, so their order cannot matter
#define TINY 1e-6f

#define KERNEL static inline __attribute__((always_inline))

typedef struct Scan {
    const Crowd *crowd;
    uint32_t own, *found, count, capacity;
    float x, y, reach;
} Scan;

KERNEL void list_run(void *context, uint32_t first, uint32_t end) {
    Scan *scan = context;
    const Crowd *crowd = scan->crowd;
    for (; first < end; first += WIDE_LANES) {
        Wide x = wide_load(crowd->x.at + first) - scan->x, y = wide_load(crowd->y.at + first) - scan->y;
        Wide reach = wide_load(crowd->reach.at + first) + scan->reach;
        uint32_t bits = wide_bits(x * x + y * y < reach * reach);
        if (end - first < WIDE_LANES) bits &= (1u << (end - first)) - 1;
        while (bits) {
            uint32_t index = first + take_bit(&bits);
            if (scan->count < scan->capacity) scan->found[scan->count] = index;
            scan->count += index != scan->own;
        }
    }
}

static uint32_t list_neighbours(const Crowd *crowd, const CrowdGrid *grid, uint32_t index,
                                uint32_t *neighbours, uint32_t capacity) {
    Scan scan = {crowd,
                 index,
                 neighbours,
                 0,
                 capacity,
                 crowd->x.at[index],
                 crowd->y.at[index],
                 crowd->reach.at[index]};
    crowd_scan(crowd, grid, vec(scan.x, scan.y), scan.reach, list_run, &scan);
    return scan.count;
}

typedef struct Coaster {
    const Crowd *crowd;
    const CrowdGrid *grid;
    Vec at, velocity, avoidance;
    float radius, per_radius;
    WideTest hindered;       // by lane: how many hinder, negated,
    WideTest away_x, away_y; // and the change of velocity that they ask for
    Wide least;              // of the pace, or of the speed to spare
} Coaster;

// Speeds toward the neighbours, all multiplied by the distance. A gap times the distance is at least half of
// the difference of their squares, which spares the root and errs on the safe side.
typedef struct Approach {
    Wide x, y, apart_squared, contact, closing;
    Wide safe, safe_divisor; // the most that the rule of step.h allows
    WideTest counts;         // lanes past the end of a run hold other units, or stale ones
} Approach;

KERNEL Approach approach_of(const Coaster *self, uint32_t first, uint32_t end) {
    static const int32_t LANES[MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    const Crowd *crowd = self->crowd;
    WideTest lanes;
    memcpy(&lanes, LANES, sizeof lanes);
    Wide none = {0}, x = wide_load(crowd->x.at + first) - self->at.x,
         y = wide_load(crowd->y.at + first) - self->at.y;
    Wide apart_squared = x * x + y * y, contact = wide_load(crowd->radius.at + first) + (self->radius + SKIN);
    Wide gap = wide_greater(apart_squared - contact * contact, none) * 0.5f;
    Wide its_avoidance =
        x * wide_load(crowd->avoidance_x.at + first) + y * wide_load(crowd->avoidance_y.at + first);
    Wide own = wide_greater(x * self->avoidance.x + y * self->avoidance.y, none) + contact * EVEN_SPLIT;
    Wide both = own + (contact + gap * self->per_radius) * EVEN_SPLIT - wide_lesser(its_avoidance, none);
    return (Approach){x,
                      y,
                      apart_squared,
                      contact,
                      x * self->velocity.x + y * self->velocity.y,
                      gap * wide_lesser(own, both * (1 - LEAST_GAP_SHARE)) * (float)MUSTER_TICKS_PER_SECOND,
                      both,
                      (lanes < (int32_t)(end - first)) & (apart_squared > 0)};
}

KERNEL Wide where(WideTest test, Wide value, float otherwise) {
    return (Wide)((test & (WideTest)value) | (~test & (WideTest)wide_of(otherwise)));
}

KERNEL float least_of(Wide values) {
    float least = values[0];
    for (int lane = 1; lane < WIDE_LANES; lane++) least = lesser(least, values[lane]);
    return least;
}

KERNEL float sum_of(WideTest values) {
    int32_t sum = 0;
    for (int lane = 0; lane < WIDE_LANES; lane++) sum += values[lane];
    return (float)sum;
}

KERNEL void watch_run(void *context, uint32_t first, uint32_t end) {
    Coaster *self = context;
    do {
        Approach near = approach_of(self, first, end);
        self->hindered |= (near.closing * near.safe_divisor > near.safe) & near.counts;
        first += WIDE_LANES;
    } while (first < end);
}

KERNEL void weigh_run(void *context, uint32_t first, uint32_t end) {
    Coaster *self = context;
    do {
        Approach near = approach_of(self, first, end);
        Wide inverse = 1 / (near.apart_squared + TINY), safe = near.safe / (near.safe_divisor + TINY);
        Wide excess = (near.closing - safe * SAFE_MARGIN) * inverse;
        WideTest hinders = (excess > 0) & near.counts;
        self->hindered += hinders;
        excess = where(hinders, excess * FIXED_POINT, 0);
        self->away_x -= __builtin_convertvector(excess * near.x, WideTest);
        self->away_y -= __builtin_convertvector(excess * near.y, WideTest);
        self->least = wide_lesser(
            self->least, where(near.counts, (safe - near.closing) * near.contact * inverse, FAR_AWAY));
        first += WIDE_LANES;
    } while (first < end);
}

KERNEL void pace_run(void *context, uint32_t first, uint32_t end) {
    Coaster *self = context;
    do {
        Approach near = approach_of(self, first, end);
        Wide asked = near.closing * near.safe_divisor;
        self->least = wide_lesser(self->least, where((asked > near.safe) & near.counts,
                                                     near.safe / wide_greater(asked, wide_of(TINY)), 1));
        first += WIDE_LANES;
    } while (first < end);
}

// Slides along whoever hinders it, or only slows if it may not swerve. False if it had better be updated.
KERNEL bool ease_by(Coaster *self, float reach, bool may_swerve) {
    self->hindered = (WideTest){0};
    self->least = wide_of(FAR_AWAY);
    crowd_scan(self->crowd, self->grid, self->at, reach, weigh_run, self);
    if (!wide_bits(self->hindered)) return true;
    Vec wished = self->velocity, away = vec(sum_of(self->away_x), sum_of(self->away_y));
    Vec eased =
        add_scaled(wished, away, 1 / (FIXED_POINT * greater(-SHARED_HINDRANCE * sum_of(self->hindered), 1)));
    float speed_squared = length_squared(wished) + TINY, kept = dot(eased, wished) / speed_squared;
    if (!may_swerve && kept < LEAST_PACE) return false;
    if (!may_swerve || kept <= 0 || length_squared(eased) > speed_squared)
        eased = scale(wished, clamp(kept, 0, 1));
    self->velocity = eased;
    float spare = least_of(self->least);
    if (spare > 0 && distance_squared(eased, wished) < squared(spare)) return true;
    self->least = wide_of(1);
    crowd_scan(self->crowd, self->grid, self->at, reach, pace_run, self);
    self->velocity = scale(eased, least_of(self->least));
    return true;
}

static uint32_t coast_run(const Crowd *crowd, const Units *units, uint32_t begin, uint32_t end,
                          uint32_t *updated) {
    uint32_t count = 0;
    const CrowdGrid *grid = crowd->grids;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = units->awake.at[i];
        if (update_rate_has_come(units, units->update_rate.at[unit].coasts_until)) {
            updated[count++] = i;
            continue;
        }
        Vec avoidance = vec(crowd->avoidance_x.at[i], crowd->avoidance_y.at[i]),
            before = vec(crowd->velocity_x.at[i], crowd->velocity_y.at[i]);
        while (i >= grid->end) grid++;
        Coaster self = {.crowd = crowd,
                        .grid = grid,
                        .at = vec(crowd->x.at[i], crowd->y.at[i]),
                        .velocity = avoidance,
                        .avoidance = avoidance,
                        .radius = crowd->radius.at[i],
                        .per_radius = 1 / crowd->radius.at[i]};
        bool steady = before.x == avoidance.x && before.y == avoidance.y;
        if (!steady)
            self.velocity =
                at_most(avoidance, length(before) + units_type(units, unit)->def.acceleration * TICK_SECONDS);
        else if (!is_zero(avoidance))
            crowd_scan(crowd, grid, self.at, crowd->reach.at[i], watch_run, &self);
        if (!steady || wide_bits(self.hindered)) {
            if (!ease_by(&self, crowd->reach.at[i], units->may_swerve.at[unit])) {
                updated[count++] = i;
                continue;
            }
            units->velocity.at[unit] = self.velocity;
        }
        units->position.at[unit] = add_scaled(self.at, self.velocity, TICK_SECONDS);
    }
    return count;
}

const Kernels KERNELS = {list_neighbours, coast_run};
