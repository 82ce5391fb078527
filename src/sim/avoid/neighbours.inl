// Loads a batch: its units, and their neighbours slot by slot.

typedef struct WideBody {
    WideVec at, avoidance;
    Wide radius;
    WideInt unit;
} WideBody;

WIDE WideBody load_bodies(const Crowd *crowd, const size_t *indices) {
    const void *bodies[WIDE_LANES];
    FOR_EACH_LANE (lane) bodies[lane] = &crowd->bodies.at[indices[lane]];
    WideVec at = {wide_gather_floats(crowd->x.at, indices), wide_gather_floats(crowd->y.at, indices)};
    WideQuad body = wide_load_quad(bodies, 0);
    return (WideBody){at, {body.first, body.second}, body.third, (WideInt)body.fourth};
}

WIDE WideVec load_velocities(const Crowd *crowd, const size_t *indices) {
    const void *velocities[WIDE_LANES];
    FOR_EACH_LANE (lane) velocities[lane] = &crowd->velocity.at[indices[lane]];
    return wide_load_pairs(velocities);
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

WIDE WideBody load_movers(const Batch *batch, const size_t *indices, MoverLanes *movers) {
    const void *snapshots[WIDE_LANES];
    FOR_EACH_LANE (lane) snapshots[lane] = &batch->snapshots[batch->crowd->bodies.at[indices[lane]].unit];
    WideBody body = load_bodies(batch->crowd, indices);
    WideVec velocity = load_velocities(batch->crowd, indices);
    WideQuad shown = wide_load_quad(snapshots, 0);
    wide_store_vec(&movers->at, body.at);
    wide_store_vec(&movers->velocity, velocity);
    wide_store_vec(&movers->avoidance, body.avoidance);
    wide_store_vec(&movers->way, (WideVec){shown.first, shown.second});
    wide_store(movers->radius, body.radius);
    wide_store_ints(movers->unit, body.unit);
    wide_store_ints(movers->rank, (WideInt)shown.third);
    wide_store_ints(movers->flags, (WideInt)shown.fourth);
    return body;
}

WIDE Wide top_speeds_of(const Units *units, const MoverLanes *movers) {
    size_t rows[WIDE_LANES];
    FOR_EACH_LANE (lane) rows[lane] = movers->unit[lane];
    return wide_gather_floats(units->top_speed.at, rows);
}

// Who is in a batch, and their neighbours, as indices in the crowd. Lanes that are not in use mirror the
// first unit, with nobody around it. A lane reads on past the end of its list, so all of `found` must be
// indices.
typedef struct Roster {
    const CrowdGrid *grid;
    uint32_t size, index[MOST_LANES], bounds[MOST_LANES + 1];
    uint32_t found[WIDE_LANES * LONGEST_LIST + MOST_LANES];
} Roster;

// Takes the first few of some rising indices, from one grid.
static void draw_up_roster(Roster *roster, const Crowd *crowd, const uint32_t *indices, uint32_t count) {
    uint32_t size = count < WIDE_LANES ? count : WIDE_LANES;
    while (indices[0] >= roster->grid->end) roster->grid++;
    while (indices[size - 1] >= roster->grid->end) size--;
    size_t own[WIDE_LANES];
    Seekers seekers;
    FOR_EACH_LANE (lane)
        own[lane] = roster->index[lane] = seekers.index[lane] = indices[lane < size ? lane : 0];
    wide_store_vec(&seekers.at,
                   (WideVec){wide_gather_floats(crowd->x.at, own), wide_gather_floats(crowd->y.at, own)});
    wide_store(seekers.own, wide_gather_floats(crowd->reach.at, own));
    list_neighbours(crowd, roster->grid, &seekers, size, 1, roster->found, roster->bounds);
    for (uint32_t lane = size; lane < WIDE_LANES; lane++) roster->bounds[lane + 1] = roster->bounds[lane];
    roster->size = size;
}

// In a large crowd few are updated on a tick, and next to nothing that they read is in the cache.
WIDE void prefetch_roster(const Roster *roster, const Scene *scene) {
    const Units *units = scene->orders->units;
    const uint32_t *awake = units->awake.at;
    for (uint32_t i = 0; i < roster->bounds[WIDE_LANES]; i++) {
        __builtin_prefetch(&scene->crowd->bodies.at[roster->found[i]]);
        __builtin_prefetch(&scene->crowd->velocity.at[roster->found[i]]);
        __builtin_prefetch(&scene->snapshots[awake[roster->found[i]]].rank);
    }
    for (uint32_t lane = 0; lane < roster->size; lane++) {
        uint32_t unit = awake[roster->index[lane]];
        update_rate_prefetch(units, unit);
        __builtin_prefetch(&units->path.at[unit].beyond);
        __builtin_prefetch(&scene->crowd->bodies.at[roster->index[lane]]);
        __builtin_prefetch(&scene->snapshots[unit].rank);
        __builtin_prefetch(&units->update_rate.at[unit]);
        __builtin_prefetch(&units->top_speed.at[unit]);
        __builtin_prefetch(&units->heading.at[unit]);
        __builtin_prefetch(&units->clearance.at[unit]);
        __builtin_prefetch(&units->wait.at[unit]);
        __builtin_prefetch(&units->clocks.at[unit]);
        __builtin_prefetch(&units->type.at[unit]);
    }
}

static void gather_awake(Batch *batch, const Roster *roster) {
    size_t indices[WIDE_LANES];
    const uint32_t *lists[WIDE_LANES];
    uint32_t most = 0;
    FOR_EACH_LANE (lane) {
        indices[lane] = roster->index[lane];
        lists[lane] = roster->found + roster->bounds[lane];
        uint32_t count = batch->neighbour_count[lane] = roster->bounds[lane + 1] - roster->bounds[lane];
        most = count > most ? count : most;
    }
    WideBody self = load_movers(batch, indices, &batch->self);
    wide_store(batch->top_speed, top_speeds_of(batch->units, &batch->self));
    batch->slot_count = most < MOST_NEIGHBOURS ? most : MOST_NEIGHBOURS;
    for (size_t number = 0; number < batch->slot_count; number++) {
        Slot *slot = &batch->slots[number];
        FOR_EACH_LANE (lane) indices[lane] = lists[lane][number];
        Bearing bearing = bearing_of(self.at, self.radius, load_movers(batch, indices, &slot->other));
        wide_store_vec(&slot->toward, bearing.toward);
        wide_store(slot->apart, bearing.apart);
        wide_store(slot->gap, bearing.gap);
    }
}

static void gather(Batch *batch, const Roster *roster) {
    const Units *units = batch->units;
    batch->size = roster->size;
    gather_awake(batch, roster);
    wide_store(batch->safe_step, wide_of(FAR_AWAY));
    wide_store_ints(batch->edge_count, (WideInt){0});
    batch->by_walls = batch->by_sleepers = 0;
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        float reach = batch->crowd->reach.at[roster->index[lane]];
        if (batch->neighbour_count[lane] > MOST_NEIGHBOURS)
            surroundings_gather_crush(batch, lane, roster->grid, reach);
        if (units->awake.count < units->slots.counts.living) surroundings_gather_sleepers(batch, lane, reach);
        if (units->clearance.at[batch->self.unit[lane]] <= reach - batch->self.radius[lane])
            surroundings_gather_walls(batch, lane, reach);
    }
}

// The lanes that have a neighbour in a slot.
WIDE WideTest fills(const Batch *batch, uint32_t slot) {
    return wide_load_ints(batch->neighbour_count) > (int32_t)slot;
}
