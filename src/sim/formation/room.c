// Measures the ground along the track. Lone obstacles take no room, since slots swerve around them, but many
// together do.
#include "sim/formation/room.h"

#include "sim/base/angle.h"
#include "sim/formation/column.h"
#include "sim/route/unit_walls.h"

#define THICKET_SHARE 0.5f // of a rank's width
#define TURN_STEP 15.0f    // degrees
#define SLIGHT_TURN 0.9f   // cosine: for less than this, slots that are drawn in will do

enum { HALF_TURN_STEPS = 12, THICKET_OBSTACLES = 3, SHIFT_RANKS = 4 };

Pose pose_along(const Formations *formations, const Formation *formation, float along) {
    Pose pose = track_pose(formations, formation, along);
    if (formation->sidles) pose.heading = formation->end.heading;
    return pose;
}

// Whether a rank there would have to swerve for so many obstacles at once that nothing is left of it.
static bool is_thicket(const Formations *formations, const Formation *formation, Pose rank,
                       float half_width) {
    Stepper stepper = formation_stepper(formations, formation);
    float allowance = OBSTACLE_ALLOWANCE_RADII * formation->radius, taken = 0;
    uint32_t count = 0;
    BoxWalk walk;
    box_walk_segment(&walk, &formation_walls(formations, formation)->wall_tree,
                     pose_place(rank, vec(-half_width, 0)), pose_place(rank, vec(half_width, 0)),
                     SWERVE_LENGTH * (stepper.largest + allowance));
    for (uint32_t wall; box_walk_next(&walk, &wall);) {
        const SmallObstacle *obstacle = &formation_walls(formations, formation)->obstacles.at[wall];
        Vec offset = pose_offset(rank, obstacle->at);
        float reach = obstacle->radius + allowance;
        if (!obstacle_suits(obstacle, stepper) || fabsf(offset.x) > half_width + reach ||
            fabsf(offset.y) > SWERVE_LENGTH * reach)
            continue;
        count++;
        taken += reach;
    }
    return count >= THICKET_OBSTACLES && taken > THICKET_SHARE * half_width;
}

bool anchor_is_walled_in(const Formations *formations, const Formation *formation, Pose pose) {
    Walker walker = formation_walker(formations, formation);
    float radius = SQUEEZE_RADII * formation->radius;
    for (int i = 0; formations->orders->nav->standing.bodies.count && i < OUTLINE_POINTS; i++) {
        Vec slot = pose_place(pose, formation->outline[i]),
            next = pose_place(pose, formation->outline[(i + 1) % OUTLINE_POINTS]);
        if ((!i || !is_zero(sub(slot, next))) && (unit_walls_block(&walker, pose.at, slot, radius) ||
                                                  unit_walls_block(&walker, slot, next, radius)))
            return true;
    }
    return false;
}

static bool stands_in_thicket(const Formations *formations, const Formation *formation, Pose pose) {
    float ranks[] = {formation->footprint.low.y, 0, formation->footprint.high.y};
    for (size_t i = 0; i < COUNT_OF(ranks); i++)
        if (is_thicket(formations, formation, (Pose){pose_place(pose, vec(0, ranks[i])), pose.heading},
                       footprint_half_width(formation)))
            return true;
    return false;
}

static bool outline_passes(const Formations *formations, const Formation *formation, Stepper stepper,
                           Pose before, Pose pose) {
    const Nav *nav = formations->orders->nav;
    stepper.radius *= SQUEEZE_RADII;
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        if (i && is_zero(sub(formation->outline[i], formation->outline[i - 1]))) continue;
        Vec slot = pose_place(pose, formation->outline[i]),
            next = pose_place(pose, formation->outline[(i + 1) % OUTLINE_POINTS]);
        if (!is_zero(sub(box_clamp(nav_bounds(nav), slot), slot)) ||
            !small_obstacles_passable(formation_walls(formations, formation), stepper, pose.at, slot) ||
            !small_obstacles_passable(formation_walls(formations, formation), stepper, next, slot) ||
            !small_obstacles_passable(formation_walls(formations, formation), stepper,
                                      pose_place(before, formation->outline[i]), slot))
            return false;
    }
    return true;
}

bool footprint_fits(const Formations *formations, const Formation *formation, float along) {
    Pose pose = pose_along(formations, formation, along);
    return outline_passes(formations, formation, formation_stepper(formations, formation),
                          pose_along(formations, formation, along - formation->stride), pose) &&
           !stands_in_thicket(formations, formation, pose) &&
           !anchor_is_walled_in(formations, formation, pose);
}

// Slots swerve only on the march, so here a lone obstacle is a wall.
bool last_turn_fits(const Formations *formations, const Formation *formation) {
    Stepper stepper = formation_stepper(formations, formation);
    stepper.largest = 0;
    Pose pose = pose_along(formations, formation, track_length(formation));
    Vec step = angle_to_direction(cross(pose.heading, formation->end.heading) < 0 ? -TURN_STEP : TURN_STEP);
    for (int turn = 0; turn < HALF_TURN_STEPS && dot(pose.heading, formation->end.heading) < SLIGHT_TURN;
         turn++) {
        Pose before = pose;
        pose.heading = rotated(pose.heading, step);
        if (!outline_passes(formations, formation, stepper, before, pose)) return false;
    }
    return true;
}

// A strip across the track, and how far it is open on its left and on its right.
typedef struct Strip {
    Pose middle;
    float half_depth, open[2];
} Strip;

static void bound_strip(Strip *strip, Edge edge) {
    Vec a = pose_offset(strip->middle, edge.a), b = pose_offset(strip->middle, edge.b);
    if (a.y > b.y) SWAP(Vec, a, b);
    float half = strip->half_depth + edge.radius;
    if (a.y > half || b.y < -half) return;
    float first = a.y < -half ? mix(a, b, (-half - a.y) / (b.y - a.y)).x : a.x,
          last = b.y > half ? mix(a, b, (half - a.y) / (b.y - a.y)).x : b.x;
    float low = lesser(first, last) - edge.radius, high = greater(first, last) + edge.radius;
    if (low < 0) strip->open[LEFT] = clamp(-high, 0, strip->open[LEFT]);
    if (high > 0) strip->open[RIGHT] = clamp(low, 0, strip->open[RIGHT]);
}

static Strip measure_strip(const Formations *formations, const Formation *formation, Pose middle, float reach,
                           bool with_obstacles) {
    Walker walker = formation_walker(formations, formation);
    const Nav *nav = walker.nav;
    Strip strip = {middle, formation->radius, {reach, reach}};
    Vec left = pose_place(middle, vec(-reach, 0)), right = pose_place(middle, vec(reach, 0));
    Vec corners[] = {{0, 0}, {0, nav->walls.size.y}, nav->walls.size, {nav->walls.size.x, 0}, {0, 0}};
    for (int border = 0; border < 4; border++)
        bound_strip(&strip, (Edge){corners[border], corners[border + 1], 0});
    BoxWalk walk;
    box_walk_segment(&walk, &formation_walls(formations, formation)->edge_tree, left, right,
                     strip.half_depth);
    for (uint32_t edge; box_walk_next(&walk, &edge);)
        if (with_obstacles ||
            !small_obstacles_has_edge(formation_walls(formations, formation), walker.stepper, edge))
            bound_strip(&strip, formation_walls(formations, formation)->edges.at[edge]);
    box_walk_segment(&walk, &nav->standing.tree, left, right, strip.half_depth);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const StandingBody *body = &nav->standing.bodies.at[index];
        if (body_is_in_unit_wall(&walker, body))
            bound_strip(&strip, (Edge){body->at, body->at, body->radius});
    }
    return strip;
}

float room_beside(const Formations *formations, const Formation *formation, float along, float reach) {
    Pose middle = column_spine(formations, formation, along);
    // The track's ends are given, and may lie near a wall however wide the ground is.
    float slack = 2 * footprint_half_width(formation) - lesser(along, track_length(formation) - along) / 2;
    slack = clamp(slack, 0, reach);
    Strip strip = measure_strip(formations, formation, middle, reach + slack, false);
    if (is_thicket(formations, formation, middle, lesser(lesser(strip.open[LEFT], strip.open[RIGHT]), reach)))
        strip = measure_strip(formations, formation, middle, reach + slack, true);
    return lesser(lesser(lesser(strip.open[LEFT], strip.open[RIGHT]) + slack,
                         (strip.open[LEFT] + strip.open[RIGHT]) / 2),
                  reach);
}

float ground_width(const Formations *formations, const Formation *formation, float along, float reach) {
    Strip strip =
        measure_strip(formations, formation, column_spine(formations, formation, along), reach, false);
    return strip.open[LEFT] + strip.open[RIGHT];
}

float room_shift(const Formations *formations, const Formation *formation, Pose pose) {
    float needed = footprint_half_width(formation) + 2 * formation->radius,
          open[2] = {2 * needed, 2 * needed};
    for (int rank = 0; rank <= SHIFT_RANKS; rank++) {
        Pose middle = {pose_place(pose, vec(0, formation->footprint.high.y * (float)rank / SHIFT_RANKS)),
                       pose.heading};
        Strip strip = measure_strip(formations, formation, middle, 2 * needed, false);
        for (int side = LEFT; side <= RIGHT; side++) open[side] = lesser(open[side], strip.open[side]);
    }
    needed = lesser(needed, (open[LEFT] + open[RIGHT]) / 2);
    return greater(needed - open[LEFT], 0) - greater(needed - open[RIGHT], 0);
}
