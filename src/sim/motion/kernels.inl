// The kernels, for the width of wide.h. KERNELS names their table.
#include "sim/base/wide.h"

#include "sim/motion/kernels.h"
#include "sim/units/tempo.h"

#define CLOSING_RATE 10.0f // speed for each unit of gap beyond the slack
#define KEPT_SLACK 0.8f    // of the slack that thought keeps
#define NEGLIGIBLE_SPEED 0.5f
#define GRAZING_RADII 0.5f // a second: it does not brake for so slow an approach
#define LEAST_PACE 0.6f    // one that cannot swerve thinks again rather than slow to less than this share

enum { MOST_HINDRANCES = 8 };

typedef struct Scan {
    const Crowd *crowd;
    uint32_t own, *found, count, capacity;
    float x, y, reach;
} Scan;

static inline __attribute__((always_inline)) void list_run(void *context, uint32_t first, uint32_t end) {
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

static uint32_t list_neighbours(const Crowd *crowd, uint32_t index, uint32_t *neighbours, uint32_t capacity) {
    Scan scan = {crowd,
                 index,
                 neighbours,
                 0,
                 capacity,
                 crowd->x.at[index],
                 crowd->y.at[index],
                 crowd->reach.at[index]};
    crowd_scan(crowd, vec(scan.x, scan.y), scan.reach, list_run, &scan);
    return scan.count;
}

typedef struct Hindrance {
    Vec toward;
    float most; // speed that way
} Hindrance;

typedef struct Coaster {
    const Crowd *crowd;
    Vec at, velocity, intent;
    float radius;
    WideTest hindered;
    Wide pace;
    uint32_t count;
    Hindrance *hindrances;
} Coaster;

// All speeds here are multiplied by the distance, which spares a division.
typedef struct Approach {
    Wide x, y, apart, closing;
    Wide safe, polite; // the most that the rule of step.h allows, and that keeps some slack
    WideTest counts;   // lanes past the end of a run hold other units, or stale ones
} Approach;

#define KERNEL static inline __attribute__((always_inline))

KERNEL Approach approach_of(const Coaster *self, uint32_t first, uint32_t end) {
    static const int32_t LANES[MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    const Crowd *crowd = self->crowd;
    WideTest lanes;
    memcpy(&lanes, LANES, sizeof lanes);
    Wide none = {0}, x = wide_load(crowd->x.at + first) - self->at.x,
         y = wide_load(crowd->y.at + first) - self->at.y;
    Wide apart = wide_sqrt(x * x + y * y), gap = apart - wide_load(crowd->radius.at + first) - self->radius;
    Wide its_intent = x * wide_load(crowd->intent_x.at + first) + y * wide_load(crowd->intent_y.at + first);
    Wide its_velocity =
        x * wide_load(crowd->velocity_x.at + first) + y * wide_load(crowd->velocity_y.at + first);
    Wide own = wide_greater(x * self->intent.x + y * self->intent.y, none) + apart * EVEN_SPLIT;
    Wide share = own / (own + wide_greater(-its_intent, none) + apart * EVEN_SPLIT + 1e-9f);
    share = wide_lesser(wide_greater(share, wide_of(LEAST_GAP_SHARE)), wide_of(1 - LEAST_GAP_SHARE));
    return (Approach){
        x,
        y,
        apart,
        x * self->velocity.x + y * self->velocity.y,
        wide_greater(gap - BODY_SKIN, none) * share * (apart * (float)MUSTER_TICKS_PER_SECOND),
        wide_greater(its_velocity + (gap - KEPT_SLACK * SLACK_RADII * self->radius) * (apart * CLOSING_RATE),
                     none),
        lanes < (int32_t)(end - first)};
}

// The unit itself is at no distance, so it never hinders.
KERNEL WideTest hinders(const Approach *near) {
    return (near->closing > wide_lesser(near->safe, near->polite + near->apart * NEGLIGIBLE_SPEED)) &
           near->counts;
}

KERNEL void watch_run(void *context, uint32_t first, uint32_t end) {
    Coaster *self = context;
    do {
        Approach near = approach_of(self, first, end);
        self->hindered |= hinders(&near);
        first += WIDE_LANES;
    } while (first < end);
}

KERNEL void list_hindrances(void *context, uint32_t first, uint32_t end) {
    Coaster *self = context;
    for (; first < end; first += WIDE_LANES) {
        Approach near = approach_of(self, first, end);
        Wide inverse = 1 / (near.apart + 1e-9f), x = near.x * inverse, y = near.y * inverse,
             most = wide_lesser(near.safe, near.polite) * inverse;
        for (uint32_t bits = wide_bits(hinders(&near)); bits && self->count < MOST_HINDRANCES;) {
            uint32_t lane = take_bit(&bits);
            self->hindrances[self->count++] = (Hindrance){vec(x[lane], y[lane]), most[lane]};
        }
    }
}

KERNEL void find_pace(void *context, uint32_t first, uint32_t end) {
    Coaster *self = context;
    do {
        Approach near = approach_of(self, first, end);
        Wide most = wide_lesser(near.safe, near.polite + near.apart * (GRAZING_RADII * self->radius));
        WideTest binds = (near.closing > most) & near.counts;
        Wide pace = most / wide_greater(near.closing, wide_of(1e-9f));
        self->pace =
            wide_lesser(self->pace, (Wide)((binds & (WideTest)pace) | (~binds & (WideTest)wide_of(1))));
        first += WIDE_LANES;
    } while (first < end);
}

// Slides along whoever hinders it, and then slows until it is safe. False if it had better think.
static bool ease_by(Coaster *self, float reach, bool may_swerve) {
    Hindrance hindrances[MOST_HINDRANCES];
    self->hindrances = hindrances;
    if (may_swerve) crowd_scan(self->crowd, self->at, reach, list_hindrances, self);
    for (const Hindrance *next = hindrances; next < hindrances + self->count; next++)
        self->velocity = add_scaled(self->velocity, next->toward,
                                    lesser(next->most - dot(self->velocity, next->toward), 0));
    self->pace = wide_of(1);
    crowd_scan(self->crowd, self->at, reach, find_pace, self);
    float pace = 1;
    for (int lane = 0; lane < WIDE_LANES; lane++) pace = lesser(pace, self->pace[lane]);
    self->velocity = scale(self->velocity, pace);
    return may_swerve || pace >= LEAST_PACE;
}

static uint32_t coast_run(const Crowd *crowd, const Units *units, uint32_t begin, uint32_t end,
                          uint32_t *thinkers) {
    uint32_t count = 0;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = units->awake.at[i];
        if (tempo_has_come(units, units->tempo.at[unit].coasts_until)) {
            thinkers[count++] = i;
            continue;
        }
        Vec intent = vec(crowd->intent_x.at[i], crowd->intent_y.at[i]),
            before = vec(crowd->velocity_x.at[i], crowd->velocity_y.at[i]);
        Coaster self = {.crowd = crowd,
                        .at = vec(crowd->x.at[i], crowd->y.at[i]),
                        .velocity = intent,
                        .intent = intent,
                        .radius = crowd->radius.at[i]};
        bool speeds_up = before.x != intent.x || before.y != intent.y;
        if (speeds_up)
            self.velocity =
                at_most(intent, length(before) + units_type(units, unit)->def.acceleration * TICK_SECONDS);
        crowd_scan(crowd, self.at, crowd->reach.at[i], watch_run, &self);
        Vec velocity = self.velocity;
        if (wide_bits(self.hindered)) {
            Coaster eased = self;
            if (!ease_by(&eased, crowd->reach.at[i], units->may_swerve.at[unit])) {
                thinkers[count++] = i;
                continue;
            }
            velocity = eased.velocity;
        }
        units->position.at[unit] = add_scaled(self.at, velocity, TICK_SECONDS);
        units->velocity.at[unit] = velocity;
    }
    return count;
}

const Kernels KERNELS = {list_neighbours, coast_run};
