// Moves the units that need no update. Each takes the same safe step as an updated one would, toward the
// velocity that it last chose, among the few neighbours that it could touch in this tick.

enum { MOST_COASTERS = 256, LISTED_ROOM = 1536 };

// A short run of the crowd. Its units are numbered from `first`.
typedef struct Coasting {
    const Crowd *crowd;
    const Units *units;
    const Body *bodies;
    bool *is_due;
    uint32_t first, count;
    uint32_t bounds[MOST_COASTERS + 2 * MOST_LANES]; // of their lists
    uint32_t found[LISTED_ROOM + WIDE_LANES * LONGEST_LIST + MOST_LANES];
    uint32_t stepping[MOST_COASTERS +
                      2 * MOST_LANES]; // those that have to ease their velocity, or have somebody near
    HalfPlanes limits;
} Coasting;

WIDE WideVec eased_velocities(const Units *units, const void *const *bodies, WideBody self) {
    if (!wide_bits(~wide_is_zero(wide_sub(self.velocity, self.avoidance)))) return self.avoidance;
    Wide acceleration = {0};
    FOR_EACH_LANE (lane)
        acceleration[lane] = units_type(units, ((const Body *)bodies[lane])->unit)->def.acceleration;
    return ease(self.velocity, self.avoidance, acceleration);
}

// Returns a bit for each lane that a neighbour hinders.
WIDE uint32_t limit_steps(Coasting *coasting, const uint32_t *numbers, WideBody self, WideVec wanted,
                          Wide size) {
    const Body *bodies = coasting->crowd->bodies.at;
    const uint32_t *lists[WIDE_LANES];
    WideInt counts = {0};
    FOR_EACH_LANE (lane) {
        lists[lane] = coasting->found + coasting->bounds[numbers[lane]];
        counts[lane] = (int32_t)(coasting->bounds[numbers[lane] + 1] - coasting->bounds[numbers[lane]]);
    }
    uint32_t hindered = 0;
    coasting->limits.count = 0;
    for (int32_t slot = 0; wide_bits(counts > slot); slot++) {
        const void *others[WIDE_LANES];
        FOR_EACH_LANE (lane) others[lane] = &bodies[lists[lane][slot]];
        WideBody other = load_bodies(others);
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
    const void *bodies[WIDE_LANES];
    FOR_EACH_LANE (lane) bodies[lane] = &coasting->bodies[numbers[lane]];
    WideBody self = load_bodies(bodies);
    WideVec velocity = eased_velocities(units, bodies, self),
            wanted = wide_scale(velocity, wide_of(TICK_SECONDS)), step = wanted;
    Wide size = wide_length(wanted);
    uint32_t hindered = limit_steps(coasting, numbers, self, wanted, size), gives_up = 0;
    if (hindered) {
        uint32_t slows = hindered;
        FOR_EACH_LANE (lane)
            slows &= ~((uint32_t)units->may_swerve.at[((const Body *)bodies[lane])->unit] << lane);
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
        uint32_t unit = ((const Body *)bodies[lane])->unit;
        positions[unit] = to[lane];
        velocities[unit] = walked[lane];
    }
    FOR_LANES_IN (lane, gives_up) {
        const Body *body = bodies[lane];
        units->position.at[body->unit] = body->at;
        units->velocity.at[body->unit] = body->velocity;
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

WIDE bool are_identical(Vec a, Vec b) {
    uint64_t bits, other_bits;
    memcpy(&bits, &a, sizeof bits);
    memcpy(&other_bits, &b, sizeof other_bits);
    return bits == other_bits;
}

// Most just walk on. That is written for all, which spares a branch that could not be foreseen. Returns how
// many have more to do.
static uint32_t walk_on(Coasting *coasting) {
    static const float SECONDS[2] = {TICK_SECONDS, 0};
    Vec *positions = coasting->units->position.at;
    const Body *body = coasting->bodies;
    bool *is_due = coasting->is_due;
    size_t stepping = 0;
    for (uint32_t number = 0, count = coasting->count; number < count; number++, body++) {
        uint32_t neighbour_count = coasting->bounds[number + 1] - coasting->bounds[number];
        if (neighbour_count > MOST_NEIGHBOURS) is_due[number] = true;
        bool stays = is_due[number], changes = !are_identical(body->velocity, body->avoidance);
        positions[body->unit] = add_scaled(body->at, body->velocity, SECONDS[stays]);
        coasting->stepping[stepping] = number;
        stepping += (changes + neighbour_count > 0) > stays;
    }
    return (uint32_t)stepping;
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
        coasting.bodies = crowd->bodies.at + coasting.first;
        coasting.is_due = is_due + (coasting.first - begin);
        list_for_coasters(&coasting, grid, left < MOST_COASTERS ? left : MOST_COASTERS);
        step_the_rest(&coasting, walk_on(&coasting));
    }
}
