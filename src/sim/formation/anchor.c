// The anchor's pace and wheeling, and the search along its track for where the footprint fits.
#include "sim/formation/anchor.h"
#include "sim/formation/hedges.h"

#define FLANK_SHARE 0.97f // of the slowest member's speed, for the outer flank in a wheel
#define TURN_GAIN 4.0f    // radians a second for each radian to turn
#define FASTEST_TURN 2.5f
#define TURN_RATE_SHARE 0.6f // of the stiffest vehicle's; it needs the rest to keep its slot
#define SHARP_TURN 0.5f      // radians; with this much to turn it wheels on the spot
#define ALIGNED 0.002f
#define BRAKING 4.0f
#define CREEP 0.15f           // of its cruise, so that braking comes to an end
#define SQUEEZE_RADII 0.4f    // a slot may be this near a wall: its member gives a little
#define SPREADING_WIDTHS 0.7f // room past a gate, in half widths, for the members to fan out in
#define SIDESTEP_SHARE 0.35f
#define PASSING_RADII 3.5f

// A track to where the anchor already stands has no stride.
static uint32_t stop_before(const Formation *formation, float along) {
    return formation->stride > 0 ? (uint32_t)(along / formation->stride) : 0;
}

static float cruise_of(const Formations *formations, const Formation *formation) {
    return formations->orders->settings->formation_cruise * formation->slowest;
}

static float extent_of(const Formation *formation) {
    float extent = formation->radius;
    for (int i = 0; i < OUTLINE_POINTS; i++) extent = greater(extent, length(formation->outline[i]));
    return extent;
}

// How far to the right of its track it has to be, to pass those that come the other way.
static float sidestep_needed(const Formations *formations, const Formation *formation, Pose on_track) {
    float needed = 0;
    for (uint32_t i = 0; i < formations->live.count; i++) {
        const Formation *other = &formations->list.at[formations->live.at[i]];
        if (!formation_is_running(other) || other->finished ||
            dot(other->pose.heading, on_track.heading) > -0.7f)
            continue;
        Vec offset = sub(other->pose.at, on_track.at);
        float apart = footprint_half_width(formation) + footprint_half_width(other) +
                      PASSING_RADII * greater(formation->radius, other->radius);
        float along = dot(offset, on_track.heading),
              aside = cross(on_track.heading, offset) + other->sidestep;
        float depth = formation->footprint.high.y + other->footprint.high.y,
              behind = formation->footprint.low.y + other->footprint.low.y;
        if (fabsf(aside) >= apart || along < behind - PASSING_RADII * formation->radius ||
            along > depth + 1.5f * apart / SIDESTEP_SHARE)
            continue;
        needed = aside < apart / 3 ? (apart + aside) / 2 : (aside - apart) / 2;
    }
    const Walls *walls = &formations->orders->nav->walls;
    float flank = needed + (needed > 0 ? formation->footprint.high.x : formation->footprint.low.x);
    Vec edge = add_scaled(on_track.at, right_of(on_track.heading), flank);
    return needed != 0 && !walls_contain(walls, edge) &&
                   walls_passable(walls, on_track.at, edge, formation->radius)
               ? needed
               : 0;
}

static float angle_to_turn(Vec from, Vec to) {
    float sine = cross(from, to);
    return dot(from, to) >= 0 ? sine : sine < 0 ? -2 - sine : 2 - sine;
}

// The anchor must not run on along its track while vehicles hold its wheeling back.
static float share_for_vehicles(const Formation *formation, float angle) {
    return formation->stiffest < FAR_AWAY ? clamp(1.5f - fabsf(angle) / (SHARP_TURN / 2), 0, 1) : 1;
}

static Vec facing_of(const Formations *formations, const Formation *formation) {
    return formation->travelled >= track_length(formation) || formation->sidles
               ? formation->end.heading
               : track_pose(formations, formation, formation->travelled).heading;
}

Gait anchor_gait(const Formations *formations, const Formation *formation, float pace) {
    float left = track_length(formation) - formation->travelled, cruise = cruise_of(formations, formation);
    float angle = angle_to_turn(formation->pose.heading, facing_of(formations, formation)),
          extent = extent_of(formation);
    float flank = FLANK_SHARE * formation->slowest * pace;
    float fastest =
        lesser(flank / extent * (left <= 0 ? 1 : lesser(0.5f + fabsf(angle) / (2 * SHARP_TURN), 1)),
               lesser(FASTEST_TURN, TURN_RATE_SHARE * formation->stiffest * pace));
    float turn = clamp(TURN_GAIN * angle + (left <= 0 ? copysignf(0.1f, angle) : 0), -fastest, fastest);
    float speed = lesser(cruise * pace, greater(flank - fabsf(turn) * extent, 0)) *
                  share_for_vehicles(formation, angle);
    return (Gait){left <= 0 ? 0 : lesser(speed, BRAKING * left + CREEP * cruise), turn};
}

bool anchor_advance(const Formations *formations, Formation *formation, float pace) {
    Gait gait = anchor_gait(formations, formation, pace);
    Vec facing = facing_of(formations, formation);
    float angle = angle_to_turn(formation->pose.heading, facing), turn = gait.turn;
    formation->speed = lesser(gait.speed, formation->speed + formation->gentlest / 2 * TICK_SECONDS);
    formation->travelled =
        lesser(formation->travelled + formation->speed * TICK_SECONDS, track_length(formation));
    bool aligned = fabsf(angle) <= greater(ALIGNED, fabsf(turn) * TICK_SECONDS) && pace > 0;
    formation->pose.heading =
        aligned ? facing
                : normalized(add_scaled(formation->pose.heading, right_of(formation->pose.heading),
                                        turn * TICK_SECONDS));
    Pose on_track = track_pose(formations, formation, formation->travelled);
    float left = track_length(formation) - formation->travelled;
    float shift = SIDESTEP_SHARE * formation->speed * TICK_SECONDS;
    formation->sidestep +=
        clamp(sidestep_needed(formations, formation, on_track) - formation->sidestep, -shift, shift);
    formation->sidestep = clamp(formation->sidestep, -SIDESTEP_SHARE * left, SIDESTEP_SHARE * left);
    formation->pose.at = add_scaled(on_track.at, right_of(on_track.heading), formation->sidestep);
    return left <= 0 && aligned && is_zero(sub(facing, formation->end.heading));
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

bool anchor_is_hedged(const Formations *formations, const Formation *formation, Pose pose) {
    float radius = SQUEEZE_RADII * formation->radius;
    for (int i = 0; formations->orders->nav->standing.bodies.count && i < OUTLINE_POINTS; i++) {
        Vec slot = pose_place(pose, formation->outline[i]),
            next = pose_place(pose, formation->outline[(i + 1) % OUTLINE_POINTS]);
        if ((!i || !is_zero(sub(slot, next))) &&
            (hedges_block(formations, formation, pose.at, slot, radius) ||
             hedges_block(formations, formation, slot, next, radius)))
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
            !islets_passable(&nav->islets, &nav->walls, stepper, pose.at, slot) ||
            !islets_passable(&nav->islets, &nav->walls, stepper, next, slot) ||
            !islets_passable(&nav->islets, &nav->walls, stepper, pose_place(before, formation->outline[i]),
                             slot))
            return false;
    }
    return !anchor_is_hedged(formations, formation, pose);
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
