// Sums the obstacles' bow waves.
#include "sim/route/flow_around.h"

#include "sim/base/tuning.h"
#include "sim/base/wide_scalars.h"

#define SHARED_SEARCH 4.0f // times its reach: the length and breadth together of the points that share it

// Four points of files, and what they have met so far.
typedef struct Drift {
    WideVec at, way;
    Wide ahead, slope;
    Wide along, aside, reach; // of the nearest obstacle that is in the way; FAR_AWAY along if there is none
} Drift;

// An obstacle's wave, as a body of some size meets it.
typedef struct Wave {
    float reach; // from the obstacle's middle to that of a body that clears it
    float span, taper;
} Wave;

static float clearance_of(Stepper stepper) {
    return (1 + SLACK_RADII) * stepper.body;
}

static float search_reach(Stepper stepper) {
    return FLOW_WIDENING * (lesser(stepper.largest, ROOMY_RADII * stepper.body) + clearance_of(stepper));
}

// Among many, each has only the ground up to the next.
static Wave wave_of(const SmallObstacle *obstacle, Stepper stepper) {
    float reach = obstacle->radius + clearance_of(stepper),
          span = lesser(FLOW_WIDENING * reach, reach + 2 * obstacle->gap);
    return (Wave){reach, span, span - reach / 2};
}

float flow_around_shift(const Walls *walls, Stepper stepper, Vec at, Vec way) {
    float shift = 0;
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_around(at, search_reach(stepper)));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const SmallObstacle *obstacle = &walls->obstacles.at[index];
        Wave wave = wave_of(obstacle, stepper);
        Vec offset = sub(obstacle->at, at);
        float along = fabsf(dot(offset, way)), aside = cross(way, offset);
        if (along >= wave.span || fabsf(aside) >= wave.span || !obstacle_suits(obstacle, stepper)) continue;
        float share = (aside > 0 ? -1.0f : 1.0f) * (1 - fabsf(aside) / wave.span);
        shift += share * wave.reach * lesser((wave.span - along) / wave.taper, 1);
    }
    return shift;
}

WIDE Wide away_from(Wide aside) {
    return wide_pick(aside > 0, wide_of(-1), wide_of(1));
}

// It counts only for the points whose own search would find it, so that the company they keep cannot matter.
WIDE void meet_wave(Drift *drift, Vec middle, Wave wave, Box found_from) {
    WideVec offset = {middle.x - drift->at.x, middle.y - drift->at.y};
    Wide along = wide_dot(offset, drift->way), aside = wide_cross(drift->way, offset);
    WideTest meets = (along < drift->ahead) & (wide_abs(along) < wave.span) & (wide_abs(aside) < wave.span);
    if (!wide_bits(meets)) return;
    meets &= (drift->at.x >= found_from.low.x) & (drift->at.x <= found_from.high.x) &
             (drift->at.y >= found_from.low.y) & (drift->at.y <= found_from.high.y);
    Wide share = away_from(aside) * (1 - wide_abs(aside) / wave.span);
    drift->slope = wide_pick(meets & (wide_abs(along) > wave.reach / 2),
                             drift->slope + share * wide_copysign(wide_of(wave.reach), along) / wave.taper,
                             drift->slope);
    WideTest is_nearest = meets & (along > 0) & (along < drift->along) & (wide_abs(aside) < wave.reach);
    drift->along = wide_pick(is_nearest, along, drift->along);
    drift->aside = wide_pick(is_nearest, aside, drift->aside);
    drift->reach = wide_pick(is_nearest, wide_of(wave.reach), drift->reach);
}

// At least the slope of the tangent on its own side of the obstacle that is in its way.
WIDE Wide steep_enough(const Drift *drift) {
    WideTest is_blocked = drift->along < FAR_AWAY;
    if (!wide_bits(is_blocked)) return drift->slope;
    Wide along = wide_pick(is_blocked, drift->along, wide_of(0)), aside = wide_abs(drift->aside),
         reach = drift->reach;
    Wide tangent = wide_sqrt(wide_positive(along * along + aside * aside - reach * reach));
    Wide needed =
        away_from(drift->aside) * wide_clamp((along * reach - aside * tangent) /
                                                 wide_greater(along * tangent + aside * reach, wide_of(1)),
                                             wide_of(0), wide_of(8 * STEEPEST));
    return wide_pick(needed > 0, wide_greater(needed, drift->slope),
                     wide_pick(needed < 0, wide_lesser(needed, drift->slope), drift->slope));
}

static void flow_together(const Walls *walls, Stepper stepper, Files *files, Span some, Box bounds) {
    Drift drifts[MOST_FILES / WIDE_LANES], *end = drifts;
    for (uint32_t i = 0; i < some.count; i += WIDE_LANES, end++) {
        uint32_t four[WIDE_LANES];
        wide_indices(some.first + i, some.first + some.count, four);
        end->at = wide_vecs_at(files->at, four);
        end->way = wide_normalized(wide_vecs_at(files->way, four));
        end->ahead = wide_floats_at(files->ahead, four);
        end->slope = end->aside = end->reach = wide_of(0);
        end->along = wide_of(FAR_AWAY);
    }
    float reach = search_reach(stepper);
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_grown(bounds, reach + SKIN));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const SmallObstacle *obstacle = &walls->obstacles.at[index];
        if (!obstacle_suits(obstacle, stepper)) continue;
        Wave wave = wave_of(obstacle, stepper);
        Box found_from = box_grown(walls->list.at[index].bounds, reach);
        for (Drift *drift = drifts; drift < end; drift++) meet_wave(drift, obstacle->at, wave, found_from);
    }
    for (uint32_t i = 0; i < some.count; i += WIDE_LANES)
        wide_store(files->slope + some.first + i, steep_enough(&drifts[i / WIDE_LANES]));
}

void flow_around_slopes(const Walls *walls, Stepper stepper, Files *files) {
    float most = SHARED_SEARCH * search_reach(stepper);
    for (uint32_t first = 0, next; first < files->count; first = next) {
        Box bounds = {files->at[first], files->at[first]};
        for (next = first + 1; next < files->count; next++) {
            Box wider = box_with(bounds, files->at[next]);
            if (wider.high.x - wider.low.x + wider.high.y - wider.low.y > most) break;
            bounds = wider;
        }
        flow_together(walls, stepper, files, (Span){first, next - first}, bounds);
    }
}
