// Gathers a unit's neighbours and nearby walls.
#include "sim/motion/surroundings.h"

#include "sim/traffic/rank.h"

#define LEEWAY_REACHES 4.0f // how far to look for a wall, so as not to look again for a while
#define WALL_SKIN 0.02f     // covers the rounding of positions

enum { STUCK_TICKS = 30, CRUSH = 1024 };

static uint16_t common_flags(const Units *units, uint32_t unit) {
    return (units_fixed(units, unit) ? MOVER_FIXED : 0) |
           (units->journey.at[unit].shares_goal ? MOVER_SHARES_GOAL : 0);
}

// Turns are kept only while they get somewhere. Among units that wait on each other in a ring, rank decides.
Mover mover_of_awake(const Units *units, const Passage *passage, uint32_t unit) {
    const Progress *progress = &units->progress.at[unit];
    Mover mover = {units->position.at[unit],
                   units->velocity.at[unit],
                   units->intent.at[unit],
                   normalized(units->desired.at[unit]),
                   units->radius.at[unit],
                   units->top_speed.at[unit],
                   units->rank.at[unit],
                   unit,
                   progress->served_tick,
                   common_flags(units, unit),
                   0,
                   unit,
                   NONE,
                   passage->distance};
    if (units->journey.at[unit].drill == DRILL_STANDING)
        mover.served_tick = 0; // nobody behind it is served by its wait
    if (is_zero(mover.way)) mover.way = normalized(units->wanted.at[unit]);
    if (units->journey.at[unit].knocked_until > units->now.tick) mover.flags |= MOVER_KNOCKED;
    if (progress->traffic_reason == MUSTER_REASON_CROSSING || progress->halted) mover.flags |= MOVER_HALTED;
    if (units->state.at[unit] == MUSTER_YIELDING) mover.flags |= MOVER_PARKED;
    uint32_t source = progress->pushed_for;
    if (source != NONE && state_is_active(units->state.at[source]) &&
        units->rank.at[source] + progress->push_depth < mover.rank) {
        mover.rank = units->rank.at[source] + progress->push_depth;
        mover.pushes_for = source;
        mover.push_depth = progress->push_depth;
    } else if (!(mover.flags & MOVER_PARKED) && progress->cornered_by == NONE) {
        if (units->now.tick < progress->served_tick + STUCK_TICKS &&
            units->journey.at[unit].drill != DRILL_PASSING)
            mover.flags |= MOVER_IN_STREAM;
        if (passage->gate != NONE && passage->phase == PHASE_IN_SIGHT)
            mover.queue = 2 * passage->gate + passage->side;
    }
    if (mover.flags & (MOVER_FIXED | MOVER_KNOCKED)) mover.intent = mover.velocity;
    return mover;
}

static Mover mover_of_sleeper(const Units *units, uint32_t unit) {
    Mover mover = {.at = units->position.at[unit],
                   .radius = units->radius.at[unit],
                   .rank = NONE,
                   .queue = NONE,
                   .unit = unit,
                   .pushes_for = unit,
                   .flags = common_flags(units, unit) | MOVER_ASLEEP | MOVER_PARKED};
    if (units->state.at[unit] == MUSTER_STALLED) mover.way = direction(mover.at, units->course.at[unit].aim);
    return mover;
}

// When the list is full the farthest is left out, and the step is kept too short to reach it.
static inline Neighbour *add_neighbour(Surroundings *around, const Mover *other) {
    Vec offset = sub(other->at, around->self->at);
    float apart = length(offset);
    Neighbour neighbour = {other, apart > 0 ? scale(offset, 1 / apart) : vec(1, 0), apart,
                           apart - other->radius - around->self->radius};
    Neighbour *slot = &around->neighbours[around->neighbour_count];
    if (around->neighbour_count < MOST_NEIGHBOURS) {
        around->neighbour_count++;
    } else {
        slot = around->neighbours;
        for (Neighbour *listed = slot; listed < around->neighbours + MOST_NEIGHBOURS; listed++)
            if (listed->gap > slot->gap) slot = listed;
        around->safe_step = lesser(around->safe_step, LEAST_GAP_SHARE * greater(slot->gap, neighbour.gap));
        if (neighbour.gap >= slot->gap) return NULL;
    }
    *slot = neighbour;
    return slot;
}

static bool add_sleeper(void *context, uint32_t unit) {
    Surroundings *around = context;
    Mover sleeper = mover_of_sleeper(around->units, unit);
    Neighbour *listed = add_neighbour(around, &sleeper);
    if (!listed) return false;
    Mover *kept = &around->sleepers[listed - around->neighbours];
    *kept = sleeper;
    listed->mover = kept;
    return false;
}

static void gather_walls(Surroundings *around, const Walls *walls, float *leeway, float reach) {
    const Mover *self = around->self;
    around->edge_count = 0;
    if (*leeway > reach - self->radius) return;
    if (*leeway > 0) *leeway = walls_clearance(walls, self->at, LEEWAY_REACHES * reach) - self->radius;
    if (*leeway > reach - self->radius) return;
    around->edge_count = walls_gather(walls, self->at, reach, around->edges, MOST_EDGES);
    *leeway = around->edge_count ? 0 : reach - self->radius;
    for (float spare = reach - self->radius; around->edge_count > MOST_EDGES;) {
        spare = spare > WALL_SKIN ? spare / 2 : 0;
        around->safe_step = lesser(around->safe_step, spare);
        around->edge_count =
            spare > 0 ? walls_gather(walls, self->at, self->radius + spare, around->edges, MOST_EDGES) : 0;
    }
}

void surroundings_gather(Surroundings *around, const Orders *orders, const Crowd *crowd, const Mover *movers,
                         uint32_t index) {
    Units *units = orders->units;
    const Mover *self = &movers[index];
    around->units = units;
    around->self = self;
    around->neighbour_count = 0;
    around->safe_step = FAR_AWAY;
    uint32_t near[CRUSH], count = crowd_neighbours(crowd, index, near, CRUSH);
    if (count <= CRUSH)
        for (uint32_t i = 0; i < count; i++) add_neighbour(around, &movers[near[i]]);
    else
        for (uint32_t i = 0; i < units->awake.count; i++)
            if (i != index) add_neighbour(around, &movers[i]);
    float reach = crowd->reach.at[index];
    if (units->awake.count < units->slots.counts.living)
        disc_grid_find(&units->sleepers, self->at, 2 * reach - self->radius, add_sleeper, around);
    gather_walls(around, &orders->nav->walls, &units->leeway.at[self->unit], reach);
}

void surroundings_limit_by_walls(const Surroundings *around, Limits *limits, float seconds) {
    const Mover *self = around->self;
    for (const Edge *edge = around->edges; edge < around->edges + around->edge_count; edge++) {
        Vec span = sub(edge->b, edge->a);
        Vec offset = add_scaled(sub(edge->a, self->at), span, share_along(self->at, edge->a, edge->b));
        float gap = length(offset) - edge->radius - self->radius - WALL_SKIN;
        limits->list[limits->count++] = (Limit){normalized(offset), greater(gap, 0) / seconds, NONE};
    }
}

bool surroundings_walls_allow(const Surroundings *around, Vec step) {
    const Mover *self = around->self;
    Vec end = add(self->at, step);
    for (const Edge *edge = around->edges; edge < around->edges + around->edge_count; edge++)
        if (edge_distance(edge, end) < self->radius + WALL_SKIN ||
            edge_blocks(edge, self->at, end, self->radius + WALL_SKIN))
            return false;
    return true;
}
