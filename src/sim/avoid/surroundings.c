// Gathers a unit's neighbours and nearby walls.
#include "sim/avoid/surroundings.h"

#include "sim/steer/rank.h"
#include "sim/units/chasing.h"

enum { CRUSH = 1024 };

static uint16_t common_flags(const Units *units, uint32_t unit) {
    return (units_fixed(units, unit) ? MOVER_FIXED : 0) |
           (units->journey.at[unit].shares_goal ? MOVER_SHARES_GOAL : 0) |
           (units_shut_out(units, unit) ? MOVER_SHUT_OUT : 0);
}

// Turns are kept only while they get somewhere. Among units that wait on each other in a ring, rank decides.
Snapshot snapshot_of_awake(const Units *units, uint32_t unit) {
    const Progress *progress = &units->progress.at[unit];
    Snapshot snapshot = {normalized(units->regulated.at[unit]),
                         units->top_speed.at[unit],
                         units->rank.at[unit],
                         common_flags(units, unit),
                         0,
                         unit};
    if (is_zero(snapshot.way)) snapshot.way = normalized(units->preferred.at[unit]);
    if (units->journey.at[unit].knocked_until > units->now.tick) snapshot.flags |= MOVER_KNOCKED;
    if (units->path.at[unit].beyond > 0 && !units->path.at[unit].in_ranks) snapshot.flags |= MOVER_CLOSES_UP;
    if (units->path.at[unit].in_ranks) snapshot.flags |= MOVER_IN_RANKS;
    if (units->state.at[unit] == MUSTER_YIELDING) snapshot.flags |= MOVER_PARKED;
    ChaseStage stage = chasing_stage(units, unit);
    if (stage)
        snapshot.flags |= stage == CHASE_PAUSING  ? MOVER_PAUSES
                          : stage == CHASE_ROUTED ? MOVER_CHASES
                                                  : MOVER_CHASES | MOVER_FEELS;
    uint32_t source = progress->pushed_for;
    if (source != NONE && state_is_active(units->state.at[source]) &&
        units->rank.at[source] + progress->push_depth < snapshot.rank) {
        snapshot.rank = units->rank.at[source] + progress->push_depth;
        snapshot.pushes_for = source;
        snapshot.push_depth = progress->push_depth;
    } else if (!(snapshot.flags & MOVER_PARKED) && !progress->is_cornered) {
        if (units_ticks_stuck(units, unit) < STUCK_TICKS &&
            units->journey.at[unit].formation_status != FORMATION_PASSING)
            snapshot.flags |= MOVER_IN_STREAM;
    }
    return snapshot;
}

static Snapshot snapshot_of_sleeper(const Units *units, uint32_t unit) {
    Snapshot snapshot = {
        .rank = NONE, .pushes_for = unit, .flags = common_flags(units, unit) | MOVER_ASLEEP | MOVER_PARKED};
    if (units->state.at[unit] == MUSTER_STALLED)
        snapshot.way = direction(units->position.at[unit], units->path.at[unit].aim);
    return snapshot;
}

static inline Mover mover_in(const Crowd *crowd, const Units *units, const Snapshot *snapshots,
                             uint32_t index) {
    uint32_t unit = units->awake.at[index];
    return (Mover){vec(crowd->x.at[index], crowd->y.at[index]),
                   vec(crowd->velocity_x.at[index], crowd->velocity_y.at[index]),
                   vec(crowd->avoidance_x.at[index], crowd->avoidance_y.at[index]),
                   crowd->radius.at[index],
                   unit,
                   &snapshots[unit]};
}

// When the list is full the farthest is left out, and the step is kept too short to reach it.
static inline Mover *add_neighbour(Surroundings *around, Mover other) {
    Vec offset = sub(other.at, around->self->at);
    float apart = length(offset);
    Neighbour neighbour = {NULL, apart > 0 ? scale(offset, 1 / apart) : vec(1, 0), apart,
                           apart - other.radius - around->self->radius};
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
    Mover *kept = &around->others[slot - around->neighbours];
    *kept = other;
    neighbour.mover = kept;
    *slot = neighbour;
    return kept;
}

static bool add_sleeper(void *context, uint32_t unit) {
    Surroundings *around = context;
    const Units *units = around->units;
    Mover *listed = add_neighbour(
        around, (Mover){.at = units->position.at[unit], .radius = units->radius.at[unit], .unit = unit});
    if (!listed) return false;
    Snapshot *snapshot = &around->sleepers[listed - around->others];
    *snapshot = snapshot_of_sleeper(units, unit);
    listed->snapshot = snapshot;
    return false;
}

static void gather_walls(Surroundings *around, const Walls *walls, float *clearance, float reach) {
    const Mover *self = around->self;
    around->edge_count = 0;
    if (*clearance > reach - self->radius) return;
    if (*clearance > 0)
        *clearance = walls_clearance(walls, self->at, CLEARANCE_REACHES * reach) - self->radius;
    if (*clearance > reach - self->radius) return;
    around->edge_count = walls_gather(walls, self->at, reach, around->edges, MOST_EDGES);
    *clearance = around->edge_count ? 0 : reach - self->radius;
    for (float spare = reach - self->radius; around->edge_count > MOST_EDGES;) {
        spare = spare > SKIN ? spare / 2 : 0;
        around->safe_step = lesser(around->safe_step, spare);
        around->edge_count =
            spare > 0 ? walls_gather(walls, self->at, self->radius + spare, around->edges, MOST_EDGES) : 0;
    }
}

void surroundings_gather(Surroundings *around, const Orders *orders, const Crowd *crowd,
                         const Kernels *kernels, const Snapshot *snapshots, uint32_t index) {
    Units *units = orders->units;
    around->own = mover_in(crowd, units, snapshots, index);
    const Mover *self = &around->own;
    around->units = units;
    around->self = self;
    around->neighbour_count = 0;
    around->safe_step = FAR_AWAY;
    const CrowdGrid *grid = &crowd->grids[crowd_slot_of(units, self->unit)];
    uint32_t near[CRUSH], count = kernels->neighbours(crowd, grid, index, near, CRUSH);
    if (count <= CRUSH)
        for (uint32_t i = 0; i < count; i++)
            add_neighbour(around, mover_in(crowd, units, snapshots, near[i]));
    else
        for (uint32_t i = grid->first; i < grid->end; i++)
            if (i != index) add_neighbour(around, mover_in(crowd, units, snapshots, i));
    float reach = crowd->reach.at[index];
    if (units->awake.count < units->slots.counts.living)
        units_find_sleeper(units, self->unit, self->at, 2 * reach - self->radius, add_sleeper, around);
    gather_walls(around, orders_walls(orders, self->unit), &units->clearance.at[self->unit], reach);
}

void surroundings_limit_by_walls(const Surroundings *around, HalfPlanes *limits, float seconds) {
    const Mover *self = around->self;
    for (const Edge *edge = around->edges; edge < around->edges + around->edge_count; edge++) {
        Vec span = sub(edge->b, edge->a);
        Vec offset = add_scaled(sub(edge->a, self->at), span, share_along(self->at, edge->a, edge->b));
        float gap = length(offset) - edge->radius - self->radius - SKIN;
        limits->list[limits->count++] = (HalfPlane){normalized(offset), greater(gap, 0) / seconds, NONE};
    }
}

bool surroundings_walls_allow(const Surroundings *around, Vec step) {
    const Mover *self = around->self;
    Vec end = add(self->at, step);
    for (const Edge *edge = around->edges; edge < around->edges + around->edge_count; edge++)
        if (edge_distance(edge, end) < self->radius + SKIN ||
            edge_blocks(edge, self->at, end, self->radius + SKIN))
            return false;
    return true;
}
