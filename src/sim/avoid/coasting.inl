// Moves the units that need no update. Each takes the same safe step as an updated one would, toward the
// velocity that it last chose, among the few neighbours that it could touch in this tick.

enum { MOST_COASTERS = 256, LISTED_ROOM = 1536, FEW_NEIGHBOURS = 2 };

// A short run of the crowd. Its units are numbered from `first`.
typedef struct Coasting {
    const Crowd *crowd;
    const Units *units;
    bool *is_due;
    uint32_t first, count;
    uint32_t bounds[MOST_COASTERS + 2 * MOST_LANES]; // of their lists
    uint32_t found[LISTED_ROOM + WIDE_LANES * LONGEST_LIST + MOST_LANES];
    // Those that have to ease their velocity, or have somebody near.
    uint32_t stepping[MOST_COASTERS + 2 * MOST_LANES];
    HalfPlanes limits;
} Coasting;

WIDE WideVec eased_velocities(const Units *units, const uint32_t *unit, WideVec velocity, WideVec avoidance) {
    if (!wide_bits(~wide_is_zero(wide_sub(velocity, avoidance)))) return avoidance;
#define ACCELERATION(lane) units_type(units, unit[lane])->def.acceleration
    return ease(velocity, avoidance, (Wide){EACH_LANE(ACCELERATION)});
#undef ACCELERATION
}

// Returns a bit for each lane that a neighbour hinders.
WIDE uint32_t limit_steps(Coasting *coasting, const uint32_t *numbers, WideBody self, WideVec wanted,
                          Wide size) {
    const uint32_t *lists[WIDE_LANES];
    const uint32_t *bounds = coasting->bounds;
    FOR_EACH_LANE (lane) lists[lane] = coasting->found + bounds[numbers[lane]];
#define COUNT(lane) (int32_t)(bounds[numbers[lane] + 1] - bounds[numbers[lane]])
    WideInt counts = {EACH_LANE(COUNT)};
#undef COUNT
    uint32_t hindered = 0;
    coasting->limits.count = 0;
    for (int32_t slot = 0; wide_bits(counts > slot); slot++) {
        size_t others[WIDE_LANES];
        FOR_EACH_LANE (lane) others[lane] = lists[lane][slot];
        WideBody other = load_bodies(coasting->crowd, others);
        Bearing bearing = bearing_of(self.at, self.radius, other);
        Wide most = room_toward(bearing.toward, bearing.gap, self.avoidance, other.avoidance, (WideTest){0});
        WideTest lanes = (counts > slot) & (most < size);
        half_planes_add(&coasting->limits, lanes, bearing.toward, most);
        hindered |= wide_bits(lanes & (wide_dot(wanted, bearing.toward) > most));
    }
    return hindered;
}

// One that may not swerve only slows, and is updated rather than slow much.
WIDE void step_coasters(Coasting *coasting, const uint32_t *numbers) {
    const Units *units = coasting->units;
    const Crowd *crowd = coasting->crowd;
    size_t indices[WIDE_LANES];
    uint32_t unit[WIDE_LANES];
    FOR_EACH_LANE (lane) indices[lane] = coasting->first + numbers[lane];
    WideBody self = load_bodies(crowd, indices);
    wide_store_ints(unit, self.unit);
    WideVec velocity = eased_velocities(units, unit, load_velocities(crowd, indices), self.avoidance),
            wanted = wide_scale(velocity, wide_of(TICK_SECONDS)), step = wanted;
    Wide size = wide_length(wanted);
    uint32_t hindered = limit_steps(coasting, numbers, self, wanted, size), gives_up = 0;
    if (hindered) {
        uint32_t slows = hindered;
        FOR_EACH_LANE (lane) slows &= ~((uint32_t)units->may_swerve.at[unit[lane]] << lane);
        step = slide_along_limits(&coasting->limits, wanted, size);
        if (slows) {
            gives_up = slows & wide_bits(wide_dot(step, wanted) < LEAST_PACE * size * size);
            step = wide_pick_vec(wide_test_of(slows), shorten_to_limits(&coasting->limits, wanted, 0), step);
        }
        velocity = wide_pick_vec(wide_test_of(hindered), wide_scale(step, wide_of(MUSTER_TICKS_PER_SECOND)),
                                 velocity);
    }
    Vec to[WIDE_LANES], walked[WIDE_LANES], *positions = units->position.at, *velocities = units->velocity.at;
    wide_unpack(to, wide_add(self.at, step));
    wide_unpack(walked, velocity);
    FOR_EACH_LANE (lane) {
        positions[unit[lane]] = to[lane];
        velocities[unit[lane]] = walked[lane];
    }
    FOR_LANES_IN (lane, gives_up) {
        positions[unit[lane]] = crowd_position(crowd, (uint32_t)indices[lane]);
        velocities[unit[lane]] = crowd->velocity.at[indices[lane]];
        coasting->is_due[numbers[lane]] = true;
    }
}

// Lists neighbours for as many from `first` on as there is room for.
static void list_for_coasters(Coasting *coasting, const CrowdGrid *grid, uint32_t most) {
    const Crowd *crowd = coasting->crowd;
    uint32_t count = coasting->bounds[0] = 0;
    while (count < most && coasting->bounds[count] < LISTED_ROOM) {
        uint32_t index = coasting->first + count,
                 lanes = most - count < WIDE_LANES ? most - count : WIDE_LANES;
        Seekers seekers;
        wide_store_vec(&seekers.at,
                       (WideVec){wide_load(crowd->x.at + index), wide_load(crowd->y.at + index)});
        wide_store(seekers.own, wide_load(crowd->reach.at + index) * SWEPT_SHARE + SKIN);
        wide_store_ints(seekers.index, wide_lane_numbers() + (int32_t)index);
        list_neighbours(crowd, grid, &seekers, lanes, SWEPT_SHARE, coasting->found, coasting->bounds + count);
        count += lanes;
    }
    coasting->count = count;
}

WIDE uint64_t bits_of(Vec value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Most just walk on, or stand. That is written for all, which spares a branch that could not be foreseen.
// Lists those that have more to do, and returns how many they are. A batch costs as much as its most crowded
// lane, so those with few neighbours are listed together.
static uint32_t walk_on(Coasting *coasting) {
    static const float SECONDS[2] = {TICK_SECONDS, 0};
    Vec *positions = coasting->units->position.at;
    const Crowd *crowd = coasting->crowd;
    const Body *body = crowd->bodies.at + coasting->first;
    const float *x = crowd->x.at + coasting->first, *y = crowd->y.at + coasting->first;
    const Vec *velocity = crowd->velocity.at + coasting->first;
    bool *is_due = coasting->is_due;
    uint32_t crowded[MOST_COASTERS];
    size_t few_count = 0, crowded_count = 0;
    for (size_t number = 0, count = coasting->count; number < count; number++, body++) {
        uint32_t neighbour_count = coasting->bounds[number + 1] - coasting->bounds[number];
        if (neighbour_count > MOST_NEIGHBOURS) is_due[number] = true;
        positions[body->unit] =
            add_scaled(vec(x[number], y[number]), velocity[number], SECONDS[is_due[number]]);
        // With somebody near, only standing needs no more thought.
        uint64_t wish = bits_of(body->avoidance),
                 unsettled = (wish ^ bits_of(velocity[number])) | (wish & -(uint64_t)(neighbour_count > 0));
        size_t steps = (unsettled != 0) > is_due[number],
               is_crowded = steps & (neighbour_count > FEW_NEIGHBOURS);
        coasting->stepping[few_count] = crowded[crowded_count] = (uint32_t)number;
        few_count += steps - is_crowded;
        crowded_count += is_crowded;
    }
    memcpy(coasting->stepping + few_count, crowded, crowded_count * sizeof *crowded);
    return (uint32_t)(few_count + crowded_count);
}

// Spare lanes do the last one's work over.
static void step_the_rest(Coasting *coasting, uint32_t count) {
    for (uint32_t spare = 0; count && spare < WIDE_LANES; spare++)
        coasting->stepping[count + spare] = coasting->stepping[count - 1];
    for (uint32_t first = 0; first < count; first += WIDE_LANES)
        step_coasters(coasting, coasting->stepping + first);
}

static void coast_run(const Crowd *crowd, const Units *units, uint32_t begin, uint32_t end, bool *is_due) {
    Coasting coasting;
    coasting.crowd = crowd;
    coasting.units = units;
    memset(coasting.found, 0, sizeof coasting.found);
    const CrowdGrid *grid = crowd->grids;
    for (coasting.first = begin; coasting.first < end; coasting.first += coasting.count) {
        while (coasting.first >= grid->end) grid++;
        uint32_t left = (end < grid->end ? end : grid->end) - coasting.first;
        coasting.is_due = is_due + (coasting.first - begin);
        list_for_coasters(&coasting, grid, left < MOST_COASTERS ? left : MOST_COASTERS);
        step_the_rest(&coasting, walk_on(&coasting));
    }
}
