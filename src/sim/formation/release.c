// Searches along the track for where the footprint fits.
#include "sim/formation/release.h"

#include "sim/route/unit_walls.h"

#define SQUEEZE_RADII 0.4f    // a slot may be this near a wall: its member gives a little
#define SPREADING_WIDTHS 0.7f // room past a gate, in half widths, for the members to fan out in

// A track to where the anchor already stands has no stride.
static uint32_t stop_before(const Formation *formation, float along) {
    return formation->stride > 0 ? (uint32_t)(along / formation->stride) : 0;
}

static Pose pose_along(const Formations *formations, const Formation *formation, float along) {
    Pose pose = track_pose(formations, formation, along);
    if (formation->sidles) pose.heading = formation->end.heading;
    return pose;
}

static bool footprint_is_aloft(const Formations *formations, const Formation *formation, float along) {
    return track_is_aloft(formations, formation, along + formation->footprint.low.y,
                          along + formation->footprint.high.y);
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

// Whether the outermost slots can walk one stride of the track, and are on the anchor's side of every wall.
static bool footprint_fits(const Formations *formations, const Formation *formation, float along) {
    const Nav *nav = formations->orders->nav;
    Stepper stepper = formation_stepper(formations, formation);
    Pose before = pose_along(formations, formation, along - formation->stride),
         pose = pose_along(formations, formation, along);
    stepper.radius *= SQUEEZE_RADII;
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        if (i && is_zero(sub(formation->outline[i], formation->outline[i - 1]))) continue;
        Vec slot = pose_place(pose, formation->outline[i]),
            next = pose_place(pose, formation->outline[(i + 1) % OUTLINE_POINTS]);
        if (!is_zero(sub(box_clamp(walls_bounds(&nav->walls), slot), slot)) ||
            !small_obstacles_passable(&nav->small_obstacles, &nav->walls, stepper, pose.at, slot) ||
            !small_obstacles_passable(&nav->small_obstacles, &nav->walls, stepper, next, slot) ||
            !small_obstacles_passable(&nav->small_obstacles, &nav->walls, stepper,
                                      pose_place(before, formation->outline[i]), slot))
            return false;
    }
    return !anchor_is_walled_in(formations, formation, pose);
}

static bool is_in_zone(const Formations *formations, muster_zone_kind kind, Vec at) {
    return formations->zones[kind].list.count && walls_contain(&formations->zones[kind], at);
}

static float lookahead_of(const Formations *formations, const Formation *formation) {
    return formations->orders->settings->release_lookahead +
           SPREADING_WIDTHS * footprint_half_width(formation);
}

muster_trigger anchor_check_ahead(const Formations *formations, Formation *formation) {
    float length = track_length(formation);
    if (formation->travelled >= length) return MUSTER_TRIGGER_NONE;
    if (is_in_zone(formations, MUSTER_ZONE_RELEASE, formation->pose.at)) return MUSTER_TRIGGER_ZONE;
    float until = lesser(formation->travelled + lookahead_of(formations, formation), length);
    if (track_is_aloft(formations, formation, formation->travelled, until + formation->footprint.high.y))
        return MUSTER_TRIGGER_LINK;
    while (formation->checked < until) {
        formation->checked = lesser(formation->checked + formation->stride, length);
        if (formations->orders->settings->auto_release != 0 &&
            !footprint_fits(formations, formation, formation->checked))
            return MUSTER_TRIGGER_CLEARANCE;
    }
    return MUSTER_TRIGGER_NONE;
}

// The first point past the release zone that lies in a reform zone, and a little way into it. Negative if
// none does.
static float reform_by_zone(const Formations *formations, Formation *formation) {
    float length = track_length(formation), found = -1;
    for (uint32_t i = stop_before(formation, formation->travelled); i < formation->track.count; i++) {
        float along = formation->stride * (float)i;
        Vec at = track_point(formations, formation, along);
        bool released = is_in_zone(formations, MUSTER_ZONE_RELEASE, at);
        if (released) formation->gate_exit = at;
        if (!released && along > formation->travelled && !footprint_is_aloft(formations, formation, along) &&
            is_in_zone(formations, MUSTER_ZONE_REFORM, at)) {
            found = lesser(along, length);
            if (footprint_fits(formations, formation, found)) break;
        } else if (found >= 0) {
            break;
        }
    }
    return found;
}

// The first open ground that goes on for long enough, so that it cannot flap.
static float reform_by_clearance(const Formations *formations, Formation *formation) {
    float length = track_length(formation),
          spreading = SPREADING_WIDTHS * footprint_half_width(formation) + 2 * formation->radius;
    float needed = spreading + lookahead_of(formations, formation) +
                   formations->orders->settings->reform_hold * cruise_of(formations, formation);
    float open_from = greater(formation->checked, formation->travelled);
    for (uint32_t i = stop_before(formation, open_from); i < formation->track.count; i++) {
        float along = formation->stride * (float)i;
        if (along > open_from + needed) break;
        if (is_in_zone(formations, MUSTER_ZONE_RELEASE, track_point(formations, formation, along)) ||
            footprint_is_aloft(formations, formation, along) || !footprint_fits(formations, formation, along))
            open_from = greater(open_from, along + formation->stride);
    }
    formation->gate_exit =
        track_point(formations, formation, open_from + formation->footprint.low.y - formation->stride);
    return lesser(open_from + spreading, length);
}

void anchor_go_to_reform(const Formations *formations, Formation *formation) {
    formation->gate_exit = formation->pose.at;
    formation->broke_at = formation->travelled;
    float along = formation->trigger == MUSTER_TRIGGER_ZONE ? reform_by_zone(formations, formation) : -1;
    if (along < 0)
        along = formations->orders->settings->auto_release != 0 || formation->trigger == MUSTER_TRIGGER_LINK
                    ? reform_by_clearance(formations, formation)
                    : track_length(formation);
    formation->travelled = formation->checked = along;
    formation->speed = formation->sidestep = 0;
    formation->pose =
        along >= track_length(formation) ? formation->end : pose_along(formations, formation, along);
    // With no ground to form on before the end, the members make straight for their places.
    formation->finished =
        along >= track_length(formation) && !formation_has_further_orders(formations, formation);
}
