// Finds the vector nearest a wanted one that keeps within a set of half-planes: an incremental linear program
// in two dimensions, with one in each lane.

#define PARALLEL 1e-5f

// Walls, then a limit for each neighbour, one against backing off, and the pushes.
enum { MOST_HALF_PLANES = MOST_EDGES + 2 * MOST_NEIGHBOURS + 1 };

// dot(vector, toward) must not exceed `most`. A lane without this limit has FAR_AWAY.
typedef struct HalfPlane {
    WideVec toward; // a unit vector
    Wide most;
    Wide kept; // as much of it as the solver could meet
} HalfPlane;

typedef struct HalfPlanes {
    uint32_t count;
    HalfPlane list[MOST_HALF_PLANES];
} HalfPlanes;

WIDE void half_planes_add(HalfPlanes *limits, WideTest lanes, WideVec toward, Wide most) {
    HalfPlane *limit = &limits->list[limits->count];
    limit->toward = toward;
    limit->most = wide_pick(lanes, most, wide_of(FAR_AWAY));
    limits->count += wide_bits(lanes) != 0;
}

// Sets one lane of the limit at a place that is in use, or is the next.
WIDE void half_planes_set(HalfPlanes *limits, uint32_t place, uint32_t lane, Vec toward, float most) {
    if (place == limits->count) limits->list[limits->count++] = (HalfPlane){.most = wide_of(FAR_AWAY)};
    limits->list[place].toward.x[lane] = toward.x;
    limits->list[place].toward.y[lane] = toward.y;
    limits->list[place].most[lane] = most;
}

// Adds a limit for each wall near some lanes, on a vector that is walked for `seconds`.
static void half_planes_add_walls(HalfPlanes *limits, const Batch *batch, uint32_t lanes, Wide seconds) {
    uint32_t first = limits->count;
    FOR_LANES_IN (lane, lanes) {
        Vec at = vec_in(&batch->self.at, lane);
        for (uint32_t i = 0; i < batch->edge_count[lane]; i++) {
            const Edge *edge = &batch->edges[lane][i];
            Vec offset =
                add_scaled(sub(edge->a, at), sub(edge->b, edge->a), share_along(at, edge->a, edge->b));
            float gap = length(offset) - edge->radius - batch->self.radius[lane] - SKIN;
            half_planes_set(limits, first + i, lane, normalized(offset), greater(gap, 0) / seconds[lane]);
        }
    }
}

// The best point on the boundary of one limit that keeps to those before it. Returns the lanes that have one.
WIDE WideTest solve_on_line(const HalfPlane *list, const HalfPlane *line, Wide most, WideVec wanted,
                            Wide longest, WideVec *point) {
    WideVec foot = wide_scale(line->toward, most), along = wide_right_of(line->toward);
    Wide room = longest * longest - most * most, high = wide_sqrt(wide_positive(room)), low = -high;
    WideTest fails = room < 0;
    for (const HalfPlane *limit = list; limit < line; limit++) {
        Wide slope = wide_dot(along, limit->toward), spare = limit->kept - wide_dot(foot, limit->toward),
             crossing = spare / slope;
        WideTest rises = slope > PARALLEL, falls = slope < -PARALLEL;
        high = wide_lesser(high, wide_pick(rises, crossing, wide_of(FAR_AWAY)));
        low = wide_greater(low, wide_pick(falls, crossing, wide_of(-FAR_AWAY)));
        fails |= ~(rises | falls) & (spare < -PARALLEL);
    }
    *point = wide_add_scaled(foot, along, wide_clamp(wide_dot(wanted, along), low, high));
    return ~(fails | (low > high + PARALLEL));
}

// For the lanes that cannot meet a limit: one that asks for a retreat is tried with less and less of that.
static __attribute__((noinline)) void compromise(const HalfPlane *list, HalfPlane *limit, uint32_t lanes,
                                                 const WideVec *wanted, const Wide *longest,
                                                 WideVec *result) {
    static const float RETREATS[] = {0.85f, 0.6f, 0.3f, 0};
    Wide reached = wide_dot(*result, limit->toward), kept = limit->most;
    WideTest unmet = wide_test_of(lanes), trying = unmet & (limit->most < 0);
    for (size_t tries = 0; tries < COUNT_OF(RETREATS) && wide_bits(trying); tries++) {
        kept = wide_pick(trying, limit->most * RETREATS[tries], kept);
        unmet &= reached > kept;
        WideVec point;
        WideTest solved = solve_on_line(list, limit, kept, *wanted, *longest, &point) & trying & unmet;
        *result = wide_pick_vec(solved, point, *result);
        unmet &= ~solved;
        trying &= unmet;
    }
    limit->kept = wide_pick(unmet, reached, kept);
}

// Earlier limits come first: one that cannot be met with them is met as nearly as they allow.
// The result is no longer than `longest`, if `wanted` is not.
WIDE WideVec half_planes_solve(HalfPlanes *limits, WideVec wanted, Wide longest) {
    WideVec result = wanted;
    for (HalfPlane *limit = limits->list; limit < limits->list + limits->count; limit++) {
        WideTest unmet = wide_dot(result, limit->toward) > limit->most;
        limit->kept = limit->most;
        if (!wide_bits(unmet)) continue;
        WideVec point;
        WideTest solved = solve_on_line(limits->list, limit, limit->most, wanted, longest, &point);
        result = wide_pick_vec(unmet & solved, point, result);
        if (__builtin_expect(!wide_bits(unmet & ~solved), true)) continue;
        WideVec goal = wanted, found = result; // copies, so that the others can stay in registers
        Wide size = longest;
        compromise(limits->list, limit, wide_bits(unmet & ~solved), &goal, &size, &found);
        result = found;
    }
    return result;
}
