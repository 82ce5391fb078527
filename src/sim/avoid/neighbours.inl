// Loads a batch: its units, and their neighbours slot by slot.

typedef struct WideBody {
    WideVec at, avoidance, velocity;
    Wide radius;
    WideInt unit;
} WideBody;

WIDE WideBody load_bodies(const void *const *bodies) {
    WideQuad first = wide_load_quad(bodies, offsetof(Body, at)),
             rest = wide_load_quad(bodies, offsetof(Body, velocity));
    return (WideBody){{first.first, first.second},
                      {first.third, first.fourth},
                      {rest.first, rest.second},
                      rest.third,
                      (WideInt)rest.fourth};
}

typedef struct Bearing {
    WideVec toward;
    Wide apart, gap;
} Bearing;

WIDE Bearing bearing_of(WideVec at, Wide radius, WideBody other) {
    WideVec offset = wide_sub(other.at, at);
    Wide apart = wide_length(offset);
    return (Bearing){wide_pick_vec(apart > 0, wide_scale(offset, 1 / apart), (WideVec){wide_of(1), {0}}),
                     apart, apart - other.radius - radius};
}

WIDE WideBody load_movers(const Batch *batch, const void *const *bodies, MoverLanes *movers) {
    const void *snapshots[WIDE_LANES];
    FOR_EACH_LANE (lane) snapshots[lane] = &batch->snapshots[((const Body *)bodies[lane])->unit];
    WideBody body = load_bodies(bodies);
    WideQuad shown = wide_load_quad(snapshots, offsetof(Snapshot, way));
    WideInt flags = {0};
    FOR_EACH_LANE (lane) flags[lane] = ((const Snapshot *)snapshots[lane])->flags;
    wide_store_vec(&movers->at, body.at);
    wide_store_vec(&movers->velocity, body.velocity);
    wide_store_vec(&movers->avoidance, body.avoidance);
    wide_store_vec(&movers->way, (WideVec){shown.first, shown.second});
    wide_store(movers->radius, body.radius);
    wide_store(movers->top_speed, shown.third);
    wide_store_ints(movers->unit, body.unit);
    wide_store_ints(movers->rank, (WideInt)shown.fourth);
    wide_store_ints(movers->flags, flags);
    return body;
}

// Lanes that are not in use mirror the first unit, with nothing around it.
static void gather_awake(Batch *batch, const CrowdGrid *grid, const uint32_t *indices, uint32_t *found) {
    const Crowd *crowd = batch->crowd;
    const void *bodies[WIDE_LANES];
    Seekers seekers;
    FOR_EACH_LANE (lane) {
        uint32_t index = seekers.index[lane] = indices[lane < batch->size ? lane : 0];
        bodies[lane] = &crowd->bodies.at[index];
        seekers.own[lane] = crowd->reach.at[index];
    }
    WideBody self = load_movers(batch, bodies, &batch->self);
    wide_store_vec(&seekers.at, self.at);
    uint32_t bounds[WIDE_LANES + 1] = {0}, most = 0;
    list_neighbours(crowd, grid, &seekers, batch->size, 1, found, bounds);
    for (uint32_t lane = batch->size; lane < WIDE_LANES; lane++) bounds[lane + 1] = bounds[lane];
    const uint32_t *lists[WIDE_LANES];
    const Body *all = crowd->bodies.at;
    FOR_EACH_LANE (lane) {
        lists[lane] = found + bounds[lane];
        uint32_t count = batch->neighbour_count[lane] = bounds[lane + 1] - bounds[lane];
        most = count > most ? count : most;
    }
    batch->slot_count = most < MOST_NEIGHBOURS ? most : MOST_NEIGHBOURS;
    for (size_t number = 0; number < batch->slot_count; number++) {
        Slot *slot = &batch->slots[number];
        FOR_EACH_LANE (lane) bodies[lane] = &all[lists[lane][number]];
        Bearing bearing = bearing_of(self.at, self.radius, load_movers(batch, bodies, &slot->other));
        wide_store_vec(&slot->toward, bearing.toward);
        wide_store(slot->apart, bearing.apart);
        wide_store(slot->gap, bearing.gap);
    }
}

// `found` is room for the lists. Whatever lies in it must be an index of a body, since a lane reads on past
// the end of its own list.
static void gather(Batch *batch, const CrowdGrid *grid, const uint32_t *indices, uint32_t *found) {
    const Units *units = batch->units;
    gather_awake(batch, grid, indices, found);
    wide_store(batch->safe_step, wide_of(FAR_AWAY));
    wide_store_ints(batch->edge_count, (WideInt){0});
    batch->by_walls = batch->by_sleepers = 0;
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        float reach = batch->crowd->reach.at[indices[lane]];
        if (batch->neighbour_count[lane] > MOST_NEIGHBOURS)
            surroundings_gather_crush(batch, lane, grid, reach);
        if (units->awake.count < units->slots.counts.living) surroundings_gather_sleepers(batch, lane, reach);
        if (units->clearance.at[batch->self.unit[lane]] <= reach - batch->self.radius[lane])
            surroundings_gather_walls(batch, lane, reach);
    }
}

// The lanes that have a neighbour in a slot.
WIDE WideTest fills(const Batch *batch, uint32_t slot) {
    return wide_load_ints(batch->neighbour_count) > (int32_t)slot;
}
