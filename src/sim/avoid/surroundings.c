// Takes snapshots, and gathers what the grid does not give in lanes: sleepers, walls, and the nearest of a
// crush.
#include "sim/avoid/surroundings.h"

#include "sim/steer/rank.h"
#include "sim/units/chasing.h"

static inline uint32_t common_flags(const Units *units, uint32_t unit) {
    return (units_fixed(units, unit) ? MOVER_FIXED : 0) |
           (units->journey.at[unit].shares_goal ? MOVER_SHARES_GOAL : 0) |
           (units_shut_out(units, unit) ? MOVER_SHUT_OUT : 0);
}

// Turns are kept only while they get somewhere. Among units that wait on each other in a ring, rank decides.
void snapshot_take(const Units *units, uint32_t unit, Snapshot *snapshot) {
    const Progress *progress = &units->progress.at[unit];
    const PathCursor *path = &units->path.at[unit];
    Vec way = normalized(units->regulated.at[unit]);
    if (is_zero(way)) way = normalized(units->preferred.at[unit]);
    uint32_t flags = common_flags(units, unit), rank = units->rank.at[unit], source = progress->pushed_for;
    if (units_is_knocked(units, unit)) flags |= MOVER_KNOCKED;
    flags |= path->in_ranks ? MOVER_IN_RANKS : path->beyond > 0 ? MOVER_CLOSES_UP : 0;
    if (units->state.at[unit] == MUSTER_YIELDING) flags |= MOVER_PARKED;
    ChaseStage stage = chasing_stage(units, unit);
    if (stage)
        flags |= stage == CHASE_PAUSING  ? MOVER_PAUSES
                 : stage == CHASE_ROUTED ? MOVER_CHASES
                                         : MOVER_CHASES | MOVER_FEELS;
    bool inherits = source != NONE && state_is_active(units->state.at[source]) &&
                    units->rank.at[source] + progress->push_depth < rank;
    if (!inherits && !(flags & MOVER_PARKED) && !progress->is_cornered &&
        units_ticks_stuck(units, unit) < STUCK_TICKS &&
        units->journey.at[unit].formation_status != FORMATION_PASSING)
        flags |= MOVER_IN_STREAM;
    snapshot->way = way;
    snapshot->rank = inherits ? units->rank.at[source] + progress->push_depth : rank;
    snapshot->flags = inherits ? flags | (uint32_t)progress->push_depth << PUSH_DEPTH_SHIFT : flags;
    snapshot->pushes_for = inherits ? source : unit;
}

// When the slots are full the farthest is left out, and the step is kept too short to reach it. Returns NULL
// if that is the newcomer.
static inline Slot *slot_for(Batch *batch, uint32_t lane, float gap) {
    if (batch->neighbour_count[lane] < MOST_NEIGHBOURS) {
        // No lane of a slot in use is left unset.
        if (batch->neighbour_count[lane] == batch->slot_count) batch->slots[batch->slot_count++] = (Slot){0};
        return &batch->slots[batch->neighbour_count[lane]++];
    }
    Slot *farthest = batch->slots;
    for (Slot *slot = farthest; slot < batch->slots + MOST_NEIGHBOURS; slot++)
        if (slot->gap[lane] > farthest->gap[lane]) farthest = slot;
    batch->safe_step[lane] =
        lesser(batch->safe_step[lane], LEAST_GAP_SHARE * greater(farthest->gap[lane], gap));
    return gap < farthest->gap[lane] ? farthest : NULL;
}

static inline void add_neighbour(Batch *batch, uint32_t lane, Mover other) {
    Vec offset = sub(other.at, vec_in(&batch->self.at, lane));
    float apart = length(offset), gap = apart - other.radius - batch->self.radius[lane];
    Slot *slot = slot_for(batch, lane, gap);
    if (!slot) return;
    vec_put(&slot->toward, lane, apart > 0 ? scale(offset, 1 / apart) : vec(1, 0));
    slot->apart[lane] = apart;
    slot->gap[lane] = gap;
    vec_put(&slot->other.at, lane, other.at);
    vec_put(&slot->other.velocity, lane, other.velocity);
    vec_put(&slot->other.avoidance, lane, other.avoidance);
    vec_put(&slot->other.way, lane, other.way);
    slot->other.radius[lane] = other.radius;
    slot->other.unit[lane] = other.unit;
    slot->other.rank[lane] = other.rank;
    slot->other.flags[lane] = other.flags;
}

typedef struct Gathering {
    Batch *batch;
    uint32_t lane;
    float reach;
} Gathering;

static inline void add_awake(void *context, uint32_t first, uint32_t end) {
    const Gathering *gathering = context;
    Batch *batch = gathering->batch;
    for (uint32_t i = first; i < end; i++) {
        const Body *body = &batch->crowd->bodies.at[i];
        const Snapshot *snapshot = &batch->snapshots[body->unit];
        if (body->unit != batch->self.unit[gathering->lane] &&
            distance_squared(crowd_position(batch->crowd, i), vec_in(&batch->self.at, gathering->lane)) <
                squared(batch->crowd->reach.at[i] + gathering->reach))
            add_neighbour(batch, gathering->lane,
                          (Mover){crowd_position(batch->crowd, i), batch->crowd->velocity.at[i],
                                  body->avoidance, snapshot->way, body->radius, body->unit, snapshot->rank,
                                  snapshot->flags});
    }
}

void surroundings_gather_crush(Batch *batch, uint32_t lane, const CrowdGrid *grid, float reach) {
    batch->neighbour_count[lane] = 0;
    crowd_scan(batch->crowd, grid, vec_in(&batch->self.at, lane), reach, 1, add_awake,
               &(Gathering){batch, lane, reach});
}

static bool add_sleeper(void *context, uint32_t unit) {
    const Gathering *gathering = context;
    const Units *units = gathering->batch->units;
    Mover sleeper = {units->position.at[unit], .radius = units->radius.at[unit], .unit = unit, .rank = NONE,
                     .flags = common_flags(units, unit) | MOVER_ASLEEP | MOVER_PARKED};
    if (units->state.at[unit] == MUSTER_STALLED)
        sleeper.way = direction(sleeper.at, units->path.at[unit].aim);
    add_neighbour(gathering->batch, gathering->lane, sleeper);
    gathering->batch->by_sleepers |= 1u << gathering->lane;
    return false;
}

void surroundings_gather_sleepers(Batch *batch, uint32_t lane, float reach) {
    units_find_sleeper(batch->units, batch->self.unit[lane], vec_in(&batch->self.at, lane),
                       surroundings_sleeper_range(batch->self.radius[lane], reach), add_sleeper,
                       &(Gathering){batch, lane, reach});
}

void surroundings_gather_walls(Batch *batch, uint32_t lane, float reach) {
    Mover self = mover_in(&batch->self, lane);
    const Walls *walls = orders_walls(batch->orders, self.unit);
    float *clearance = &batch->units->clearance.at[self.unit];
    if (*clearance > 0) *clearance = walls_clearance(walls, self.at, CLEARANCE_REACHES * reach) - self.radius;
    if (*clearance > reach - self.radius) return;
    uint32_t count = walls_gather(walls, self.at, reach, batch->edges[lane], MOST_EDGES);
    *clearance = count ? 0 : reach - self.radius;
    for (float spare = reach - self.radius; count > MOST_EDGES;) {
        spare = spare > SKIN ? spare / 2 : 0;
        batch->safe_step[lane] = lesser(batch->safe_step[lane], spare);
        count =
            spare > 0 ? walls_gather(walls, self.at, self.radius + spare, batch->edges[lane], MOST_EDGES) : 0;
    }
    batch->edge_count[lane] = count;
    batch->by_walls |= (uint32_t)(count > 0) << lane;
}

bool surroundings_walls_allow(Surroundings around, Vec step) {
    Mover self = surroundings_self(around);
    const Edge *edges = around.batch->edges[around.lane];
    Vec end = add(self.at, step);
    for (const Edge *edge = edges; edge < edges + around.batch->edge_count[around.lane]; edge++)
        if (edge_distance(edge, end) < self.radius + SKIN ||
            edge_blocks(edge, self.at, end, self.radius + SKIN))
            return false;
    return true;
}

bool surroundings_sinks_in_wall(Surroundings around, Vec to) {
    Mover self = surroundings_self(around);
    const Edge *edges = around.batch->edges[around.lane];
    for (const Edge *edge = edges; edge < edges + around.batch->edge_count[around.lane]; edge++) {
        float after = edge_distance(edge, to);
        if (after < self.radius - SKIN && after < edge_distance(edge, self.at)) return true;
    }
    return false;
}
