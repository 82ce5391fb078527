// Where a moving slot is: kept on the anchor's side of walls, led around small obstacles, and a little loose.
#include "sim/base/angle.h"
#include "sim/base/keys.h"
#include "sim/formation/track.h"
#include "sim/route/unit_walls.h"

#define SWERVE_WIDTH 2.5f // times an obstacle's reach: the slots this near make room for those that swerve
#define GLIDE_SPACINGS 1.5f
#define LOOSE_RADII 0.45f // at looseness 1

enum { HALVINGS = 5 };

NearObstacles formation_obstacles(const Formations *formations, const Formation *formation) {
    const Orders *orders = formations->orders;
    const Nav *nav = orders->nav;
    Walker walker = formation_walker(formations, formation);
    Stepper stepper = walker.stepper;
    NearObstacles obstacles = {0};
    float extent = greater(length(formation->footprint.low), length(formation->footprint.high));
    Box near = box_grown(formation_is_in_column(formation) ? formation->column.bounds
                                                           : box_around(formation->pose.at, extent),
                         SWERVE_LENGTH * (stepper.largest + 2 * stepper.radius));
    BoxWalk walk;
    box_walk_box(&walk, &formation_walls(formations, formation)->wall_tree, near);
    for (uint32_t wall; obstacles.count < COUNT_OF(obstacles.list) && box_walk_next(&walk, &wall);) {
        const SmallObstacle *obstacle = &formation_walls(formations, formation)->obstacles.at[wall];
        if (obstacle_suits(obstacle, stepper))
            obstacles.list[obstacles.count++] =
                (StandingBody){.at = obstacle->at, .radius = obstacle->radius, .unit = NONE};
    }
    box_walk_box(&walk, &nav->standing.tree, near);
    for (uint32_t body; obstacles.count < COUNT_OF(obstacles.list) && box_walk_next(&walk, &body);)
        if (!push_yields(nav->standing.bodies.at[body].push, formation_order(formations, formation)->push) &&
            !body_is_in_unit_wall(&walker, &nav->standing.bodies.at[body]))
            obstacles.list[obstacles.count++] = nav->standing.bodies.at[body];
    return obstacles;
}

static Vec swerve(const NearObstacles *obstacles, Vec at, Vec way, uint32_t unit, float radius) {
    Vec straight = at;
    for (const StandingBody *obstacle = obstacles->list; obstacle < obstacles->list + obstacles->count;
         obstacle++) {
        float reach = obstacle->radius + OBSTACLE_ALLOWANCE_RADII * radius;
        Vec offset = sub(straight, obstacle->at);
        float along = fabsf(dot(offset, way)) / reach, aside = cross(way, offset);
        if (obstacle->unit == unit || along >= SWERVE_LENGTH || fabsf(aside) >= SWERVE_WIDTH * reach)
            continue;
        float nearness = lesser((SWERVE_LENGTH - along) / (SWERVE_LENGTH - 1), 1);
        float push = (reach - fabsf(aside) / SWERVE_WIDTH) * nearness * nearness * (3 - 2 * nearness);
        at = add_scaled(at, right_of(way), aside < 0 ? -push : push);
    }
    return at;
}

// Each has an offset of its own, and drifts slowly ahead of it and behind.
static Vec looseness_of(const Units *units, uint32_t unit) {
    float size = units_type(units, unit)->def.looseness * LOOSE_RADII * units->radius.at[unit];
    if (size == 0) return vec(0, 0);
    uint32_t dice = scramble(units->id.at[unit].serial), period = 300 + (dice >> 24);
    float phase = 360 * (float)((units->now.tick + (dice >> 12)) % period) / (float)period;
    return scale(add(angle_to_direction((float)(dice % 360)), vec(0, angle_to_direction(phase).x)), size);
}

static float open_share(const Formations *formations, const Formation *formation, Vec middle, Vec slot,
                        float radius) {
    Stepper stepper = formation_stepper(formations, formation);
    stepper.radius = radius;
    float open = 0, shut = 1;
    for (int i = 0; i <= HALVINGS && open < 1; i++) {
        float share = i ? (open + shut) / 2 : 1;
        Vec at = mix(middle, slot, share);
        bool fits = formation_sees(formations, formation, middle, at, radius) &&
                    (walls_clearance(formation_walls(formations, formation), at, radius) >= radius ||
                     small_obstacles_near(formation_walls(formations, formation), stepper, at));
        *(fits ? &open : &shut) = share;
    }
    return open;
}

static Vec beside_bodies(const Formations *formations, const Formation *formation, Vec at, float radius) {
    Walker walker = formation_walker(formations, formation);
    const Standing *standing = &walker.nav->standing;
    BoxWalk walk;
    box_walk_box(&walk, &standing->tree, box_around(at, OBSTACLE_ALLOWANCE_RADII * radius));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const StandingBody *body = &standing->bodies.at[index];
        float reach = body->radius + OBSTACLE_ALLOWANCE_RADII * radius;
        if (distance(at, body->at) < reach && body_bars(&walker, body))
            return add_scaled(body->at,
                              is_zero(sub(at, body->at)) ? formation->pose.heading : direction(body->at, at),
                              reach);
    }
    return at;
}

Vec formation_slot_now(Formations *formations, const Formation *formation, const NearObstacles *obstacles,
                       uint32_t unit, bool look) {
    const Units *units = formations->orders->units;
    Post *post = &formations->posts.at[unit];
    bool in_column = formation_is_in_column(formation);
    if (formation->finished || (in_column && post_is_home(post))) return post->place;
    float radius = units->radius.at[unit], left = track_length(formation) - formation->travelled;
    // Near the end it glides to its validated place, and stands dressed. If that is not beside the slot, the
    // glide would lead through the ranks.
    float moved = distance(post->wanted, post->place),
          ending =
              clamp(1 - left / (2 * lesser(moved, GLIDE_SPACINGS * formation->pattern.spacing) + 6 * radius),
                    0, 1) *
              clamp(10 * dot(formation->pose.heading, formation->end.heading) - 9, 0, 1);
    if (in_column) ending = 0;
    Pose frame = in_column ? post->column.abreast : formation->pose;
    Vec loose = scale(looseness_of(units, unit), 1 - ending),
        at = in_column ? pose_place((Pose){post->column.at, frame.heading}, loose)
                       : pose_place(frame, add(post->offset, loose));
    // A slot that waits on its member is on open ground, though perhaps not in sight of the spine.
    if (in_column && post_is_waiting(post)) {
        post->reach = 1;
        return post->column.at;
    }
    if (look) post->reach = open_share(formations, formation, frame.at, at, radius);
    at = mix(frame.at, at, post->reach);
    Vec straight = at;
    if (obstacles) at = swerve(obstacles, at, frame.heading, unit, radius);
    post->swerves = !is_zero(sub(at, straight));
    // A dormant slot does not move on, so it must not lie in an obstacle.
    if (formation->state == MUSTER_FORMATION_RELEASED)
        at = nav_snap_in_reach(formations->orders->nav, units_type(units, unit)->size_class,
                               beside_bodies(formations, formation, at, radius),
                               units->journey.at[unit].region)
                 .at;
    if (ending == 0 || moved == 0 || moved > GLIDE_SPACINGS * formation->pattern.spacing) return at;
    return mix(at, add(post->place, sub(formation->pose.at, formation->end.at)), ending);
}
