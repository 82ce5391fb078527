// The kernels, for the width of wide.h. KERNELS names their table.
#include "sim/base/wide.h"
#include "sim/motion/heading.h"
#include "sim/motion/kernels.h"
#include "sim/units/tempo.h"

#define ALARM_SECONDS 0.08f // a gap that would close down to the slack this soon calls for thought,
#define ALARM_SPEED 0.8f    // radii a second; unless it closes more slowly than this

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

typedef struct Coaster {
    const Crowd *crowd;
    Vec at, velocity, intent;
    float radius;
    WideTest troubled;
} Coaster;

// The first test is the rule of step.h, and the second a looser one than that of right_of_way.c. Both are
// multiplied through by the distance. The lanes past the end of the run hold other units or stale ones, so
// they are masked; the unit itself is at no distance.
static inline __attribute__((always_inline)) void watch_run(void *context, uint32_t first, uint32_t end) {
    static const int32_t LANES[MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    Coaster *self = context;
    const Crowd *crowd = self->crowd;
    WideTest lanes;
    memcpy(&lanes, LANES, sizeof lanes);
    Wide none = {0};
    do {
        Wide x = wide_load(crowd->x.at + first) - self->at.x, y = wide_load(crowd->y.at + first) - self->at.y;
        Wide apart = wide_sqrt(x * x + y * y),
             gap = apart - wide_load(crowd->radius.at + first) - self->radius;
        Wide closing = x * self->velocity.x + y * self->velocity.y;
        Wide its_intent =
            x * wide_load(crowd->intent_x.at + first) + y * wide_load(crowd->intent_y.at + first);
        Wide its_velocity =
            x * wide_load(crowd->velocity_x.at + first) + y * wide_load(crowd->velocity_y.at + first);
        Wide own = wide_greater(x * self->intent.x + y * self->intent.y, none) + apart * EVEN_SPLIT;
        Wide both = own + wide_greater(-its_intent, none) + apart * EVEN_SPLIT;
        Wide share = wide_lesser(wide_greater(own, both * LEAST_GAP_SHARE), both * (1 - LEAST_GAP_SHARE));
        WideTest unsafe = closing * both > wide_greater(gap - BODY_SKIN, none) * share * apart *
                                               (float)MUSTER_TICKS_PER_SECOND;
        Wide allowed = wide_greater(gap - SLACK_RADII * self->radius, none) * (1 / ALARM_SECONDS) +
                       ALARM_SPEED * self->radius;
        WideTest alarming = closing - wide_lesser(its_intent, its_velocity) > allowed * apart;
        self->troubled |= (unsafe | alarming) & (lanes < (int32_t)(end - first));
        first += WIDE_LANES;
    } while (first < end);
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
        Coaster self = {crowd, vec(crowd->x.at[i], crowd->y.at[i]), intent, intent, crowd->radius.at[i], {0}};
        bool speeds_up = before.x != intent.x || before.y != intent.y;
        if (speeds_up)
            self.velocity =
                at_most(intent, length(before) + units_type(units, unit)->def.acceleration * TICK_SECONDS);
        crowd_scan(crowd, self.at, crowd->reach.at[i], watch_run, &self);
        if (wide_bits(self.troubled)) {
            thinkers[count++] = i;
            continue;
        }
        units->position.at[unit] = add_scaled(self.at, self.velocity, TICK_SECONDS);
        if (!speeds_up) continue;
        units->velocity.at[unit] = self.velocity;
        if (!units_is_vehicle(units, unit)) heading_follow(units, unit, self.velocity);
    }
    return count;
}

const Kernels KERNELS = {list_neighbours, coast_run};
