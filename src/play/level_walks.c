// The level lint: who can get where, and how soon.
#include "files/map/shapes.h"
#include "play/level_survey.h"
#include "play/region_ground.h"

#include <math.h>

enum { OUTLINE_SAMPLES = 16, BISECTIONS = 20, MOST_ROUTED_BLOCKS = 64 };

static const float ROUTE_ALLOWANCE = 0.95F; // a measured route may be this much longer than the best
static const float SNAP_RADII = 2;          // how far from a shape the ground beside it may lie

uint32_t level_count_in_reach(const level_survey *level, const goal_region *region) {
    region_ground ground = {0};
    uint32_t count = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (actor_is_for(unit, region) && region_ground_is_in_reach(&ground, session_world(level->play),
                                                                    &region->shape, unit->type, unit->at))
            count += unit->count;
    }
    return count;
}

// Where the line from a point to the shape's anchor first meets the shape.
static muster_vec entry_from(const muster_shape *shape, muster_vec from) {
    muster_vec anchor = shape_anchor(shape);
    for (int i = 0; i < OUTLINE_SAMPLES; i++) {
        float left = point_distance(from, anchor);
        if (left > 0) from = point_between(from, anchor, fminf(shape_distance(shape, from) / left, 1));
    }
    return from;
}

// The cost of the cheapest route to any of some points round the outline, or 0 if none was found.
static float route_cost(const muster_world *world, const actor *unit, const muster_shape *shape) {
    muster_vec low, high, anchor = shape_anchor(shape);
    shape_extent(shape, &low, &high);
    float across = point_distance(low, high), least = INFINITY;
    for (int i = 0; i <= OUTLINE_SAMPLES; i++) {
        float angle = 2 * (float)M_PI * (float)i / OUTLINE_SAMPLES;
        muster_vec outside = {anchor.x + across * cosf(angle), anchor.y + across * sinf(angle)};
        muster_vec to = entry_from(shape, i == 0 ? unit->at : outside);
        muster_walk walk;
        if (point_distance(unit->at, to) < least &&
            muster_measure_walk(world, unit->type, unit->at, to, &walk) == MUSTER_OK && walk.reachable &&
            shape_distance(shape, walk.to) <= SNAP_RADII * unit->body.radius)
            least = fminf(least, walk.cost);
    }
    return isfinite(least) ? ROUTE_ALLOWANCE * least : 0;
}

typedef struct race {
    const level_survey *level;
    const surveyed_region *goal;
    const muster_shape *shape;
    uint32_t needed;
    float detours[MOST_ROUTED_BLOCKS]; // of each block in turn: what its route costs over the straight line
    bool only_cut_off;
    region_ground ground;
} race;

static bool takes_part(race *run, const actor *unit) {
    const goal_region *region = run->goal->region;
    return actor_is_for(unit, region) &&
           !(run->only_cut_off && region_ground_is_in_reach(&run->ground, session_world(run->level->play),
                                                            &region->shape, unit->type, unit->at));
}

// One search serves a block: that of its unit which is nearest to the shape.
static void measure_detours(race *run) {
    const actor *unit = run->level->actors, *end = unit + run->level->actor_count;
    for (uint32_t routed = 0; unit < end && routed < MOST_ROUTED_BLOCKS; routed++) {
        const actor *nearest = unit;
        for (uint32_t block = unit->block; unit < end && unit->block == block; unit++) {
            if (shape_distance(run->shape, unit->at) < shape_distance(run->shape, nearest->at))
                nearest = unit;
        }
        float straight = shape_distance(run->shape, nearest->at);
        if (straight > 0 && actor_is_for(nearest, run->goal->region))
            run->detours[routed] =
                fmaxf(route_cost(session_world(run->level->play), nearest, run->shape) - straight, 0);
    }
}

static bool enough_arrive(race *run, float seconds) {
    const actor *first = run->level->actors;
    uint32_t count = 0, routed = 0;
    for (const actor *unit = first; unit < first + run->level->actor_count; unit++) {
        routed += unit > first && unit->block != unit[-1].block;
        float way = shape_distance(run->shape, unit->at) - unit->spread +
                    (routed < MOST_ROUTED_BLOCKS ? run->detours[routed] : 0);
        if (seconds_of(unit->born) + fmaxf(way, 0) / unit->body.speed <= seconds && takes_part(run, unit))
            count += unit->count;
    }
    return count >= run->needed;
}

// Never more than the true time.
static float first_time_for_enough(race *run) {
    float early = 0, late = 1;
    while (late < SCENARIO_MAX_SECONDS && !enough_arrive(run, late)) {
        early = late;
        late *= 2;
    }
    for (int i = 0; i < BISECTIONS && late - early > 1.0F / MUSTER_TICKS_PER_SECOND; i++) {
        float middle = (early + late) / 2;
        *(enough_arrive(run, middle) ? &late : &early) = middle;
    }
    return early;
}

walk_time level_time_to(const level_survey *level, const surveyed_region *goal, const muster_shape *shape,
                        bool only_cut_off) {
    uint32_t through = only_cut_off ? level_count_in_reach(level, goal->region) : 0;
    if (level->script.carries || through >= goal->needed) return (walk_time){0};
    race run = {level, goal, shape, goal->needed - through, .only_cut_off = only_cut_off};
    float straight = first_time_for_enough(&run);
    measure_detours(&run);
    // A jump may be faster than a walk.
    return (walk_time){level->plan->map.link_count ? 0 : straight, first_time_for_enough(&run)};
}
